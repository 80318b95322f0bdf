import { expect, test } from 'vitest';
import { button, describeInBrowser, isLit, reading } from '../support/browser';
import { serve } from './site';

const DEPOT = {
  lifts: [
    { id: 'A', floors: { count: 6, spacing: 4 } },
    { id: 'B', floors: { count: 3, spacing: 4 } },
  ],
  compartments: [{ id: 'van', position: [20, 0, 0] }],
};
const CITY = {
  lifts: Array.from({ length: 200 }, (_, n) => ({
    id: `L${n}`,
    bucket: n % 2,
    shaft: { base: [n * 4, 0, 0] },
    floors: { count: 3, spacing: 4 },
  })),
};
const card = (page) => page.getByRole('region', { name: /^(Lift|Box) / }).innerText();
const field = (page, name) => page.getByLabel(name, { exact: true });
const focused = (page) => page.evaluate(() => document.activeElement?.textContent?.trim());

describeInBrowser('the controls', (visit) => {
  test('an operator times, cancels, pauses, switches, teleports and removes', async () => {
    const { operatorUrl, inTime } = await serve(DEPOT);
    const page = await visit(operatorUrl);
    await field(page, 'Floor').fill('9');
    await button(page, 'Go to').press('Enter');
    expect(await page.getByRole('alert').innerText()).toBe('A has no floor “9”.');
    await field(page, 'Floor').fill('5');
    await field(page, 'Seconds').fill('600');
    await button(page, 'Timed trip').press('Enter');
    await inTime(async () => parseFloat(await reading(page, 'Arrives in'))).toBeGreaterThan(500);
    expect(await reading(page, 'Direction')).toBe('↑ Up');
    await field(page, 'Floor').fill('2');
    for (const [name, lit] of [
      ['Call', true],
      ['Cancel', false],
    ] as const) {
      await button(page, name).press('Enter');
      await inTime(() => isLit(page, 'Call A to 2')).toBe(lit);
    }
    await button(page, 'Pause').press('Enter');
    await inTime(() => card(page)).toContain('Paused by an operator');
    await button(page, 'Resume').press('Enter');
    await inTime(() => card(page)).toContain('Moving to 5');
    await button(page, 'Access').press('Enter');
    for (const [name, warning] of [
      ['Lock', 'Locked'],
      ['Buttons', 'Buttons off'],
      ['Power', 'No power'],
    ]) {
      await page.getByRole('switch', { name }).press('Space');
      await inTime(() => card(page)).toContain(warning);
    }
    await button(page, 'Remove…').press('Enter');
    await page.getByRole('dialog', { name: 'Remove A?' }).press('Escape');
    await expect.poll(() => focused(page)).toBe('Remove…');
    await button(page, 'Trips').press('Enter');
    await button(page, 'Teleport…').press('Enter');
    await button(page, 'Teleport').press('Enter');
    await inTime(() => reading(page, 'Height')).toBe('8.00 m');
    await button(page, 'Access').press('Enter');
    await button(page, 'Remove…').press('Enter');
    await button(page, 'Remove').press('Enter');
    await inTime(() => button(page, 'Show lift A').count()).toBe(0);
  });

  test('a box opens only once its vehicle is parked', async () => {
    const { operatorUrl, inTime } = await serve(DEPOT);
    const page = await visit(`${operatorUrl}&compartment=van`);
    await page.getByLabel('Vehicle’s speed').fill('2,5');
    await button(page, 'Set speed').press('Enter');
    await button(page, 'Toggle').press('Enter');
    expect(await page.getByRole('alert').innerText()).toContain('stands still');
    await button(page, 'Park').press('Enter');
    await button(page, 'Toggle').press('Enter');
    await inTime(() => card(page)).toContain('Holds its carrier');
  });

  test('a viewer can reach a barred control, and is told why it does nothing', async () => {
    const page = await visit((await serve(DEPOT)).url);
    await button(page, 'Access').press('Enter');
    const remove = page.getByRole('button', { name: 'Remove…', disabled: true });
    await remove.press('Enter');
    expect(await focused(page)).toMatch(/Remove…\s*Viewers only watch/);
    expect(await page.getByRole('dialog').count()).toBe(0);
    expect(await page.getByRole('region', { name: 'Controls' }).innerText()).toContain('Viewers only watch');
  });

  test('the list filters, links to a bounded drawing of one bucket, and adopts', async () => {
    const { operatorUrl, inTime } = await serve(CITY);
    const page = await visit(operatorUrl);
    await button(page, 'Access').press('Enter');
    await page.getByRole('switch', { name: 'Power' }).press('Space');
    await page.getByRole('link', { name: 'All lifts' }).press('Enter');
    await inTime(() => button(page, 'No power 1').count()).toBe(1);
    expect(await page.locator('[data-lift]').count()).toBeLessThan(40);
    await button(page, 'No power 1').press('Enter');
    expect(await page.locator('.stuck[data-lift]').getAttribute('data-lift')).toBe('L0');
    await button(page, 'All 200').press('Enter');
    await field(page, 'Search lifts').fill('l15');
    await field(page, 'Bucket').selectOption('Bucket 1');
    expect(await reading(page, 'Shown')).toBe('6 of 200');
    await page.locator('[data-lift="L151"]').press('Enter');
    await page.getByText('Showing 12 neighbours of the 100').waitFor();
    const drawn = () =>
      page.locator('[data-cabin]').evaluateAll((all) => all.map((cabin) => cabin.dataset.cabin));
    await expect.poll(drawn).toEqual(Array.from({ length: 12 }, (_, n) => `L${139 + 2 * n}`));

    await page.goBack();
    await button(page, 'Adopt a lift…').press('Enter');
    await field(page, 'Engine entity').fill('nonsense');
    await button(page, 'Adopt').press('Enter');
    await expect.poll(() => field(page, 'Engine entity').getAttribute('aria-invalid')).toBe('true');
    await field(page, 'Engine entity').fill('0x0123456789ABCDEF');
    await button(page, 'Adopt').press('Enter');
    await inTime(() => card(page)).toContain('Lift 123456789abcdef@0');
  });

  test('the drawing and the plot follow a cabin up 200 floors', async () => {
    const { operatorUrl, inTime, finishState } = await serve({
      lifts: [{ id: 'T', floors: { count: 200, spacing: 3.5 } }],
    });
    const page = await visit(operatorUrl);
    await field(page, 'Floor').fill('150');
    await field(page, 'Seconds').fill('2');
    await button(page, 'Timed trip').press('Enter');
    await inTime(() => card(page)).toContain('Moving to 150');
    await finishState('T');
    await inTime(() => reading(page, 'Height')).toBe('525.00 m');
    const { y } = await page.locator('[data-cabin="T"]').boundingBox();
    expect(y).toBeGreaterThan(100);
    expect(y).toBeLessThan(700);
    await expect.poll(() => page.locator('.height polyline').getAttribute('points')).toMatch(/,0\.246$/);
    await button(page, 'Send T to 0').press('End');
    expect(await focused(page)).toBe('199');
  });
});
