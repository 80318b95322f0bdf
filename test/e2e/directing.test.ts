import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../web/client';
import { button, describeInBrowser, isLit, reading } from '../support/browser';
import { serve, TOKEN } from './site';

const CARS = ['A', 'B', 'C'];
const BUILDING = {
  profiles: { default: { doorNudgeMs: 4000, holdOnOverload: true } },
  lifts: [
    ...CARS.map((id, place) => ({
      id,
      bank: 'tower',
      floors: { count: 10 },
      shaft: { base: [place * 5, 0, 0] },
    })),
    { id: 'D', recallFloor: 2, floors: { count: 4 }, shaft: { base: [20, 0, 0] } },
  ],
};
const PATIENT = { timeout: 20_000, interval: 10 };

const card = (page) => page.getByRole('region', { name: /^Lift / }).innerText();
const field = (page, name) => page.getByLabel(name, { exact: true });
const signs = (page, lift) => page.locator(`[data-sign="${lift}"]`).allTextContents();
const open = (page, view) => page.getByRole('link', { name: view, exact: true }).click();

async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

/** Presses buttons, and waits for the server to accept the last one's command. */
async function order(page, receipt, ...names) {
  await press(page, ...names);
  await expect.poll(() => reading(page, 'Receipt'), PATIENT).toBe(`Accepted: ${receipt}.`);
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  expect(await page.evaluate('axe.run(".desk").then(({ violations }) => violations)')).toEqual([]);
}

describeInBrowser('directing lifts from the dashboard', (visit) => {
  async function start(building = BUILDING, options = {}) {
    const site = await serve(building, options);
    const client = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => client.close());
    const page = await visit(`${site.operatorUrl}&lift=A`);
    const later = (read, stepMs = 250) => expect.poll(() => (site.clock.advance(stepMs), read()), PATIENT);
    return { ...site, client, page, later };
  }

  test('an alarm during live traffic brings every car home without opening, and service resumes after it', async () => {
    const { page, server, client, later } = await start();
    const lifts = () => client.lifts.all();
    await open(page, 'Traffic');
    await press(page, 'Start traffic');
    await button(page, 'Stop traffic').waitFor();
    await open(page, 'Building');
    // Each press of a floor on the way down is a door that the recall must keep shut.
    for (const lift of CARS) await client.command({ do: 'goto', lift, floor: 9 });
    await later(() => lifts().filter(({ height }) => height > 15).length, 1000).toBeGreaterThan(1);
    for (const lift of CARS) for (const floor of [2, 3]) await client.command({ do: 'goto', lift, floor });
    await later(() => lifts().some(({ state, load }) => state === 'moving' && load > 0)).toBe(true);

    await press(page, 'Fire alarm');
    await field(page, 'Alarm for').selectOption('The whole building');
    await press(page, 'Raise alarm…', 'Leave it', 'Raise alarm…');
    const openings = [];
    server.on('doorsOpened', ({ id, activeFloor, service }) => openings.push({ id, activeFloor, service }));
    expect(lifts().map(({ service }) => service)).toEqual(Array(4).fill('normal'));
    await order(page, 'raise the fire alarm of the whole building', 'Raise');
    const places = () => lifts().map(({ state, activeFloor }) => `${state} ${activeFloor}`);
    await later(places, 1000).toEqual(['open 0', 'open 0', 'open 0', 'open 2']);
    expect(openings.length).toBeGreaterThan(2);
    expect(openings.filter(({ id, activeFloor }) => activeFloor !== (id === 'D' ? 2 : 0))).toEqual([]);
    for (const lift of [...CARS, 'D']) await later(() => signs(page, lift)).toContain('Fire');
    await press(page, 'Send A to 5');
    expect(await page.getByRole('alert').innerText()).toContain('The fire alarm has recalled the lift.');
    await expectAccessible(page);
    await press(page, 'Dismiss');

    await open(page, 'Lifts');
    await button(page, 'Fire recall 4').click();
    expect(await page.locator('[data-lift="D"]').innerText()).toContain('Fire recall');
    await open(page, 'Map');
    await later(() => page.getByRole('cell', { name: /Fire recall/ }).count()).toBe(4);
    await open(page, 'Building');
    await press(page, 'Fire alarm');
    await field(page, 'Alarm for').selectOption('The whole building');
    await order(page, 'end the fire alarm of the whole building', 'End alarm…', 'End');
    const served = () =>
      openings.filter(({ service, activeFloor }) => service === 'normal' && activeFloor > 0);
    await later(() => new Set(served().map(({ id }) => id)).size, 2000).toBe(3);
    await later(() => page.locator('[data-sign]', { hasText: 'Fire' }).count()).toBe(0);
  }, 90_000);

  test('the alarm of the whole building waits out the rate limit', async () => {
    const lifts = [...BUILDING.lifts, ...[...'EFGHIJ'].map((id) => ({ id, floors: { count: 2 } }))];
    const { page, client, later } = await start({ lifts }, { limits: { operatorRequestsPerS: 5 } });
    await press(page, 'Fire alarm');
    await field(page, 'Alarm for').selectOption('The whole building');
    await press(page, 'Raise alarm…', 'Raise');
    await later(() => reading(page, 'Receipt'), 50).toMatch(/^Accepted/);
    await later(() => client.lifts.all().filter(({ service }) => service === 'fire_recall').length).toBe(10);
    const { entries } = await client.audit({ count: 50 });
    expect(entries.filter(({ what, result }) => what.do === 'alarm' && result === 'ok')).toHaveLength(8);
  }, 60_000);

  test('an operator stops, diverts and clears a lift, and puts out a hall call', async () => {
    const { page, clock, later } = await start();
    await press(page, 'Stop');
    expect(await page.getByRole('alert').innerText()).toContain('Could not stop A.');
    await field(page, 'Floor').fill('9');
    await order(page, 'send A to 9', 'Go to');
    clock.advance(2000);
    await order(page, 'stop A', 'Stop');
    await later(() => card(page)).toContain('Paused by an operator');
    await field(page, 'Floor').fill('0');
    await order(page, 'divert A to 0', 'Divert');
    await later(() => card(page), 20).toContain('Moving to 0');
    await field(page, 'Floor').fill('7');
    await field(page, 'Seconds').fill('600');
    await order(page, 'divert A to 7', 'Timed divert');
    await later(async () => /Moving to 7[^]*\n5\d\d\.\d s/.test(await card(page))).toBe(true);
    expect(await isLit(page, 'Send A to 9')).toBe(true);
    await order(page, 'clear the floors of A', 'Clear floors');
    await later(() => isLit(page, 'Send A to 9')).toBe(false);
    const lamp = page.getByRole('button', { name: /tower up from 7/ });
    await lamp.click();
    await later(() => lamp.getAttribute('aria-pressed'), 20).toBe('true');
    await order(page, 'put out the up call at 7', 'Put out up call');
    await later(() => lamp.getAttribute('aria-pressed'), 5).toBe('false');
  }, 60_000);

  test('an operator works the doors, locks a floor, and chooses whom a lift serves', async () => {
    const { page, client, later } = await start();
    const flip = (name) => page.getByRole('switch', { name }).click();
    await press(page, 'Doors');
    await flip('Door hold');
    await later(() => card(page)).toMatch(/Doors open\s+Doors held/);
    expect(await signs(page, 'A')).toEqual(['Doors held']);
    await press(page, 'Close doors');
    expect(await page.getByRole('alert').innerText()).toContain('The doors are held open.');
    await flip('Obstruction');
    await flip('Door hold');
    await later(() => signs(page, 'A')).toEqual(['Obstructed']);
    await client.command({ do: 'load', lift: 'A', value: 99 });
    await later(() => signs(page, 'A')).toEqual(['Overloaded']);
    await client.command({ do: 'load', lift: 'A', value: 0 });
    await press(page, 'Send A to 1');
    await later(() => signs(page, 'A'), 100).toEqual(['Nudging']);
    await flip('Obstruction');
    await expectAccessible(page);

    await press(page, 'Access');
    await field(page, 'Floor').fill('4');
    await order(page, 'lock floor 4 of A', 'Lock floor');
    await later(() => card(page)).toContain('Floor 4 locked');
    expect(await page.locator('[data-locked-floor="A 4"]').count()).toBe(1);
    await expectAccessible(page);
    await order(page, 'unlock floor 4 of A', 'Unlock floor');
    await later(() => page.locator('[data-locked-floor]').count()).toBe(0);

    await order(page, 'set A to “Independent”', 'Service', 'Independent');
    await later(() => isLit(page, 'Independent')).toBe(true);
    await press(page, 'Reserve');
    expect(await page.getByRole('alert').innerText()).toContain('Give a player’s id');
    await field(page, 'Holder').fill('<b>robot');
    await order(page, 'reserve A for <b>robot', 'Reserve');
    await later(() => card(page)).toContain('Reserved for <b>robot');
    const { table } = await client.exec('elevator.list');
    expect(table.rows[0][table.columns.indexOf('service')]).toBe('reserved');
    await expectAccessible(page);
    await order(page, 'release A', 'Release');
    await later(() => isLit(page, 'Normal')).toBe(true);

    await press(page, 'Fire alarm');
    await field(page, 'Alarm for').selectOption('Bank tower');
    await field(page, 'Recall to').fill('3');
    await order(page, 'raise the fire alarm of bank tower', 'Raise alarm…', 'Raise');
    await later(() => client.lifts.all().map(({ activeFloor }) => activeFloor)).toEqual([3, 3, 3, 0]);
    await order(page, 'set A to “Firefighter”', 'Service', 'Firefighter');
    await later(() => signs(page, 'A')).toEqual(['Fire crew']);
  }, 60_000);
});
