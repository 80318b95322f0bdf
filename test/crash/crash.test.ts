import { expect, test } from 'vitest';
import { crashRounds } from './rounds.mjs';

test('kill -9 under load loses no answered request, and a retry applies none twice', async () => {
  const tally = await crashRounds(2);
  expect(tally).toMatchObject({ lost: 0, appliedTwice: 0 });
  expect(tally.answered).toBeGreaterThan(200);
});

test('the same check finds the losses of a server that keeps nothing', async () => {
  expect((await crashRounds(1, () => ['--memory'])).lost).toBeGreaterThan(0);
});
