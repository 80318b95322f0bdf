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

async function recordRun(plan) {
  const net = virtualNetwork(building);
  const { client } = net.join();
  net.clock.advance(0);
  const seen = record(clientFeed(client, subjects));
  const start = net.clock.now();
  net.clock.advance(0);
  for (const [command, waitMs] of [...plan, [null, 10_000], [null, 0]]) {
    if (command) net.command(command);
    await Promise.resolve();
    net.clock.advance(waitMs);
  }
  return { start, actors: [...seen.actors.values()], steps: seen.steps };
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
