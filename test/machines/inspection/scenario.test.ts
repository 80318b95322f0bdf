import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { parseBuilding, resolveBuilding } from '../../../machines';
import { toBuildingFile } from '../../../machines/building/toBuildingFile';
import { writeYaml } from '../../../machines/building/reader/writeYaml';
import { toScenario } from '../../../machines/workbench/inspection/scenario';
import { DEMO_BUILDING_PATH } from '../../../server/cli/demo';
import { loadBuilding } from '../../../server/store/inputFiles';
import { playScenario } from '../../../server/simulation/playScenario';
import { loadScenario } from '../../../server/simulation/scenarioFile';
import { clientFeed } from '../../../web/workbench/inspector/feed';
import { staysOf } from '../../../web/workbench/inspector/panes/stays';
import { record } from '../../support/feed';
import { virtualNetwork } from '../../support/virtualNetwork';

const folder = mkdtempSync(join(tmpdir(), 'hoistway-stretch-'));
afterAll(() => rmSync(folder, { recursive: true }));

function load(text) {
  writeFileSync(join(folder, 'stretch.yaml'), text);
  return loadScenario(join(folder, 'stretch.yaml'));
}

const building = {
  lifts: [{ id: 'A', floors: { count: 5 } }],
  compartments: [{ id: 'box', lift: 'A' }, { id: 'van' }],
};
const subjects = [
  { kind: 'lift', id: 'A' },
  { kind: 'compartment', id: 'box' },
  { kind: 'compartment', id: 'van' },
];

const floor = fc.integer({ min: 0, max: 4 });
const commands = fc.oneof(
  { weight: 5, arbitrary: floor.map((to) => ({ do: 'goto', lift: 'A', floor: to })) },
  floor.map((to) => ({ do: 'goto', lift: 'A', floor: to, travelMs: 2000 })),
  fc.record({ do: fc.constantFrom('cancel', 'teleport'), lift: fc.constant('A'), floor }),
  fc.record({ do: fc.constantFrom('pause', 'resume', 'resume'), lift: fc.constant('A') }),
  fc.record({ do: fc.constant('toggle'), compartment: fc.constantFrom('box', 'van', 'van') }),
  fc.constantFrom(0, 3).map((value) => ({ do: 'speed', compartment: 'van', value })),
  fc.constantFrom(2, 6).map((cruiseSpeed) => ({ do: 'retune', profile: 'default', values: { cruiseSpeed } })),
  fc
    .constantFrom(2, 5)
    .map((spacing) => ({ do: 'define', definition: { id: 'A', floors: { count: 5, spacing } } })),
);

const holder = fc.constantFrom('007', 'true', 'null', 'a: #b');
const directions = fc
  .oneof(
    { weight: 4, arbitrary: fc.record({ do: fc.constantFrom('goto', 'goto', 'divert'), floor }) },
    fc.record({ do: fc.constantFrom('stop', 'resume', 'clear', 'closeDoors') }),
    {
      weight: 2,
      arbitrary: fc.record({ do: fc.constantFrom('holdDoors', 'obstruct', 'obstruct'), value: fc.boolean() }),
    },
    fc.record({ do: fc.constant('alarm'), value: fc.constantFrom(true, false, false), floor }),
    fc.record({
      do: fc.constant('service'),
      value: fc.constantFrom('normal', 'normal', 'independent', 'firefighter', 'out_of_service'),
    }),
    {
      weight: 2,
      arbitrary: fc.record(
        { do: fc.constant('reserve'), holder, leaseMs: fc.constant(7000) },
        { requiredKeys: ['do', 'holder'] },
      ),
    },
    fc.record({ do: fc.constant('release'), holder }),
  )
  .map((command) => ({ ...command, lift: 'A' }));

async function recordRun(plan, given = building) {
  const net = virtualNetwork(given);
  const { client } = net.join();
  net.clock.advance(0);
  const seen = record(clientFeed(client, [...subjects, { kind: 'charts', id: 'A' }]));
  const start = net.clock.now();
  net.clock.advance(0);
  for (const [command, waitMs] of [...plan, [null, 10_000], [null, 0]]) {
    if (command) net.command(command);
    await Promise.resolve();
    net.clock.advance(waitMs);
  }
  return { start, steps: seen.steps, tape: seen.history.tape() };
}

test('any exported stretch replays to the recorded states at the recorded times', async () => {
  let [compared, beganInMidTrip] = [0, 0];
  const plans = fc.array(fc.tuple(commands, fc.integer({ min: 700, max: 3000 })), {
    minLength: 15,
    maxLength: 15,
  });
  await fc.assert(
    fc.asyncProperty(plans, fc.integer({ min: 1, max: 9000 }), async (plan, offset) => {
      const { start, tape, steps } = await recordRun(plan);
      const [from, to] = [start + offset + 0.3, start + offset + 12_000];
      const { scenario } = await load(toScenario(tape, { from, to }).yaml);
      const trace = [...playScenario(scenario)];
      beganInMidTrip += Number(scenario.start.lifts.get('A').leg !== null);
      for (const { kind, id } of subjects) {
        const own = steps.filter(({ actor }) => actor === `${kind}:${id}`);
        const changes = (states, before) =>
          states.filter(({ state }, index) => state !== (states[index - 1]?.state ?? before));
        const before = own.findLast(({ at }) => at <= from).record.state;
        const recorded = own
          .filter(({ at }) => at > from && at <= to)
          .map(({ at, record }) => ({ t: expect.closeTo(at - from, 3), state: record.state }));
        expect(
          changes(
            trace.filter((line) => line[kind] === id),
            before,
          ),
        ).toMatchObject(changes(recorded, before));
        compared += recorded.length;
      }
    }),
    { numRuns: 25 },
  );
  expect(compared).toBeGreaterThan(150);
  expect(beganInMidTrip).toBeGreaterThan(3);
});

test('a stretch of directed and supervised running replays from any instant', async () => {
  const nudged = { ...building, profiles: { default: { doorNudgeMs: 3000 } } };
  const began = { reserved: 0, obstructed: 0 };
  const plans = fc.array(fc.tuple(directions, fc.integer({ min: 700, max: 3000 })), {
    minLength: 20,
    maxLength: 20,
  });
  const changes = (lines, key) =>
    lines
      .filter((line, index) => index > 0 && line[key] !== lines[index - 1][key])
      .map((line) => [line.t.toFixed(2), line[key]]);
  await fc.assert(
    fc.asyncProperty(plans, fc.integer({ min: 3000, max: 20_000 }), async (plan, offset) => {
      const { start, steps, tape } = await recordRun(plan, nudged);
      const [from, to] = [start + offset + 0.3, start + offset + 20_000];
      const { scenario } = await load(toScenario(tape, { from, to }).yaml);
      const own = steps
        .filter(({ actor }) => actor === 'lift:A')
        .map(({ at, record }) => ({ t: at - from, service: 'normal', ...record }));
      const first = own.findLast(({ t }) => t <= 0);
      const until = Math.min(to, start + plan.reduce((sum, [, waitMs]) => sum + waitMs, 10_000)) - from;
      const within = ({ t }) => t >= 0 && t < until;
      const trace = [...playScenario(scenario)].filter(within);
      for (const key of ['state', 'service'])
        expect(changes([first, ...trace.filter((line) => key in line)], key)).toEqual(
          changes([first, ...own.filter(within)], key),
        );
      const read = scenario.start.lifts.get('A');
      expect(read.holder).toBe(first.holder);
      expect(read.obstructedAt).toBe(first.obstructedAt && first.obstructedAt - from);
      began.reserved += Number(first.service === 'reserved');
      began.obstructed += Number(!!first.obstructedAt);
    }),
    { numRuns: 40, seed: 15 },
  );
  expect(began.reserved).toBeGreaterThan(3);
  expect(began.obstructed).toBeGreaterThan(0);
});

test('edits become steps: a moved floor, a retuned profile, and a lift and a box that come and go', async () => {
  const net = virtualNetwork({ profiles: { default: { doorNudgeMs: 3000 } }, lifts: building.lifts });
  const { client } = net.join();
  net.clock.advance(0);
  const seen = record(clientFeed(client, [...subjects, { kind: 'lift', id: '007' }]));
  const from = net.clock.now();
  for (const command of [
    { do: 'goto', lift: 'A', floor: 1 },
    { do: 'define', definition: { id: 'A', floors: { count: 5, spacing: 9 } } },
    { do: 'retune', profile: 'default', values: { cruiseSpeed: 7, doorNudgeMs: null } },
    { do: 'goto', lift: 'A', floor: 4 },
    { do: 'retune', profile: 'slow', values: { cruiseSpeed: 0.5 } },
    { do: 'define', definition: { id: '007', profile: 'slow', floors: { count: 2 } } },
    { do: 'adoptCompartment', definition: { id: 'box', lift: '007', boxSpeed: 2 } },
    { do: 'goto', lift: '007', floor: 1 },
    { do: 'toggle', compartment: 'box' },
    { do: 'remove', lift: '007' },
    null,
  ]) {
    await Promise.resolve();
    net.clock.advance(20_000);
    if (command) net.command(command);
  }
  const { yaml, caveats } = toScenario(seen.history.tape(), { from, to: net.clock.now() });
  const { scenario } = await load(yaml);
  const trace = [...playScenario(scenario)];
  expect(caveats).toEqual([]);
  expect(trace.filter((line) => line.refused)).toEqual([]);
  expect(scenario.steps.map(({ command }) => command.do).join(' ')).toBe(
    'goto define retune goto retune define adoptCompartment goto toggle removeCompartment remove',
  );
  const arrivals = seen.steps.filter(({ event }) => ['ARRIVED', 'DOOR_OPENED'].includes(event?.type));
  expect(arrivals).toHaveLength(4);
  expect(trace.filter((line) => line.state === (line.lift ? 'opening' : 'open')).map(({ t }) => t)).toEqual(
    arrivals.map(({ at }) => expect.closeTo(at - from, 3)),
  );
});

test("a set of changes that moves a bank's floors together is replayed, and the bank goes on as one", async () => {
  const cars = (spacing) => ['A', 'B'].map((id) => ({ id, bank: 'b', floors: { count: 3, spacing } }));
  const net = virtualNetwork({ lifts: cars(3) });
  const { client } = net.join();
  net.clock.advance(0);
  const seen = record(
    clientFeed(
      client,
      cars(3).map(({ id }) => ({ kind: 'lift', id })),
    ),
  );
  const from = net.clock.now();
  for (const command of [
    { do: 'apply', changes: cars(5).map((after) => ({ kind: 'lift', id: after.id, after })) },
    ...[1, 2].map((floor) => ({ do: 'hall', bank: 'b', floor, direction: 'down' })),
    ...Array(30).fill(null),
  ]) {
    await Promise.resolve();
    net.clock.advance(1000);
    if (command) net.command(command);
  }
  const { yaml, caveats } = toScenario(seen.history.tape(), { from, to: net.clock.now() });
  const trace = [...playScenario((await load(yaml)).scenario)];
  expect([...caveats, ...trace.filter((line) => line.refused)]).toEqual([]);
  const stops = trace.filter(({ state }) => state === 'open');
  expect(stops.map(({ height }) => height).sort((a, b) => a - b)).toEqual([5, 10]);
  expect(stops.map(({ t, lift }) => [t, `lift:${lift}`])).toEqual(
    seen.steps
      .filter(({ event }) => event?.type === 'DOORS_OPENED')
      .map(({ at, actor }) => [expect.closeTo(at - from, 3), actor]),
  );
});

test('steps that a feed skipped are a gap: the timeline draws it and the export names it', async () => {
  const { start, tape } = await recordRun([[{ do: 'goto', lift: 'A', floor: 4 }, 30_000]]);
  const own = tape.entries.filter(({ actor }) => actor.id === 'lift:A');
  const [first, last] = [own[0], own.at(-1)];
  const entries = [first, { ...last, step: { ...last.step, event: null } }];
  const to = start + 30_000;
  expect(staysOf(entries, start, to, 1).map(({ state }) => state)).toEqual(['not recorded', 'idle']);
  expect(toScenario({ ...tape, entries }, { from: start, to })).toMatchObject({
    stepCount: 0,
    caveats: [expect.stringContaining('Lift "A": it was not recorded from 0.0 s to ')],
  });
  expect(toScenario({ ...tape, entries }, { from: last.time, to }).caveats).toEqual([]);
});

test('a hold that no recorded box explains is named', async () => {
  const { start, tape } = await recordRun([[{ do: 'toggle', compartment: 'box' }, 100]]);
  const stretch = { from: start, to: start + 5000 };
  const entries = tape.entries.filter(({ actor }) => actor.id === 'lift:A');
  expect(toScenario(tape, stretch).caveats).toEqual([]);
  expect(toScenario({ ...tape, entries }, stretch).caveats).toEqual([
    expect.stringContaining('it was held at 0.0 s'),
  ]);
});

test('a start that was edited out of shape is refused with its line', async () => {
  const { start, tape } = await recordRun([[{ do: 'goto', lift: 'A', floor: 4 }, 100]]);
  const text = toScenario(tape, { from: start + 500, to: start + 9000 }).yaml;
  await expect(load(text.replace('target: 4', 'target: 44'))).rejects.toThrow(
    /stretch.yaml:\d+.*does not fit the floors/,
  );
  await expect(load(text.replace('state: moving', 'state: open'))).rejects.toThrow(
    'does not go with its state',
  );
});

test('a building that is written out reads back the same', async () => {
  const odd = resolveBuilding({
    lifts: [{ id: '007', floors: [{ floor: 2, name: 'a: #b', height: 1.1, align: 0.02 }] }],
  });
  for (const { building } of [await loadBuilding(DEMO_BUILDING_PATH), odd]) {
    expect(parseBuilding(writeYaml(toBuildingFile(building)), 'again.yaml').building).toEqual(building);
  }
});
