import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { cabinMachine } from '../../machines';
import { parseBuilding } from '../../machines/building/parseBuilding';
import { readRecording, writeRecording } from '../../machines/workbench/inspection/recording';
import { chartGraph } from '../../machines/workbench/graph';
import { parseRule, rulesOf } from '../../machines/workbench/rules';
import { proveOnlyThrough } from '../../machines/workbench/safety';
import { situationsOf } from '../../machines/workbench/situations';
import { playScenario } from '../../server/simulation/playScenario';
import { loadScenario } from '../../server/simulation/scenarioFile';
import { cases, expectFinite, expectReadOrRefused, mutateBytes, mutateValue } from './mutate';
import { BUILDING, STEPS } from './samples';

const sample = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

const damaged = (value, count, write = (random) => random.pick([stringify, JSON.stringify])) =>
  cases(count).map((random) =>
    random.chance(0.4)
      ? mutateBytes(random, write(random)(value))
      : write(random)(mutateValue(random, value)),
  );

function play(scenario) {
  let lines = 0;
  for (const line of playScenario(scenario)) {
    expectFinite(line);
    expect(++lines).toBeLessThan(10_000);
  }
}

test.each([
  ['building', 'tower.yaml', BUILDING, 250],
  ['Open-RMF map', 'clinic.building.yaml', parse(sample('../e2e/clinic.building.yaml')), 100],
])('a damaged %s is refused, or gives lifts that run', async (_, name, value, count) => {
  await expectReadOrRefused(damaged(value, count), (content) => {
    const { building } = parseBuilding(content, name);
    expectFinite(building);
    const steps = building.lifts.map(({ id, floors }) => ({
      at: 0,
      as: 'operator',
      command: { do: 'goto', lift: id, floor: floors.at(-1).floor },
    }));
    play({ building, steps });
  });
});

test('a damaged scenario is refused, or plays to its end', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-fuzz-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'tower.json'), JSON.stringify(BUILDING));
  const path = join(folder, 'scenario.yaml');
  const steps = STEPS.map((step, index) => ({ at: index * 700, ...step }));
  await expectReadOrRefused(
    damaged({ building: 'tower.json', until: 60_000, steps }, 150),
    async (content) => {
      writeFileSync(path, content);
      play((await loadScenario(path)).scenario);
    },
  );
});

test('a damaged recording is refused, or can be saved and opened again', async () => {
  const recording = JSON.parse(sample('../machines/inspection/version1.recording.json'));
  await expectReadOrRefused(
    damaged(recording, 400, () => JSON.stringify),
    (content) => {
      const saved = writeRecording(readRecording(content, 'run.json'));
      expect(() => readRecording(saved, 'again.json')).not.toThrow();
    },
  );
});

test('a damaged safety rule is refused, or gets a verdict', async () => {
  const graph = chartGraph(cabinMachine);
  const situations = situationsOf(graph);
  const words = [' or ', ' to ', ' on ', '"', ',', '#', '.', ' __proto__ ', ' or idle ', ' or cabin ', ' '];
  const rules = cases(500).map((random) => mutateBytes(random, rulesOf(cabinMachine)[0], words).toString());
  await expectReadOrRefused(rules, (rule) => {
    expect(proveOnlyThrough(graph, parseRule(graph, rule), situations)).toBeTypeOf('object');
  });
});
