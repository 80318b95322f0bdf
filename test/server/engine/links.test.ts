// One contract, on every link.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../web/client';
import { joinRide } from '../../../web/riders';
import { inspect } from '../../../web/workbench/inspector/feed/inspections';
import { LINKS } from '../../support/links';
import { TOWER } from '../../support/server';
import { VirtualClock } from '../../support/virtualClock';
import { liftEvents, reaches } from '../../web/client/hosted';

const QUIET = { debug() {}, info() {}, warn() {}, error() {} };
const authenticate = ({ token }) =>
  /^(operator|player|viewer)/.test(token) ? { id: token, role: token.replace(/\d/, '') } : null;

describe.each(Object.keys(LINKS))('over %s', (name) => {
  async function start(options = {}) {
    const clock = new VirtualClock(1_000_000);
    const link = await LINKS[name]({ building: TOWER, authenticate, clock, logger: QUIET, ...options });
    onTestFinished(() => link.host.close());
    async function join(token, more = {}) {
      const client = await connect(link.target, { token, clock, ...more });
      onTestFinished(() => client.close());
      return client;
    }
    return { ...link, clock, join, scope: link.host.scope('game') };
  }

  test('a press is answered after its effect, and others see the trip', async () => {
    const { join, clock, scope } = await start();
    const [operator, viewer] = [await join('operator'), await join('viewer')];
    expect([operator.identity, operator.buildingName]).toEqual([
      { id: 'operator', role: 'operator' },
      'Tower',
    ]);
    expect(await operator.request('A', 9)).toEqual({ ok: true });
    expect(operator.lifts.get('A')).toMatchObject({ state: 'moving', targetFloor: 9 });
    clock.advance(3000);
    await expect.poll(() => viewer.lifts.get('A', clock.now()).height).toBeCloseTo(9.1875, 9);
    expect(scope.get('A').height).toBeCloseTo(9.1875, 9);
  });

  test('sign-in is refused by name', async () => {
    const { join, raw } = await start();
    await expect(join('stranger')).rejects.toMatchObject({ name: 'ConnectError', reason: 'unauthorized' });
    const line = await raw({ token: 'operator', protocol: 2 });
    await line.ended;
    expect(line.heard).toEqual([
      {
        name: 'refused',
        payload: { ok: false, reason: 'invalid', message: expect.stringContaining('protocol 1') },
      },
    ]);
  });

  test('roles, reach, the access rule and the rate are checked', async () => {
    const access = ({ command }) => command.floor !== 5 || 'You need the key.';
    const { join, host } = await start({ access, limits: { playerRequestsPerS: 3 } });
    host.players.set('player', { position: [0, 0, 0] });
    const [player, viewer] = [await join('player'), await join('viewer')];
    expect((await viewer.request('A', 1)).reason).toBe('forbidden');
    expect((await player.request('A', 9, 'call')).reason).toBe('too_far');
    expect((await player.request('A', 5, 'goto')).message).toBe('You need the key.');
    expect(await player.request('A', 1, 'goto')).toEqual({ ok: true });
    expect((await player.request('A', 2, 'goto')).reason).toBe('rate_limited');
  });

  test('lifts stream in and out as a player moves', async () => {
    const { join, host, clock } = await start();
    host.players.set('player', { position: [1000, 0, 0] });
    const events = liftEvents(await join('player'));
    for (const x of [0, 1000]) {
      host.players.set('player', { position: [x, 0, 0] });
      clock.advance(50);
    }
    await expect.poll(() => events).toEqual(['streamedIn A', 'streamedOut A']);
  });

  test('a request that is sent again on a new connection applies once', async () => {
    const { raw, scope } = await start();
    const request = { id: 'r1', command: { do: 'toggle', compartment: 'van' } };
    for (let tries = 0; tries < 2; tries++)
      expect(await (await raw({ token: 'operator' })).ask('request', request)).toEqual({ ok: true });
    expect(scope.compartments.get('van').state).toBe('lowering');
  });

  test('after a cut the client comes back with a fresh token, and its unanswered request applies once', async () => {
    const { join, cut, scope } = await start();
    const token = vi.fn(() => 'operator');
    const client = await join(token);
    const toggled = client.toggle('van');
    cut();
    await reaches(client, 'reconnecting');
    await scope.goTo('A', 3);
    expect(await toggled).toEqual({ ok: true });
    expect([client.lifts.get('A').targetFloor, client.compartments.get('van').state]).toEqual([
      3,
      'lowering',
    ]);
    expect(token).toHaveBeenCalledTimes(2);
  });

  test.each([
    ['teleport', null, 'There is no message "teleport"'],
    ['request', { command: { do: 'goto', lift: 'A', floor: 'one' } }, 'floor'],
    ['exec', { line: 'é'.repeat(9000) }, 'over the limit of 16384 bytes'],
  ])('a bad "%s" is refused by name, and ends that connection alone', async (message, payload, cause) => {
    const { join, raw } = await start();
    const [bystander, line] = [await join('operator'), await raw({ token: 'viewer' })];
    const changes = vi.fn();
    bystander.on('connection', changes);
    expect(await line.ask(message, payload)).toMatchObject({
      reason: 'invalid',
      message: expect.stringContaining(cause),
    });
    await line.ended;
    expect(await bystander.request('A', 1)).toEqual({ ok: true });
    expect(changes).not.toHaveBeenCalled();
  });

  test('the console, the reports and inspection work', async () => {
    const { join } = await start();
    const client = await join('operator');
    const frames = [];
    await new Promise((state) =>
      inspect(client, [{ kind: 'lift', id: 'A' }], {
        frames: (some) => frames.push(...some),
        state,
      }),
    );
    expect(await client.exec('elevator.goto A 2')).toMatchObject({ lines: ['Done.'] });
    expect((await client.audit()).entries).toMatchObject([{ who: 'operator', result: 'ok' }]);
    await expect.poll(() => JSON.stringify(frames)).toContain('PRESS');
  });

  test('a rider is carried', async () => {
    const { join, host, clock } = await start({ riders: true });
    host.players.set('player', { position: [0, 0, 0] });
    const client = await join('player');
    const ride = await joinRide(client);
    expect(await ride.press('A', 1, 'goto')).toEqual({ ok: true });
    for (let step = 0; step < 80; step++) {
      clock.advance(50);
      ride.update();
      await client.exec('help');
    }
    expect([ride.update().me.position, host.players.get('player').position]).toEqual([
      [0, 0, 3.5],
      [0, 0, 3.5],
    ]);
  });

  test('closing the host ends its connections, and lets nobody in', async () => {
    const { join, host } = await start();
    const client = await join('operator');
    await host.close();
    await reaches(client, 'reconnecting');
    await expect(join('operator')).rejects.toMatchObject({ reason: 'unavailable' });
  });
});
