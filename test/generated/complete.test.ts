// The complete suites that are too long to freeze, on the engine and clients within this process.
import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { cabinMachine } from '../../machines';
import { serviceMachine } from '../../machines/service/service';
import { pathPlayer } from '../../machines/workbench/testgen/pathPlayer';
import { generateTests } from '../../machines/workbench/testgen/suite';
import { createEngine } from '../../server/engine';
import cabin from './cabin.model';
import service from './service.model';

const { SHARE, SEED = 1 } = process.env;

describe.for([
  { name: 'cabin', machine: cabinMachine, model: cabin, share: 1 / 16 },
  { name: 'service', machine: serviceMachine, model: service, share: 1 / 4 },
])('the complete suite of the $name', ({ machine, model, share }) => {
  const { tests, cases, limitHit } = generateTests(machine, { model, cover: 'complete', limit: 1_000_000 });
  const adapter = { ...model.adapter, start: () => model.adapter.start(createEngine) };
  const play = pathPlayer({ machine, model: { ...model, adapter }, expect });
  const random = randomLcg(Number(SEED));
  const played = tests.filter(() => random() < Number(SHARE ?? share));

  test('has every case', () => {
    expect({ limitHit, covered: cases.covered }).toEqual({ limitHit: false, covered: cases.total });
    expect(played.length).toBeGreaterThan(0);
  });

  for (const { name, steps } of played) test(name, () => play(steps));
});
