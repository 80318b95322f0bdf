import axe from 'axe-core';
import { expect, test } from 'vitest';
import { button, describeInBrowser, reading } from '../support/browser';
import { serve, TOKEN } from './site';

const BUILDING = {
  lifts: ['A', 'B'].map((id, place) => ({
    id,
    bank: 'tower',
    floors: { count: 6 },
    shaft: { base: [place * 5, 0, 0] },
  })),
};
const PATIENT = { timeout: 20_000 };

describeInBrowser('the Traffic view', (visit) => {
  test('an operator runs live traffic, watches its queues and waits, and compares the dispatchers', async () => {
    const { url, clock } = await serve(BUILDING);
    const page = await visit(`${url}/#/traffic?token=${TOKEN}`, { viewport: { width: 390, height: 844 } });
    const later = (read) => expect.poll(() => (clock.advance(3000), read()), PATIENT);
    await page.getByRole('combobox', { name: 'Dispatcher' }).selectOption('nearest');
    await button(page, 'Start traffic').dblclick({ delay: 100 });
    await button(page, 'Stop traffic').waitFor();
    await page.reload();
    await button(page, 'Stop traffic').waitFor();
    expect(await page.getByRole('combobox', { name: 'Dispatcher' }).inputValue()).toBe('nearest');

    await later(() => page.locator('[data-load]').count()).toBeGreaterThan(0);
    await later(() => page.locator('[data-queue]').count()).toBeGreaterThan(0);
    await later(() => reading(page, 'Mean wait')).toMatch(/^\d+\.\d s$/);

    await button(page, 'Compare dispatchers').click();
    await page.getByRole('img', { name: 'Share of passengers by wait' }).waitFor(PATIENT);
    const cells = (name) => page.getByRole('row', { name }).getByRole('cell').allInnerTexts();
    const [eta, nearest] = [await cells('eta'), await cells('nearest')];
    expect(Number(eta[0])).toBeGreaterThan(80);
    expect(nearest[0]).toBe(eta[0]);
    expect(nearest[1]).not.toBe(eta[1]);

    await page.evaluate(axe.source);
    expect(await page.evaluate('axe.run("main").then(({ violations }) => violations)')).toEqual([]);
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);

    await button(page, 'Stop traffic').click();
    await button(page, 'Start traffic').waitFor();
    expect(await page.locator('[data-queue]').count()).toBe(0);

    await page.getByRole('link', { name: 'Console' }).click();
    await expect
      .poll(() => page.locator('td.what').allInnerTexts(), PATIENT)
      .toEqual([
        'Stop traffic',
        'Start traffic: bank tower, bucket 0, pattern lunch, rate 30, seed 1, dispatcher nearest',
      ]);
    await page.getByRole('link', { name: 'Traffic' }).click();
    await expect.poll(() => reading(page, 'Mean wait'), PATIENT).toMatch(/^\d+\.\d s$/);
    expect(await cells('eta')).toEqual(eta);
  }, 60_000);

  test('a viewer, and an operator of a building without a bank, are told why there is no traffic', async () => {
    const { url } = await serve({ lifts: [{ id: 'A', floors: { count: 3 } }] });
    for (const [query, reason] of [
      ['', 'only an operator'],
      [`?token=${TOKEN}`, 'this building has none'],
    ]) {
      const page = await visit(`${url}/#/traffic${query}`);
      await expect.poll(() => page.getByRole('main').innerText(), PATIENT).toContain(reason);
    }
  });
});
