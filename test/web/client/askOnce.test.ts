import { expect, test } from 'vitest';
import { askOnce } from '../../../web/client/extension';
import { virtualNetwork } from '../../support/virtualNetwork';

test('a question ends as soon as its link is lost, and is answered only once', () => {
  const { clock, join } = virtualNetwork();
  const { client, cut, restore } = join({ delayMs: () => 50 });
  clock.advance(500);
  const answers = [];
  askOnce(client, ['traffic', { do: 'status' }], (answer) => answers.push(answer), 60_000);
  cut();
  expect(answers).toMatchObject([
    { reason: 'unavailable', message: expect.stringContaining('No answer came') },
  ]);
  restore();
  clock.advance(61_000);
  expect(answers).toHaveLength(1);
});
