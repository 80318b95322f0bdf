import { describe, expect, onTestFinished, test } from 'vitest';
import { distance } from '../../../machines/math';
import { Crowd } from '../../../server/engine/world/riders/crowd';
import { connect } from '../../../web/client';
import { joinRide } from '../../../web/riders';
import { NewsReader } from '../../../web/riders/newsReader';
import { LINKS } from '../../support/links';
import { randomFrom } from '../../support/random';
import { redisTest } from '../../support/redis';
import { rideScene } from '../../support/rideScene';
import { startServer, TOWER } from '../../support/server';
import { VirtualClock } from '../../support/virtualClock';
import { spreadOver, startNodes } from '../cluster/nodes';

const authenticate = ({ token }) => ({ id: token, role: 'player' });
const isPacked = (payload) => typeof payload === 'string' || Array.isArray(payload);
const near = (position) => position.map((metres) => expect.closeTo(metres, 2.9));

function newsTo(client) {
  const heard = [];
  client.extension.onRiders((payload) => heard.push(payload));
  return heard;
}

describe.each(Object.keys(LINKS))('over %s', (name) => {
  test('news is packed, a runner is never corrected, and a watcher sees it come, run and go', async () => {
    const clock = new VirtualClock(1_000_000);
    const { host, target } = await LINKS[name]({ building: TOWER, authenticate, clock, riders: true });
    onTestFinished(() => host.close());
    async function ride(token, position) {
      host.players.set(token, { position });
      const client = await connect(target, { token, clock });
      onTestFinished(() => client.close());
      return { client, heard: newsTo(client), ride: await joinRide(client) };
    }
    const [watcher, runner] = [await ride('watcher', [0, -10, 0]), await ride('runner', [5.0004, -20, 0])];
    const corrections = [];
    runner.ride.on('corrected', (metres) => corrections.push(metres));
    async function play(steps, controls) {
      for (let step = 0; step < steps; step++) {
        for (const { client } of [runner, watcher]) await client.exec('help');
        clock.advance(1000 / 60);
        runner.ride.update(controls?.(step));
        watcher.ride.update();
      }
      return watcher.ride.update().others;
    }
    await play(45, (step) => ({ forward: 1, yaw: step / 17, sprint: true, jump: step === 10 }));
    expect(await play(45)).toMatchObject([
      { id: 'runner', position: near(host.riders.get('runner').position) },
    ]);
    expect(corrections).toEqual([]);
    host.riders.teleport('runner', [500, 0, 0]);
    expect(await play(9)).toEqual([]);
    host.riders.teleport('runner', [9, -9, 0]);
    expect(await play(9)).toMatchObject([{ position: [9, -9, 0] }]);
    expect(new Set(watcher.heard.map(isPacked))).toEqual(new Set([true]));
  });
});

test('a plain client gets whole JSON until it asks, and again after each join', async () => {
  const { plainSocket, clock } = await startServer({ riders: true, authenticate });
  const { socket, heard } = await plainSocket({ token: 'pat' });
  const forms = [];
  for (const request of [{ do: 'join', key: '' }, { do: 'pack' }, { do: 'join', key: '' }]) {
    expect(await socket.emitWithAck('ride', request)).toMatchObject({ ok: true });
    clock.advance(60);
    await socket.emitWithAck('clock', null);
    forms.push(isPacked(heard.findLast(({ name }) => name === 'riders').payload));
  }
  expect(forms).toEqual([false, true, false]);
});

redisTest('packed news passes through a node that does not own the bucket', async () => {
  const { nodes, soon } = await startNodes(2, { riders: true });
  await spreadOver(nodes);
  for (const id of ['pat', 'sam']) nodes[0].server.players.set(id, { position: [0, -9, 0], bucket: 3 });
  const { socket } = await nodes[0].plainSocket({ token: 'player:pat' });
  const [reader, read] = [new NewsReader(() => read.push('damaged')), []];
  socket.on('riders', (payload) => isPacked(payload) && read.push(reader.read(payload)));
  for (const request of [{ do: 'join', key: '' }, { do: 'pack' }])
    expect(await socket.emitWithAck('ride', request)).toMatchObject({ ok: true });
  await joinRide(await nodes[1].join('player:sam'));
  for (const x of [7, 8]) {
    nodes[1].server.riders.teleport('sam', [x, -9, 0]);
    await soon(() => read.at(-1)?.others).toMatchObject([{ id: 'sam', stance: { position: [x, -9, 0] } }]);
  }
  expect(read).not.toContain('damaged');
});

describe('a watcher ends up right, and on packed news,', () => {
  const linkOf = (scene, { rider }) => [...scene.rides.riderOf].find(([, held]) => held === rider)[0];

  function tamper(link, change) {
    const { send } = link;
    link.send = (name, payload) =>
      name !== 'riders' ? send(name, payload) : change(payload, (one) => send(name, one));
    return () => (link.send = send);
  }

  test.each([
    ['a reconnect', (_, watcher) => (watcher.cut(), watcher.restore)],
    ['a spell of congestion', (link) => ((link.congested = true), () => (link.congested = false))],
    ['lost updates', (link) => tamper(link, () => {})],
    ['damaged updates', (link) => tamper(link, (payload, send) => send([payload].flat()[0].slice(1)))],
    [
      'a change of level',
      (_, __, scene) => (scene.riders.settings.levels.set(0, { ground: 0, blocks: [] }), () => {}),
    ],
  ])('after %s', async (_, upset) => {
    const scene = rideScene({ roundTripMs: 100 });
    const [watcher, runner] = [
      await scene.addPlayer('w', [0, -10, 0]),
      await scene.addPlayer('r', [5, -20, 0]),
    ];
    const heard = newsTo(watcher.client);
    runner.controls = { forward: 1, yaw: -1 };
    scene.run(500);
    const mend = upset(linkOf(scene, watcher), watcher, scene);
    scene.run(1500);
    mend();
    scene.run(500);
    runner.controls = {};
    scene.run(2000);
    expect(watcher.frame.others).toMatchObject([{ position: near(runner.rider.position) }]);
    expect(isPacked(heard.at(-1))).toBe(true);
  });
});

test('in a crowd a client sends three inputs a message, and is still stepped evenly and never corrected', async () => {
  const scene = rideScene({ roundTripMs: 100 });
  const player = await scene.addPlayer('p', [0, -30, 0]);
  const { inputs } = player.rider;
  const [add, sizes, steps] = [inputs.add.bind(inputs), new Set(), new Set()];
  inputs.add = (some) => (sizes.add(some.length), add(some));
  player.controls = { forward: 1 };
  scene.run(500);
  expect(sizes).toContain(1);
  for (let n = 0; n < 100; n++) scene.riders.join(`idle${n}`, scene.clock.now());
  scene.run(3000);
  sizes.clear();
  const tick = scene.riders.tick.bind(scene.riders);
  scene.riders.tick = (...times) => {
    const before = player.rider.stepsRun;
    tick(...times);
    steps.add(player.rider.stepsRun - before);
  };
  scene.run(2000);
  expect([Math.min(...sizes), [...steps], player.corrections]).toEqual([3, [1], []]);
});

test.each([1, 2, 3])('seed %i: each sees the nearest 32 within 120 m, however the crowd moves', (seed) => {
  const { between, below, pick } = randomFrom(seed);
  const all = Array.from({ length: 80 }, (_, id) => ({ id, furthestSeen: Infinity }));
  for (let turn = 0; turn < 12; turn++) {
    const metres = pick([0, 3, 50, 200]);
    for (const rider of all) rider.position = [between(-metres, metres), between(-metres, metres), below(2)];
    const present = all.slice(below(60));
    const crowd = new Crowd(present);
    for (const rider of present) {
      const away = (other) => distance(other.position, rider.position);
      const nearest = present
        .filter((other) => other !== rider && away(other) <= 120)
        .sort((a, b) => away(a) - away(b))
        .slice(0, 32);
      expect([...crowd.seenBy(rider)].map((index) => present[index].id)).toEqual(nearest.map(({ id }) => id));
    }
  }
});

test("a rider's player is always where it is, and its last small move is announced too", async () => {
  const scene = rideScene();
  const player = await scene.addPlayer('p', [0, -30, 0]);
  const { players } = scene.world;
  const announced = [];
  players.events.on('changed', () => announced.push(players.get('p').position));
  player.controls = { forward: 1 };
  scene.run(1100, () => expect(players.get('p').position).toEqual(player.rider.position));
  player.controls = {};
  scene.run(2000);
  expect(announced.length).toBeLessThan(8);
  expect(announced.at(-1)).toEqual(player.rider.position);
});

test('a message is held to the size limit in bytes, however few inputs it has', async () => {
  const limits = { maxMessageBytes: 3000 };
  const { plainSocket } = await startServer({ riders: true, authenticate, limits });
  const { socket } = await plainSocket({ token: 'pat' });
  expect(await socket.emitWithAck('ride', { do: 'inputs', inputs: ['€'.repeat(1000)] })).toMatchObject({
    reason: 'invalid',
    message: 'The message is over the limit of 3000 bytes.',
  });
});
