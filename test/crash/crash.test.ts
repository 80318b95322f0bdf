import { expect, test } from 'vitest';
import { crashRounds } from './rounds.mjs';

test('kill -9 under load loses no answered request, a retry applies none twice, and scripts keep time', async () => {
  const tally = await crashRounds(2);
  expect(tally).toMatchObject({ lost: 0, appliedTwice: 0, mistimed: 0 });
  expect(tally.answered).toBeGreaterThan(200);
});

test('the same check finds the losses of a server that keeps nothing', async () => {
  const tally = await crashRounds(1, () => ['--memory']);
  expect(tally.lost).toBeGreaterThan(0);
  expect(tally.mistimed).toBe(1);
});
