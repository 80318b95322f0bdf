import { describe, expect, onTestFinished } from 'vitest';
import { createServer } from '../../server';
import { VirtualClock } from '../support/virtualClock';
import { connect } from '../../web/client';
import { joinRide } from '../../web/riders';
import { randomFrom } from '../support/random';
import { importRelease, RELEASES, releaseTest } from '../support/release';

const TODAY = { createServer, connect, joinRide };
const FLOORS = { count: 10, spacing: 3.5 };
const BUILDING = {
  lifts: [
    { id: 'A', floors: FLOORS },
    { id: 'B', floors: FLOORS, bank: 'main', shaft: { base: [8, 0, 0] } },
  ],
  compartments: [{ id: 'van', position: [20, 0, 0] }],
};

const authenticate = ({ token }) =>
  ['player', 'operator'].includes(token) ? { id: token, role: token } : null;

describe.each(
  RELEASES.flatMap((commit) => [
    [commit, 'client'],
    [commit, 'server'],
  ]),
)('the %s %s, with the other end as it is today', (commit, released) => {
  const test = releaseTest(commit);

  async function start() {
    const release = await importRelease(commit);
    const [serving, joining] = released === 'server' ? [release, TODAY] : [TODAY, release];
    const clock = new VirtualClock(1_000_000);
    const server = await serving.createServer({
      building: BUILDING,
      port: 0,
      clock,
      authenticate,
      riders: true,
    });
    onTestFinished(() => server.close());
    async function join(token) {
      const client = await joining.connect(server.url, { token, clock });
      onTestFinished(() => client.close());
      return client;
    }
    return { server, clock, join, joinRide: joining.joinRide };
  }

  test('the client shows what the server has, through trips, hall calls, edits and a box', async () => {
    const { server, clock, join } = await start();
    const [client, scope] = [await join('operator'), server.scope('game')];
    const definition = { engineEntity: '0xAB', position: [30, 0, 0], floorCount: 3 };
    const states = new Set();
    for (const command of [
      { do: 'goto', lift: 'A', floor: 4 },
      { do: 'pause', lift: 'A' },
      { do: 'resume', lift: 'A' },
      { do: 'hall', bank: 'main', floor: 2, direction: 'up' },
      { do: 'toggle', compartment: 'van' },
      { do: 'load', lift: 'B', value: 3 },
      { do: 'adopt', definition },
      { do: 'retune', profile: 'default', values: { cruiseSpeed: 2 } },
      { do: 'goto', lift: 'A', floor: 0, travelMs: 2000 },
      { do: 'teleport', lift: 'B', floor: 9 },
      { do: 'lock', lift: 'B', value: true },
      { do: 'remove', lift: 'ab@0' },
    ]) {
      while (command.travelMs && scope.get('A').state !== 'idle') clock.advance(500);
      expect(await client.command(command), command.do).toMatchObject({ ok: true });
      for (let look = 0; look < 4; look++) {
        clock.advance(400);
        // The server sends its updates ahead of any answer.
        await client.subscribe({});
        for (const { id, revision, state, height, doorOpenness, hallCalls, flags } of scope.all()) {
          const expected = { revision, state, height, doorOpenness, hallCalls, flags };
          expect(client.lifts.get(id, clock.now())).toMatchObject(expected);
          states.add(state);
        }
        expect(client.compartments.get('van', clock.now())).toEqual(scope.compartments.get('van'));
      }
    }
    expect([...states].sort()).toEqual(['closing', 'idle', 'moving', 'open', 'opening', 'paused']);
    expect(client.lifts.all().map(({ id }) => id)).toEqual(['A', 'B']);
  });

  if (released === 'client')
    test('the client follows a lift that is diverted, stopped, held open and recalled', async () => {
      const { server, clock, join } = await start();
      const [client, scope] = [await join('operator'), server.scope('game')];
      for (const command of [
        { do: 'goto', floor: 9 },
        { do: 'stop' },
        { do: 'divert', floor: 1, travelMs: 900 },
        { do: 'holdDoors', value: true },
        { do: 'alarm', value: true, floor: 9 },
        { do: 'alarm', value: true, floor: 2 },
        { do: 'obstruct', value: true },
        { do: 'lockFloor', floor: 2, value: true },
      ]) {
        expect(await scope.command({ ...command, lift: 'A' }), command.do).toEqual({ ok: true });
        for (let look = 0; look < 8; look++) {
          clock.advance(400);
          await client.subscribe({});
          const { revision, state, height, speed, doorOpenness, requested, targetFloor } = scope.get('A');
          const expected = { revision, state, height, speed, doorOpenness, requested, targetFloor };
          expect(client.lifts.get('A', clock.now())).toMatchObject(expected);
        }
      }
      expect(client.lifts.get('A')).toMatchObject({ state: 'open', activeFloor: 2, doorOpenness: 1 });
      expect(await client.request('A', 4)).toMatchObject({ reason: 'locked' });
    });

  test('refusals, the console and the reports are understood', async () => {
    const { join } = await start();
    await expect(join('nobody')).rejects.toMatchObject({ reason: 'unauthorized' });
    const client = await join('operator');
    expect(await client.request('A', 99)).toMatchObject({ reason: 'unknown_floor' });
    expect(await client.exec('elevator.goto A 2')).toMatchObject({ ok: true, lines: ['Done.'] });
    expect((await client.exec('elevator.list')).table.rows).toHaveLength(2);
    expect((await client.audit()).entries.map(({ result }) => result)).toEqual(['ok', 'unknown_floor']);
    expect((await client.profiles()).profiles).toMatchObject([{ values: { cruiseSpeed: 4 } }]);
  });

  test('a rider runs, slides and jumps round a lift and through its doorway, with no correction', async () => {
    const { server, clock, join, joinRide } = await start();
    server.players.set('player', { position: [0, -3, 0] });
    const [client, operator] = [await join('player'), await join('operator')];
    for (const command of [
      { do: 'retune', profile: 'default', values: { doorDwellMs: 30_000 } },
      { do: 'call', lift: 'A', floor: 0 },
    ])
      expect(await operator.command(command)).toEqual({ ok: true });
    while (server.scope('game').get('A').state !== 'open') clock.advance(100);
    await client.exec('help');
    const ride = await joinRide(client);
    const [corrections, frames, { between, chance }] = [[], [], randomFrom(1)];
    ride.on('corrected', (metres) => corrections.push(metres));
    for (let turn = 0; turn < 40; turn++) {
      const {
        position: [x, y],
        lift,
      } = ride.update().me;
      const yaw = Math.atan2((lift ? -2 : -0.5) - y, -x) + between(-0.5, 0.5);
      const controls = { forward: 1, yaw, sprint: chance(0.5), jump: turn % 8 === 3, slide: turn % 8 === 7 };
      for (let step = 0; step < 15; step++) {
        clock.advance(1000 / 60);
        frames.push(ride.update(controls).me.lift);
        await client.exec('help');
      }
    }
    expect(corrections).toEqual([]);
    expect(frames.filter((lift, step) => step > 0 && lift !== frames[step - 1]).length).toBeGreaterThan(5);
  });

  test('a rider walks in a rising cabin, and its prediction needs no correction', async () => {
    const { server, clock, join, joinRide } = await start();
    server.players.set('player', { position: [0, 0, 0] });
    const client = await join('player');
    const ride = await joinRide(client);
    const corrections = [];
    ride.on('corrected', (metres) => corrections.push(metres));
    expect(await ride.press('A', 2, 'goto')).toEqual({ ok: true });
    let frame;
    for (let step = 0; step < 300; step++) {
      clock.advance(1000 / 60);
      frame = ride.update({ forward: step > 30 && step < 60 ? 1 : 0, yaw: Math.PI / 2 });
      await client.exec('help');
    }
    expect(frame.me).toMatchObject({ lift: 'A', position: [expect.closeTo(0), expect.anything(), 7] });
    expect(frame.me.position[1]).toBeGreaterThan(0.5);
    expect(server.players.get('player').position).toEqual(frame.me.position.map((x) => expect.closeTo(x, 3)));
    expect(corrections).toEqual([]);
  });

  if (released === 'client')
    test('a rider stays connected through the largest change of level, and ends up on top of it', async () => {
      const { server, clock, join, joinRide } = await start();
      server.players.set('player', { position: [30, -30, 0] });
      const client = await join('player');
      const ride = await joinRide(client);
      const states = [];
      client.on('connection', (state) => states.push(state));
      const block = (_, n) => ({ position: [30 + 3 * n, -30, 0], size: [2, 2, 2] });
      server.riders.setLevel({ blocks: Array.from({ length: 20_000 }, block) });
      let frame;
      for (let step = 0; step < 30; step++) {
        clock.advance(1000 / 60);
        frame = ride.update();
        await client.exec('help');
      }
      expect(states).toEqual([]);
      expect(frame.me.position[2]).toBeCloseTo(2, 0);
    });
});
