import { describe, expect, test } from 'vitest';
import { complete } from '../../../machines/protocol/console/complete';
import { startGame } from '../../support/game';
import { car, PAIR } from './rig';

const building = { lifts: [...PAIR, car('C', { bucket: 2 })] };

test("a player's hall call is checked in order: life, bucket, distance, the host's rule, lock, rate", async () => {
  let hasKey = false;
  const { server, scope, clock, player } = await startGame({ building, access: () => hasKey });
  const client = await player('p', { position: [22.01, 0, 7], bucket: 1, alive: false });
  for (const id of ['A', 'B']) await scope.setFlags(id, { locked: true });
  const reasons = [];
  for (const mend of [
    () => server.players.set('p', { alive: true }),
    () => server.players.set('p', { bucket: 0 }),
    () => server.players.set('p', { position: [22, 0, 7] }),
    () => (hasKey = true),
    () => scope.setFlags('B', { locked: false }),
    () => clock.advance(1000),
  ]) {
    reasons.push((await client.hallCall('main', 2, 'up')).reason);
    await mend();
  }
  expect(reasons).toEqual(['not_alive', 'unknown_lift', 'too_far', 'forbidden', 'locked', undefined]);
  expect(scope.get('B').hallCalls).toMatchObject([{ floor: 2, direction: 'up' }]);
  expect((await client.hallCall('main', 2, 'up', 2)).reason).toBe('unknown_lift');
  expect((await client.command({ do: 'load', lift: 'B', value: 13 })).reason).toBe('forbidden');
  const flood = await Promise.all(Array.from({ length: 30 }, () => client.hallCall('main', 2, 'up')));
  expect(flood.at(-1).reason).toBe('rate_limited');
});

test('the routes light a call, and show a player only the banks near it', async () => {
  const { server, api, clock } = await startGame({ building });
  const call = (bank, body) => api(`/api/banks/${bank}/calls`, { body });
  expect((await call('main', { floor: 3, direction: 'up', bucket: 2 })).body).toEqual({ ok: true });
  const calls = [{ floor: 3, direction: 'up', since: clock.now(), car: 'C' }];
  const banks = [
    { id: 'main', bucket: 0, cars: ['A', 'B'], calls: [] },
    { id: 'main', bucket: 2, cars: ['C'], calls },
  ];
  expect((await api('/api/banks')).body).toEqual(banks);
  for (const [x, seen] of [
    [0, [banks[1]]],
    [1000, []],
  ]) {
    server.players.set('p', { position: [x, 0, 0], bucket: 2 });
    expect((await api('/api/banks', { token: 'player:p' })).body).toEqual(seen);
  }
  expect((await call('none', { floor: 3, direction: 'up' })).status).toBe(404);
  expect((await call('main', { floor: 9, direction: 'up' })).status).toBe(422);
  expect((await call('main', { floor: 3, direction: 'left' })).body.message).toContain('direction');
});

test('the console completes and runs a hall call, and a grant stays in its bucket', async () => {
  const { server, scope, join } = await startGame({ building });
  const words = (line) => complete(line, { lifts: scope.all() }).map(({ word }) => word);
  expect(['', 'main 7', 'main 7 '].map((rest) => words(`elevator.hall ${rest}`))).toEqual([
    ['main'],
    ['7'],
    ['up', 'down'],
  ]);
  server.players.set('p', { position: [500, 0, 0], bucket: 2 });
  const client = await join('player:p:elevator.hall');
  expect((await client.exec('elevator.hall main 7 left')).message).toContain('up or down');
  expect((await client.exec('elevator.hall main 7 down 0')).reason).toBe('unknown_lift');
  expect((await client.exec('elevator.hall main 7 DOWN')).ok).toBe(true);
  expect(scope.get('C').hallCalls).toMatchObject([{ floor: 7, direction: 'down' }]);
});

describe('where the access rule bars some cars', () => {
  const ALLOWED = { onlyA: 'A', onlyB: 'B', both: 'AB', none: '' };
  async function start() {
    const game = await startGame({
      building: { lifts: PAIR },
      access: ({ identity, lift }) => ALLOWED[identity.id].includes(lift.id) || `Not ${lift.id}.`,
    });
    // Beside A, which is also the better car.
    const call = async (name) => (await game.player(name, { position: [0, 0, 7] })).hallCall('main', 2, 'up');
    const lit = () => ['A', 'B'].map((id) => game.scope.get(id).hallCalls.map(({ cars }) => cars ?? 'any'));
    return { ...game, call, lit };
  }

  test('a call beside a barred car goes to a free one, and stays off the barred one', async () => {
    const { call, lit, scope } = await start();
    expect(await call('none')).toMatchObject({ reason: 'forbidden', message: 'Not A.' });
    expect(await call('onlyB')).toEqual({ ok: true });
    await scope.setFlags('B', { powered: false });
    expect(lit()).toEqual([[], [['B']]]);
    expect((await call('onlyB')).reason).toBe('unpowered');
  });

  test('callers share a call for the cars that both may use, or else have one each', async () => {
    const { call, lit, clock } = await start();
    await call('both');
    expect(lit()).toEqual([['any'], []]);
    await call('onlyB');
    await call('both');
    expect(lit()).toEqual([[], [['B']]]);
    await call('onlyA');
    expect(lit()).toEqual([[['A']], [['B']]]);
    clock.advance(60_000);
    expect(lit()).toEqual([[], []]);
  });
});
