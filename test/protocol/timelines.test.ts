import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { createEngine } from '../../server/engine';
import { connect } from '../../web/client';
import { randomFrom } from '../support/random';
import { startServer, TOKEN, TOWER } from '../support/server';
import { VirtualClock } from '../support/virtualClock';
import { overTheWire, virtualNetwork } from '../support/virtualNetwork';
import { anyCommand, SITE } from './site';

const FIRST_SEED = Number(process.env.SEED ?? 1);
const TRIP_MS = 4000;
const MILESTONES = ['departed', 'arrived', 'doorsOpened', 'doorsShut'];

/** A lift on its way to floor 2. Its doors take 1 s to open, stay for 3 s, and take 1 s to close. */
function underWay({ lagMs = 125, listens = true } = {}) {
  const net = virtualNetwork();
  const [sent, told] = [[], []];
  const peer = net.join({ delayMs: () => lagMs, onSent: (name) => sent.push(name) });
  net.clock.advance(20_000);
  const startedAt = net.clock.now();
  const sinceStart = () => Math.round(net.clock.now() - startedAt);
  for (const name of listens ? MILESTONES : []) peer.client.on(name, () => told.push([name, sinceStart()]));
  sent.length = 0;
  net.command({ do: 'goto', lift: 'A', floor: 2, travelMs: TRIP_MS });
  const runTo = (ms) => net.clock.advance(startedAt + ms - net.clock.now());
  return { ...net, ...peer, sent, told, runTo, shown: () => peer.client.lifts.get('A') };
}

test('a whole trip is one message, and its doors are on time however late that came', () => {
  const { runTo, sent, told, shown, world } = underWay();
  runTo(20_000);
  expect(sent).toEqual(['p']);
  expect(told).toEqual([
    ['departed', 175],
    ['arrived', 4000],
    ['doorsOpened', 5000],
    ['doorsShut', 9000],
  ]);
  expect(shown().revision).toBe(world.lifts.get('A').status.revision);
});

test('a client that only reads sees the same, and a listener added later is told nothing of the past', () => {
  const { runTo, shown, client } = underWay({ listens: false });
  runTo(4500);
  expect(shown()).toMatchObject({ state: 'opening', activeFloor: 2, doorOpenness: expect.closeTo(0.5) });
  runTo(6000);
  const told = [];
  for (const name of MILESTONES) client.on(name, () => told.push(name));
  runTo(9001);
  expect(told).toEqual(['doorsShut']);
});

test('a read for a given instant follows the timeline, forwards and back', () => {
  const { runTo, client, shown } = underWay();
  runTo(4050);
  const stateIn = (ms) => client.lifts.get('A', client.now() + ms).state;
  expect([-100, 0, 1000, 4000, 60_000].map(stateIn)).toEqual([
    'moving',
    'opening',
    'open',
    'closing',
    'idle',
  ]);
  expect(shown().state).toBe('opening');
});

test('a departure is never sent ahead, so a client that is cut off leaves its cabin standing', () => {
  const { runTo, command, cut, shown, world } = underWay();
  runTo(1000);
  command({ do: 'goto', lift: 'A', floor: 0 });
  runTo(2000);
  cut();
  runTo(10_000);
  expect(world.lifts.get('A').status.state).toBe('moving');
  expect(shown()).toMatchObject({ targetFloor: null, shownHeight: 7, doorOpenness: 0, requested: [0] });
});

test('a teleport that waits for the doors is not sent ahead either', () => {
  const { runTo, command, cut, shown, world } = underWay();
  runTo(6000);
  command({ do: 'teleport', lift: 'A', floor: 1 });
  runTo(6500);
  cut();
  runTo(10_000);
  expect([world.lifts.get('A').status.floor, shown().activeFloor]).toEqual([1, 2]);
});

test('a press whose news crosses the arrival does not make the lift arrive twice', () => {
  const { runTo, command, told, shown } = underWay();
  runTo(3900);
  command({ do: 'goto', lift: 'A', floor: 0 });
  runTo(4500);
  expect(told.map(([name]) => name)).toEqual(['departed', 'arrived']);
  expect(shown()).toMatchObject({ state: 'opening', requested: [0] });
});

test('an input undoes what was played, and the revision does not fall', () => {
  const { runTo, command, shown } = underWay();
  runTo(7900);
  command({ do: 'holdDoors', lift: 'A', value: true });
  runTo(8050);
  const { state, revision } = shown();
  runTo(30_000);
  expect(state).toBe('closing');
  expect(shown()).toMatchObject({ state: 'open', doorOpenness: 1, doorsHeld: true, revision });
});

test.each([
  [3940, { do: 'pause' }, ['departed', 'arrived']],
  [7940, { do: 'holdDoors', value: true }, ['departed', 'arrived', 'doorsOpened']],
])('undoing what was played at %i ms invents no event', (atMs, input, events) => {
  const { runTo, command, told } = underWay();
  runTo(atMs);
  command({ ...input, lift: 'A' });
  runTo(20_000);
  expect(told.map(([name]) => name)).toEqual(events);
});

test('a closed client plays nothing more', () => {
  const { runTo, client, told } = underWay();
  runTo(1000);
  client.close();
  runTo(20_000);
  expect(told).toEqual([['departed', 175]]);
});

/** A client keeps only the speed law of a leg's profile. */
const factsOf = (status) =>
  overTheWire({ ...status, revision: 0, leg: status.leg && { ...status.leg, law: 0 } });

test("whatever is done to the lifts, a lagging client shows the server's states in each quiet spell", () => {
  const recipes = new Set();
  let compared = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + 4; seed++) {
    const random = randomFrom(seed);
    const { clock, world, join, command } = virtualNetwork(SITE);
    const onSent = (_, payload) =>
      [payload]
        .flat()
        .slice(1)
        .forEach((literal) => recipes.add(literal));
    const delayMs = () => random.between(0, 150);
    const peers = [join({ delayMs, onSent }), join({ delayMs })];
    const [revisions, changedAt] = [new Map(), new Map()];
    world.events.on('changed', ({ info }) => changedAt.set(info.id, clock.now()));
    peers[0].client.on('updated', ({ id, revision }) => {
      assert.ok(revision >= (revisions.get(id) ?? 0), `seed ${seed}: the revision of ${id} fell`);
      revisions.set(id, revision);
    });
    peers[0].client.on('connection', () => revisions.clear());
    for (let spell = 0; spell < 12; spell++) {
      for (let step = 0; step < 25; step++) {
        command(anyCommand(random, world));
        clock.advance(random.between(0, random.pick([20, 900])));
      }
      clock.advance(400);
      for (let look = 0; look < 8; look++) {
        clock.advance(random.between(0, 700));
        for (const { info, status } of world.lifts.values()) {
          const isQuiet = clock.now() - (changedAt.get(info.id) ?? -Infinity) > 400;
          if (!isQuiet || (status.dueAt ?? Infinity) - clock.now() < 200) continue;
          compared++;
          for (const { client } of peers) {
            const shown = client.extension.known(info.id).status;
            assert.deepEqual(factsOf(shown), factsOf(status), `seed ${seed}`);
            assert.ok(shown.revision >= status.revision, `seed ${seed}`);
          }
        }
      }
      for (const peer of random.chance(0.3) ? peers : []) {
        peer.cut();
        peer.restore();
      }
    }
  }
  expect(compared).toBeGreaterThan(1000);
  expect([...recipes].filter((recipe) => /^<+a.*>$/.test(recipe)).length).toBeGreaterThan(5);
});

test('a lift whose steps are foreseen goes through the very states of one that nobody watches', () => {
  const histories = [true, false].map((isWatched) => {
    const random = randomFrom(FIRST_SEED);
    const { clock, world, join, command } = virtualNetwork(SITE);
    const history = [];
    world.events.on('changed', ({ record, actor }, at, teleported) =>
      history.push([record, actor.getSnapshot().value, at, teleported]),
    );
    if (isWatched) join();
    for (let step = 0; step < 600; step++) {
      command(anyCommand(random, world));
      clock.advance(random.between(0, random.pick([20, 1500])));
    }
    return history;
  });
  expect(histories[0].length).toBeGreaterThan(600);
  assert.deepEqual(histories[0], histories[1]);
});

test('a game that is saved and started again reaches the states that a client has played', async () => {
  const clock = new VirtualClock(1000);
  const first = await createEngine({ building: TOWER, clock });
  const client = await connect(() => first.open(), { clock });
  await client.command({ do: 'goto', lift: 'A', floor: 2, travelMs: TRIP_MS });
  const saved = first.save();
  await first.close();
  const second = await createEngine({ building: TOWER, clock, saved });
  const seen = [];
  for (const ms of [4500, 1000, 3000, 1000]) {
    clock.advance(ms);
    const { state, revision, doorOpenness } = second.scope('game').get('A');
    expect(client.lifts.get('A')).toMatchObject({ state, revision, doorOpenness });
    seen.push(state);
  }
  client.close();
  await second.close();
  expect(seen).toEqual(['opening', 'open', 'closing', 'idle']);
});

test('only a socket on the same kind of clock as the server gets timelines', async () => {
  const { plainSocket } = await startServer();
  const sockets = await Promise.all(
    ['injected', 'real', undefined].map((timelines) => plainSocket({ token: TOKEN, packing: 1, timelines })),
  );
  for (const { socket } of sockets)
    await socket.emitWithAck('request', { command: { do: 'goto', lift: 'A', floor: 2 } });
  expect(sockets.map(({ heard }) => heard[2].payload[1].endsWith('>'))).toEqual([true, false, false]);
});
