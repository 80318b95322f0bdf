import { expect, test } from 'vitest';
import { DEMO_BUILDING_PATH } from '../../server/cli/demo';
import { DEMO_SCRIPTS } from '../../server/cli/scripts/demoScripts';
import { connect } from '../../web/client';
import { button, describeInBrowser, reading } from '../support/browser';
import { serve, TOKEN } from './site';

const bar = (page) => page.getByRole('group', { name: 'Simulated activity' }).innerText();

async function statesOf(site, path) {
  const answer = await fetch(`${site.url}/api/${path}`, { headers: { authorization: `Bearer ${TOKEN}` } });
  return Object.fromEntries((await answer.json()).map(({ id, state }) => [id, state]));
}

describeInBrowser('the first minute', (visit) => {
  test('one click sets the demo going, in every view, and another lets it rest', async () => {
    const site = await serve(DEMO_BUILDING_PATH, { scripts: DEMO_SCRIPTS });
    const page = await visit(site.operatorUrl);
    await button(page, 'Bring it to life').dblclick();
    await site.inTime(() => statesOf(site, 'lifts')).toMatchObject({ funicular: 'moving' });
    expect(await statesOf(site, 'compartments')).toEqual({ cargo: 'lowering', van: 'closed' });
    for (const name of ['Map', 'Building']) await page.getByRole('link', { name, exact: true }).click();
    expect(await bar(page)).toContain('passengers in the bank tower');
    await site
      .inTime(() => page.locator('[aria-label="Toggle cargo"]').getAttribute('aria-pressed'))
      .toBe('true');
    await button(page, 'Let it rest').click();
    await site.inTime(() => bar(page)).toContain('Bring it to life');
    site.clock.advance(300_000);
    expect(await statesOf(site, 'lifts')).toMatchObject({ A: 'idle', B: 'idle', freight: 'idle' });
    expect(await statesOf(site, 'compartments')).toMatchObject({ cargo: 'closed' });
  });

  test('a lone lift is sent on trips, and a viewer is told to sign in', async () => {
    const site = await serve({ lifts: [{ id: 'solo', floors: { count: 3 } }] });
    expect(await bar(await visit(site.url))).toContain('Sign in as an operator');
    const page = await visit(site.operatorUrl);
    await button(page, 'Bring it to life').click();
    await expect.poll(() => statesOf(site, 'lifts')).toEqual({ solo: 'moving' });
    expect(await bar(page)).toContain('Running: trips for solo.');
    const operator = await connect(site.url, { token: TOKEN });
    await operator.command({ do: 'remove', lift: 'solo' });
    operator.close();
    await site.inTime(() => page.getByText('trips for solo').count()).toBe(0);
  });

  test("a van's card shows its speed, and its close-up the mode", async () => {
    const site = await serve({ lifts: [{ id: 'A', floors: { count: 2 } }], compartments: [{ id: 'van' }] });
    const page = await visit(site.operatorUrl);
    await button(page, 'Show box van').click();
    await page.getByLabel('Vehicle’s speed').fill('2.5');
    await button(page, 'Set speed').click();
    await site.inTime(() => reading(page, 'Speed')).toBe('2.50 m/s');
    await page.getByText('Not parked', { exact: true }).waitFor();
    await button(page, 'Park').click();
    await site.inTime(() => reading(page, 'Speed')).toBe('0.00 m/s');
    await button(page, 'Toggle').click();
    await site.inTime(() => page.locator('.close-up [aria-current=true]').innerText()).toBe('1 Lowering');
  });
});
