import { describe, expect, onTestFinished, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { MILESTONES } from '../../../machines/protocol/milestones';
import { createEngine } from '../../../server/engine';
import { playScenario } from '../../../server/simulation/playScenario';
import { connect } from '../../../web/client';
import { folderWith } from '../../support/files';
import { redisTest } from '../../support/redis';
import { startServer, TOKEN, TOWER } from '../../support/server';
import { VirtualClock } from '../../support/virtualClock';
import { startNodes } from '../cluster/nodes';

const BANK = { lifts: [{ ...TOWER.lifts[0], bank: 'main' }] };

async function startEngine(options = {}) {
  const clock = new VirtualClock(1_000_000);
  const engine = await createEngine({ building: TOWER, clock, ...options });
  onTestFinished(() => engine.close());
  return { engine, clock, scope: engine.scope('game') };
}

/** A command's fields, its console line, the scope's call, and what the lift then shows. */
const SCRIPT = [
  [{ do: 'divert', floor: 9 }, 'divert A 9', (s) => s.divert('A', 9), { targetFloor: 9 }],
  [{ do: 'stop' }, 'stop A', (s) => s.stopLift('A'), { state: 'paused' }],
  [{ do: 'divert', floor: 0 }, 'divert A 0', (s) => s.divert('A', 0), { activeFloor: 0, requested: [9] }],
  [{ do: 'clear' }, 'clear A', (s) => s.clear('A'), { requested: [] }],
  [{ do: 'closeDoors' }, 'closeDoors A', (s) => s.closeDoors('A'), { state: 'idle' }],
  [{ do: 'holdDoors', value: true }, 'holdDoors A on', (s) => s.holdDoors('A', true), { doorsHeld: true }],
  [{ do: 'obstruct', value: true }, 'obstruct A on', (s) => s.obstruct('A', true), { obstructed: true }],
  [
    { do: 'lockFloor', floor: 2, value: true },
    'lockFloor A 2 on',
    (s) => s.lockFloor('A', 2, true),
    { lockedFloors: [2] },
  ],
  [
    { do: 'service', value: 'independent' },
    'service A independent',
    (s) => s.setService('A', 'independent'),
    { service: 'independent' },
  ],
  [{ do: 'reserve', holder: 'game' }, 'reserve A game', (s) => s.reserve('A'), { holder: 'game' }],
  [{ do: 'release', holder: 'game' }, 'release A game', (s) => s.release('A'), { service: 'normal' }],
  [
    { do: 'alarm', value: true },
    'alarm A on',
    (s) => s.alarm('A', true),
    { service: 'fire_recall', doorsHeld: false },
  ],
];

test.each([
  [
    'routes',
    true,
    async ({ api }, [{ do: verb, ...body }]) => (await api(`/api/lifts/A/${verb}`, { body })).body,
  ],
  ['the console', true, ({ client }, [, line]) => client.exec(`elevator.${line}`)],
  ['a client', true, ({ client }, [command]) => client.command({ ...command, lift: 'A' })],
  ['a scope', false, ({ server }, [, , call]) => call(server.scope('game'))],
])('commands given through %s work, and outlive a restart on SQLite', async (_, isAudited, give) => {
  const options = { building: BANK, data: folderWith({})() };
  const site = await startServer(options);
  const client = await site.join(TOKEN);
  for (const step of SCRIPT) {
    expect(await give({ ...site, client }, step), step[1]).toMatchObject({ ok: true });
    site.clock.advance(step[0].floor === 0 ? 7000 : step[0].do === 'clear' ? 0 : 2500);
    expect(site.server.scope('game').get('A'), step[1]).toMatchObject(step[3]);
  }
  const before = site.server.scope('game').get('A');
  client.close();
  await site.server.close();
  const { server, api } = await startServer({ ...options, clock: site.clock });
  expect(server.scope('game').get('A')).toEqual(before);
  const audited = (await api('/api/audit')).body.entries.map(({ what }) => what.do).reverse();
  expect(audited).toEqual(isAudited ? SCRIPT.map(([command]) => command.do) : []);
});

test.each([
  ['brake', (scope) => scope.divert('A', 0, { travelMs: 900 }), { state: 'idle', activeFloor: 9 }],
  ['stop', (scope) => scope.stopLift('A'), { state: 'paused', height: expect.closeTo(13.1875) }],
  ['lease', (scope) => scope.reserve('A', { leaseMs: 15_000 }), { state: 'idle', service: 'normal' }],
  ['recall', (scope) => scope.alarm('A', true), { state: 'open', activeFloor: 0, service: 'fire_recall' }],
])('a save in mid-%s goes on as the game that made it', async (_, give, ending) => {
  const first = await startEngine();
  await first.scope.goTo('A', 9);
  first.clock.advance(3000);
  expect(await give(first.scope)).toEqual({ ok: true });
  first.clock.advance(500);
  const second = await startEngine({ saved: JSON.parse(JSON.stringify(first.engine.save())) });
  for (let step = 0; step < 60; step++) {
    expect(second.scope.get('A')).toEqual(first.scope.get('A'));
    for (const { clock } of [first, second]) clock.advance(500);
  }
  expect(second.scope.get('A')).toMatchObject(ending);
});

test.each([
  ['divert', ['A', 5, 900], 'travelMs'],
  ['reserve', ['A', 'game'], 'holder'],
  ['alarm', ['A', true, 3], 'floor'],
])('%s refuses a bare value in place of its options', async (method, given, key) => {
  const { scope } = await startEngine();
  const before = scope.get('A');
  expect(await scope[method](...given)).toEqual({
    ok: false,
    reason: 'invalid',
    message: expect.stringContaining(`an object, such as { ${key}`),
  });
  expect(scope.get('A')).toEqual(before);
});

redisTest('a recall and a lease go on when another node takes over', async () => {
  const { nodes, clock } = await startNodes();
  const scope = nodes[0].server.scope('game');
  await scope.goTo('D', 9);
  clock.advance(3000);
  expect(await scope.alarm('D', true)).toEqual({ ok: true });
  expect(await scope.reserve('C', { leaseMs: 6000 })).toEqual({ ok: true });
  clock.advance(500);
  await nodes[1].server.close();
  const read = async (id) => (await nodes[0].api(`/api/lifts/${id}`)).body;
  await expect.poll(() => read('D'), { timeout: 10_000 }).toMatchObject({ service: 'fire_recall' });
  expect(await scope.goTo('D', 4)).toMatchObject({ reason: 'locked' });
  clock.advance(5499);
  expect((await read('C')).holder).toBe('game');
  clock.advance(1);
  expect((await read('C')).holder).toBeNull();
  clock.advance(876);
  expect(await read('D')).toMatchObject({ state: 'opening', activeFloor: 0, requested: [] });
});

test("a scenario's trace has each change of service", () => {
  const steps = [
    { at: 0, as: 'operator', command: { do: 'reserve', lift: 'A', holder: 'npc', leaseMs: 2000 } },
    { at: 3000, as: 'operator', command: { do: 'alarm', lift: 'A', value: true } },
  ];
  const trace = [...playScenario({ building: resolveBuilding(TOWER).building, steps, until: null })];
  expect(trace.filter((line) => 'service' in line)).toEqual([
    { t: 0, lift: 'A', service: 'reserved' },
    { t: 2000, lift: 'A', service: 'normal' },
    { t: 3000, lift: 'A', service: 'fire_recall' },
  ]);
});

test.each([Infinity, 500])("a scenario's riders overload their cabin, sampled every %d ms", (sampleMs) => {
  const file = {
    profiles: { default: { holdOnOverload: true } },
    lifts: [{ ...TOWER.lifts[0], capacity: 1 }],
  };
  const scenario = {
    building: resolveBuilding(file).building,
    riders: ['p', 'q'].map((id) => ({ id, in: 'A' })),
    steps: [{ at: 0, as: 'operator', command: { do: 'goto', lift: 'A', floor: 3 } }],
    until: 9000,
  };
  const states = [...playScenario(scenario, sampleMs)].flatMap(({ state }) => state ?? []);
  expect(states).toEqual(['opening', 'open']);
});

describe('the milestones of a trip that turns round come once each, in order', () => {
  const TRIP = ['departed 0', 'arrived 1', 'doorsOpened 1', 'doorsShut 1'];
  const EXPECTED = [...TRIP, 'departed 1', 'arrived 9', 'doorsOpened 9', 'doorsShut 9'];

  async function expectMilestones({ host, client, clock }, lift) {
    const heard = [host, client].map((source) => {
      const lines = [];
      for (const name of MILESTONES)
        source.on(name, ({ activeFloor }) => lines.push(`${name} ${activeFloor}`));
      return lines;
    });
    await client.command({ do: 'goto', lift, floor: 9 });
    for (let ms = 0; ms < 30_000; ms += 500) {
      if (ms === 3000) await client.command({ do: 'divert', lift, floor: 1 });
      clock.advance(500);
      // The server sends its updates ahead of any answer.
      await client.command({ do: 'cancel', lift, floor: 5 });
    }
    await expect.poll(() => (clock.advance(50), heard)).toEqual([EXPECTED, EXPECTED]);
  }

  test('from an engine and its client', async () => {
    const { engine, clock } = await startEngine();
    const client = await connect(() => engine.open(), { clock });
    onTestFinished(() => client.close());
    await expectMilestones({ host: engine, client, clock }, 'A');
  });

  test('from a server and its client', async () => {
    const { server, join, clock } = await startServer({ data: folderWith({})() });
    await expectMilestones({ host: server, client: await join(TOKEN), clock }, 'A');
  });

  redisTest('from a node that does not own the lift, and its client', async () => {
    const { nodes, clock } = await startNodes();
    await expectMilestones({ host: nodes[0].server, client: await nodes[0].join(TOKEN), clock }, 'D');
  });
});
