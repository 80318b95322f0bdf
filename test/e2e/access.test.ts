import axe from 'axe-core';
import { expect, test } from 'vitest';
import { button, describeInBrowser } from '../support/browser';
import { CLINIC, serve, TOKEN } from './site';

const BUILDING = {
  lifts: [
    { id: 'A', floors: { count: 4 } },
    { id: 'slope', floors: { count: 3 }, shaft: { base: [10, 0, 0], up: [1, 0, 1] } },
  ],
  compartments: [{ id: 'box', lift: 'A' }],
};

const tabs = (page) => page.getByRole('navigation', { name: 'Views' }).getByRole('link');
const tab = (page, name) => tabs(page).filter({ hasText: name });
const viewShows = (page) => page.locator('main > :not(.waiting)').first().waitFor();
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

/** By the tabs, so that a view is covered as soon as it is registered. */
async function inEveryView(page, check) {
  await viewShows(page);
  const titles = await tabs(page).allInnerTexts();
  expect(titles.length).toBeGreaterThanOrEqual(4);
  for (const title of titles) {
    await tab(page, title).click();
    await page.getByRole('main', { name: title }).waitFor();
    await viewShows(page);
    await check(title);
  }
}

async function seriousViolations(page, where) {
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${where}: ${id} at ${target}: ${failureSummary}`),
    );
}

describeInBrowser('access for everyone', (visit) => {
  test.each([
    ['light', 1440],
    ['dark', 390],
  ] as const)(
    'axe finds nothing serious and the page fits, in every view: %s at %i px',
    async (colorScheme, width) => {
      const { url, server } = await serve(BUILDING);
      server.players.set('p1', { position: [0, 5, 0], bucket: 0, alive: true });
      const viewport = { width, height: 844 };
      const page = await visit(`${url}/#token=${TOKEN}`, { colorScheme, viewport, reducedMotion: 'reduce' });
      await page.evaluate(axe.source);
      await page.locator('[data-state]').first().waitFor();
      const faults = [];
      await inEveryView(page, async (title) => {
        faults.push(...(await seriousViolations(page, title)));
        const overflowPx = await page
          .getByRole('main')
          .evaluate((main) => main.scrollWidth - main.clientWidth);
        if (overflowPx > 0) faults.push(`${title} is ${overflowPx} px too wide`);
      });
      await tab(page, 'Console').click();
      await button(page, 'Settings').click();
      faults.push(...(await seriousViolations(page, 'Settings')));
      expect(faults).toEqual([]);
    },
    60_000,
  );

  test('each view is fetched only when it is opened', async () => {
    const { operatorUrl } = await serve(CLINIC);
    const page = await visit(operatorUrl);
    const fetchedViews = async () =>
      (await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))).filter(
        (name) => /\/\w+View-[^/]*\.js$/.test(name),
      );
    await viewShows(page);
    expect(await fetchedViews()).toEqual([expect.stringContaining('BuildingView')]);
    let count = 0;
    await inEveryView(page, async () => {
      const { length } = await fetchedViews();
      expect(length).toBeGreaterThan(count);
      count = length;
    });
  });

  test('a view that cannot be fetched says so, and a reload brings it', async () => {
    const { operatorUrl } = await serve(CLINIC);
    const page = await visit(operatorUrl, { expectedErrors: /ERR_FAILED|dynamically imported/ });
    await page.route(/MapView.*\.js/, (route) => route.abort());
    await tab(page, 'Map').click();
    expect(await page.getByRole('alert').innerText()).toContain('could not be loaded');
    await page.unrouteAll();
    await button(page, 'Reload the page').click();
    await button(page, 'Fit').waitFor();
  });

  test('the skip link and a change of view put the focus on the view, and a theme is kept', async () => {
    const { operatorUrl } = await serve(CLINIC);
    const page = await visit(operatorUrl, { colorScheme: 'light' });
    const focused = () => page.locator(':focus').getAttribute('aria-label');
    await viewShows(page);
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    expect(await focused()).toBe('Building');
    await tab(page, 'Console').press('Enter');
    await expect.poll(focused).toBe('Console');

    expect(await background(page)).toBe('rgb(245, 242, 235)');
    await button(page, 'Settings').click();
    await page.getByRole('radio', { name: 'dark' }).check();
    await page.reload();
    await expect.poll(() => background(page)).toBe('rgb(16, 20, 26)');
  });

  test('an arrival is announced', async () => {
    const { operatorUrl, inTime, finishState } = await serve(CLINIC);
    const page = await visit(operatorUrl);
    await button(page, 'Call North to Wards').click();
    await inTime(() => page.getByRole('status', { name: 'State' }).innerText()).toContain('Moving');
    await finishState('North');
    await inTime(() => page.getByRole('log', { name: 'Arrivals' }).textContent()).toBe(
      'Lift North arrived at Wards.',
    );
  });

  test('the inspector asks for no animation frames while every lift rests', async () => {
    const { url } = await serve(CLINIC);
    const page = await visit(`${url}/#/inspector?token=${TOKEN}`);
    await page.locator('[data-state]').first().waitFor();
    const framesAskedFor = () =>
      page.evaluate(async () => {
        const ask = window.requestAnimationFrame;
        let count = 0;
        window.requestAnimationFrame = (callback) => (count++, ask(callback));
        for (let frame = 0; frame < 20; frame++) await new Promise(ask);
        window.requestAnimationFrame = ask;
        return count;
      });
    await expect.poll(framesAskedFor).toBe(0);
  });
});
