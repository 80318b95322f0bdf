// Playwright asks a stock Firefox for emulation that the ESR lacks, so Puppeteer drives it.
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { firefoxPath } from '../support/firefox.mjs';
import { serve, TOKEN } from './site';

const DEPOT = {
  lifts: [{ id: 'goods', floors: { count: 3, spacing: 4 } }],
  compartments: [{ id: 'crate', lift: 'goods' }],
};

let browser;
beforeAll(async () => void (browser = await launch({ browser: 'firefox', executablePath: firefoxPath })));
afterAll(() => browser?.close());

async function visit(view) {
  const site = await serve(DEPOT);
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${site.url}/#/${view}?token=${TOKEN}`);
  const texts = (selector) => page.$$eval(selector, (found) => found.map((one) => one.textContent.trim()));
  return {
    ...site,
    page,
    texts,
    click: (selector) => page.locator(selector).click(),
    reading: async (label) => (await texts(`[data-reading="${label}"]`))[0],
  };
}

test('in Firefox, a called lift runs through its chart and arrives, and the console and inspector see it', async () => {
  const { page, click, reading, texts, finishState, inTime } = await visit('building');
  await click('[aria-label="Call goods to 2"]');
  for (const state of ['moving', 'opening']) {
    await page.waitForSelector(`[data-state="${state}"][data-active="true"]`);
    await finishState('goods');
  }
  await inTime(() => reading('Height')).toBe('8.00 m');

  await click('nav a[href^="#/console"]');
  await (await page.waitForSelector('main [aria-describedby~="command-hint"]')).type('elevator.list\n');
  await expect.poll(async () => (await texts('main [role="log"]')).join()).toContain('goods');
  await click('nav a[href^="#/inspector"]');
  await inTime(() => texts('[data-timeline="goods"] span')).toContainEqual(expect.stringContaining('open'));
});

test('in Firefox, the editor marks a bad value and takes a good one', async () => {
  const { page, click, texts, reading } = await visit('editor');
  async function enter(value) {
    await click('[data-field="cruiseSpeed"]');
    await page.$eval('[data-field="cruiseSpeed"]', (input) => input.select());
    await page.keyboard.type(`${value}\n`);
  }
  await enter(-1);
  await expect.poll(() => texts('.editor .fault')).toEqual([expect.stringMatching(/^Top speed is -1/)]);
  await enter(6);
  await expect.poll(() => reading('Draft')).toBe('1 change to apply');
});
