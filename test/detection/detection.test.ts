import { expect, test } from 'vitest';
import { measure, STRONGEST } from './measure';

test('complete coverage with walks catches the faults in a safe that transition coverage misses', async () => {
  const { faults, results } = await measure('safe');
  expect(faults).toBeGreaterThan(100);
  expect(results['`--cover transitions`'].missed.length).toBeGreaterThan(10);
  expect(results[STRONGEST].missed).toEqual([]);
});
