import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { playScenario } from '../../../server/simulation/playScenario';
import { loadScenario } from '../../../server/simulation/scenarioFile';

async function load(fields) {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-riders-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const building = {
    lifts: [
      { id: 'A', bucket: 3, shaft: { base: [5, 0, -4], up: [3, 0, 4] }, floors: { count: 9, spacing: 5 } },
    ],
  };
  writeFileSync(
    join(folder, 'ride.json'),
    JSON.stringify({ building, riders: [{ id: 'r1', in: 'A' }], ...fields }),
  );
  return (await loadScenario(join(folder, 'ride.json'))).scenario;
}

test('a rider is sampled on the cabin floor through a 100 ms trip and a teleport, and changes no other line', async () => {
  const steps = [
    { at: 1000, do: 'goto', lift: 'A', floor: 8, travelMs: 100 },
    { at: 7000, do: 'teleport', lift: 'A', floor: 1 },
  ];
  const scenario = await load({ steps, until: 8000 });
  const trace = [...playScenario(scenario, 10)];
  const samples = trace.filter(({ rider }) => rider);
  expect(samples.map(({ t }) => t)).toEqual(Array.from({ length: 801 }, (_, index) => index * 10));
  expect(
    samples.filter(
      ({ on, position, cabinPosition }) => on !== 'A' || String(position) !== String(cabinPosition),
    ),
  ).toEqual([]);
  expect([samples[110].position, samples[700].position]).toEqual([
    [29, 0, 28],
    [8, 0, 0],
  ]);
  expect(trace.filter(({ rider }) => !rider)).toEqual([...playScenario(scenario)]);
});

test('with no end given, sampling stops when nothing is due', async () => {
  const scenario = await load({ steps: [{ at: 0, do: 'call', lift: 'A', floor: 0 }] });
  expect([...playScenario(scenario, 2000)].filter(({ rider }) => rider).map(({ t }) => t)).toEqual([
    0, 2000, 4000,
  ]);
});

test('a rider in a lift that does not exist is an error with its place', async () => {
  await expect(load({ riders: [{ id: 'r1', in: 'a' }] })).rejects.toThrow(
    /ride.json:1:\d+ +rider "r1": there is no lift "a"/,
  );
});
