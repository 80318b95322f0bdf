import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEngine } from 'hoistway/engine';
import { createServer } from 'hoistway/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { building, levelActions, scripts } from '../../docs/examples/setPieces/level.mjs';
import { VirtualClock } from '../support/virtualClock';

const OK = { ok: true };

/** Each returns a function that starts the level, from where the host before it stopped. */
const HOSTS = {
  'the engine': (clock) => async (before) => {
    const saved = before ? JSON.parse(JSON.stringify(before.save())) : null;
    await before?.close();
    return createEngine({ building, scripts, clock, saved });
  },
  'a server': (clock) => {
    const data = mkdtempSync(join(tmpdir(), 'set-pieces-'));
    onTestFinished(() => rmSync(data, { recursive: true }));
    // A store measures the time that it was down by the wall clock.
    vi.spyOn(Date, 'now').mockImplementation(() => 1e12 + clock.now());
    return async (before) => {
      await before?.close();
      return createServer({ building, scripts, clock, data, port: 0 });
    };
  },
};

describe.each(Object.keys(HOSTS))('the level on %s', (kind) => {
  async function play(id) {
    const clock = new VirtualClock(0);
    const start = HOSTS[kind](clock);
    let host;
    const act = {};
    async function restart() {
      host = await start(host);
      Object.assign(act, levelActions(host));
      expect(host.warnings).toEqual([]);
    }
    await restart();
    onTestFinished(() => host.close());
    const scope = () => host.scope('level');
    const after = (ms) => (clock.advance(ms), scope().get(id));
    after(2000);
    return { act, after, restart, scope, press: (floor) => act.press(id, floor) };
  }

  test('a card unlocks the top floor for five seconds, across a restart', async () => {
    const { act, after, press, restart } = await play('vault');
    expect(await press(5)).toMatchObject({ reason: 'locked' });
    await act.showCard();
    after(3000);
    await restart();
    expect(after(1999).lockedFloors).toEqual([]);
    expect(await press(5)).toEqual(OK);
    expect(after(1).lockedFloors).toEqual([5]);
    expect(after(20_000).activeFloor).toBe(5);
  });

  test('the cabin stalls, drops on time after a restart, and stays down', async () => {
    const { after, press, restart } = await play('rickety');
    await press(5);
    const hanging = { state: 'paused', height: expect.closeTo(11.1875), script: { state: 'stalled' } };
    expect(after(5000)).toMatchObject(hanging);
    await restart();
    expect(after(3499)).toMatchObject(hanging);
    expect(after(901)).toMatchObject({ state: 'opening', height: 0 });
    expect(after(9000)).toMatchObject({ state: 'idle', height: 0, script: { state: 'armed' } });
  });

  test.each([
    ['brakes', 3000],
    ['hangs', 8000],
  ])('a repair while the cabin %s takes it to the top', async (_, ms) => {
    const { act, after, press } = await play('rickety');
    await press(5);
    expect(after(ms).script.state).toBe('stalled');
    await act.repair();
    expect(after(20_000)).toMatchObject({ state: 'idle', activeFloor: 5, script: { state: 'armed' } });
  });

  test('a crate turns closing doors back, until it is pulled out', async () => {
    const { act, after, press, restart } = await play('goods');
    await press(3);
    expect(after(500).state).toBe('closing');
    expect(await act.pushCrate()).toEqual(OK);
    await restart();
    expect(after(60_000)).toMatchObject({ state: 'open', height: 0, obstructed: true });
    await act.pullCrate();
    expect(after(5000).state).toBe('moving');
    expect(await act.pushCrate()).toMatchObject({ ok: false });
    expect(after(20_000)).toMatchObject({ state: 'open', activeFloor: 3, obstructed: false });
  });

  test('an overloaded car leaves only when somebody steps out', async () => {
    const { act, after, press, restart } = await play('small');
    expect(await act.crowdIn()).toEqual(OK);
    await press(2);
    await restart();
    expect(after(60_000)).toMatchObject({ state: 'open', height: 0, overloaded: true });
    await act.stepOut();
    expect(after(20_000)).toMatchObject({ activeFloor: 2, load: 4, overloaded: false });
  });

  test('an alarm takes a moving car past its floor to the lobby, and keeps it there', async () => {
    const { act, after, press, restart } = await play('office');
    await press(2);
    after(1000);
    await act.raiseAlarm();
    after(500);
    await restart();
    expect(after(60_000)).toMatchObject({ state: 'open', height: 0, service: 'fire_recall', requested: [] });
    expect(await press(2)).toMatchObject({ reason: 'locked' });
    await act.endAlarm();
    await press(2);
    expect(after(20_000)).toMatchObject({ activeFloor: 2, service: 'normal' });
  });

  test('the guard has the car to himself from the top to the lobby', async () => {
    const { act, after, press, restart } = await play('staff');
    await act.sendGuard();
    expect(await press(2)).toMatchObject({ reason: 'busy' });
    expect(after(8000)).toMatchObject({ activeFloor: 5, script: { state: { reserved: 'boarding' } } });
    await restart();
    expect(after(5000)).toMatchObject({ targetFloor: 0, script: { state: { reserved: 'riding' } } });
    expect(await press(2)).toMatchObject({ reason: 'busy' });
    expect(after(15_000)).toMatchObject({ height: 0, service: 'normal', script: { state: 'free' } });
    expect(await press(2)).toEqual(OK);
  });

  test('the guard gives up when an alarm takes his car, and cannot have it back meanwhile', async () => {
    const { act, after, scope } = await play('staff');
    await act.sendGuard();
    after(2000);
    await scope().alarm('staff', true);
    expect(after(0).script.state).toBe('free');
    await act.sendGuard();
    expect(after(20_000)).toMatchObject({ height: 0, service: 'fire_recall', script: { state: 'free' } });
  });
});
