import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { parseBuilding, resolveBuilding } from '../../../machines';
import { toBuildingFile } from '../../../machines/building/toBuildingFile';
import { writeYaml } from '../../../machines/building/reader/writeYaml';
import { History } from '../../../machines/workbench/inspection/history';
import { toScenario } from '../../../machines/workbench/inspection/scenario';
import { DEMO_BUILDING_PATH } from '../../../server/cli/demo';
import { loadBuilding } from '../../../server/store/inputFiles';
import { playScenario } from '../../../server/simulation/playScenario';
import { loadScenario } from '../../../server/simulation/scenarioFile';
import { clientFeed } from '../../../web/workbench/inspector/feed';
import { scenarioOf } from '../../../web/workbench/inspector/time/stretch';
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
  const history = new History();
  clientFeed(client, [subjects[0], { kind: 'charts', id: 'A' }]).subscribe((event) => history.add(event));
  const start = net.clock.now();
  net.clock.advance(0);
  for (const [command, waitMs] of [...plan, [null, 10_000], [null, 0]]) {
    if (command) net.command(command);
    await Promise.resolve();
    net.clock.advance(waitMs);
  }
  return { start, actors: [...seen.actors.values()], steps: seen.steps, tape: history.tape() };
}

test('any exported stretch replays to the recorded states at the recorded times', async () => {
  let [compared, beganInMidTrip] = [0, 0];
  const plans = fc.array(fc.tuple(commands, fc.integer({ min: 700, max: 3000 })), {
    minLength: 15,
    maxLength: 15,
  });
  await fc.assert(
    fc.asyncProperty(plans, fc.integer({ min: 1, max: 9000 }), async (plan, offset) => {
      const { start, actors, steps } = await recordRun(plan);
      const [from, to] = [start + offset + 0.3, start + offset + 12_000];
      const { scenario } = await load(toScenario(actors, steps, from, to));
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
      const { scenario } = await load(scenarioOf(tape, { from, to }));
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

test('a start that was edited out of shape is refused with its line', async () => {
  const { start, actors, steps } = await recordRun([[{ do: 'goto', lift: 'A', floor: 4 }, 100]]);
  const text = toScenario(actors, steps, start + 500, start + 9000);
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
