import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../web/client/connect';
import { joinRide } from '../../web/riders/joinRide';
import { activeStates, button, describeInBrowser } from '../support/browser';
import { serve, TOKEN } from './site';

const LIFT = '<b>A</b>';
const TOWER = { lifts: [{ id: LIFT, floors: { count: 6, spacing: 4 } }] };

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

async function simulated(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export scenario').click(),
  ]);
  return String(execFileSync(process.execPath, ['dist/cli.js', 'simulate', await download.path()]));
}

const open = (page, buffer) =>
  page.locator('input[type=file]').setInputFiles({ name: 'trip.json', mimeType: 'application/json', buffer });

describeInBrowser('the inspector', (visit) => {
  async function openInMidTrip() {
    const site = await serve(TOWER);
    const operator = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => operator.close());
    await operator.request(LIFT, 5);
    site.clock.advance(1000);
    const page = await visit(site.operatorUrl);
    await page.getByRole('link', { name: 'Inspector' }).click();
    await page.locator('[data-actor]').first().waitFor();
    const reach = async (state) => {
      await site.finishState(encodeURIComponent(LIFT));
      await expect.poll(() => activeStates(page)).toContain(state);
    };
    return { page, reach, operator, site };
  }

  test('opened in mid-trip it shows the active states, and a name with markup stays text', async () => {
    const { page } = await openInMidTrip();
    await expect.poll(() => activeStates(page)).toContain('travelling');
    expect(await page.locator('[data-actor] b').first().innerText()).toBe(LIFT);
  });

  test("a rider's life chart appears when someone starts to ride", async () => {
    const site = await serve(TOWER, { riders: true });
    const page = await visit(site.operatorUrl);
    await page.getByRole('link', { name: 'Inspector' }).click();
    await page.locator('[data-actor]').first().waitFor();
    const operator = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => operator.close());
    const { id } = await joinRide(operator);
    await page.locator('[data-actor]', { hasText: id }).click();
    await expect.poll(() => activeStates(page)).toContain('unarmed');
  });

  test('scrubbing back takes the building along, and recording goes on until the return to live', async () => {
    const { page, reach, operator } = await openInMidTrip();
    const cabinY = async () => (await page.locator('[data-cabin]').boundingBox()).y;
    await reach('opening');
    const atTop = await cabinY();
    await page.getByRole('slider', { name: 'Time' }).press('Home');
    await expect.poll(() => activeStates(page)).toContain('travelling');
    expect(await cabinY()).toBeGreaterThan(atTop + 20);
    await operator.request(LIFT, 0);
    await expect.poll(() => page.getByRole('note').innerText()).toContain('1 new step');
    await page.keyboard.press('ArrowRight');
    await expect.poll(() => activeStates(page)).toContain('opening');
    await button(page, 'Live').click();
    await reach('open');
  });

  test('the sequence diagram shows a deadline as the event of its own lift', async () => {
    const { page, reach } = await openInMidTrip();
    await reach('opening');
    await button(page, 'Sequence').click();
    expect(await page.locator('.message.own').allInnerTexts()).toContain('ARRIVED');
  });

  test('a saved recording opens again, and holds no token', async () => {
    const { page, reach } = await openInMidTrip();
    await reach('opening');
    const saved = await downloaded(page, 'Save');
    expect(String(saved)).not.toContain(TOKEN);
    await reach('open');
    await open(page, saved.subarray(0, 900));
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('cut short');
    await open(page, saved);
    await expect.poll(() => activeStates(page)).toContain('opening');
  });

  test('it records in every view, with the edits, and its drawing calls lifts while it is live', async () => {
    const site = await serve({ lifts: [{ id: 'A', floors: { count: 3, spacing: 4 } }] });
    const operator = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => operator.close());
    const page = await visit(site.operatorUrl);
    const show = (view) => page.getByRole('link', { name: view, exact: true }).click();
    await show('Inspector');
    await page.locator('[data-actor]').first().waitFor();
    await downloaded(page, 'Export scenario');
    expect(await page.getByRole('alert').innerText()).toContain('it has no steps');

    await show('Lifts');
    await operator.command({ do: 'define', definition: { id: 'A', floors: { count: 3, spacing: 9 } } });
    await operator.request('A', 2);
    site.clock.advance(20_000);
    await show('Inspector');
    await button(page, 'Call A to 1').click();
    await expect.poll(() => activeStates(page)).toContain('travelling');
    await site.finishState('A');
    await expect.poll(() => activeStates(page)).toContain('opening');
    expect(await simulated(page)).toMatch(/opening +floor 2, at 18.00 m.*opening +floor 1, at 9.00 m/s);
    await page.keyboard.press('k');
    await page.locator('[aria-label="Call A to 1"][inert]').waitFor();
  });

  test('a lost link is drawn as a gap, which an export names and a recording keeps', async () => {
    const { page, operator, site } = await openInMidTrip();
    await button(page, 'Settings').click();
    await button(page, 'Drop the link').click();
    await page.locator('.stays .gap').waitFor({ state: 'attached' });
    expect(await activeStates(page)).toEqual([]);
    await operator.request(LIFT, 2);
    site.clock.advance(9000);
    await page.keyboard.press('Escape');
    await page
      .getByRole('button', { name: /Restore/ })
      .first()
      .click();
    await expect.poll(() => activeStates(page), { timeout: 10_000 }).not.toEqual([]);
    await downloaded(page, 'Export scenario');
    expect(await page.getByRole('alert').innerText()).toMatch(
      /it was not recorded from [\d.]+ s to [\d.]+ s/,
    );
    const saved = await downloaded(page, 'Save');
    await open(page, saved);
    await expect.poll(() => page.getByRole('note').innerText()).toContain('trip.json');
    expect(await page.locator('.stays .gap').count()).toBe(1);
  });

  test('an exported stretch replays to the same states', async () => {
    const { page, reach, operator } = await openInMidTrip();
    await reach('opening');
    await operator.request(LIFT, 2);
    for (const state of ['open', 'closing', 'travelling', 'opening']) await reach(state);
    expect(await simulated(page)).toMatch(
      /opening +floor 5.*open +floor 5.*closing +floor 5.*moving +floor 5 to 2.*opening +floor 2/s,
    );
  });
});
