import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExample } from '../support/example';

test('the scored round is short, sees hits from both kinds of weapon, and ends with a winner', async () => {
  const source = readFileSync('docs/examples/scoredRound.mjs', 'utf8');
  expect(source.split('\n').length).toBeLessThan(100);
  const output = await runExample('scoredRound.mjs');
  expect(output).toContain('red hits blue for 20 with the rifle.');
  expect(output).toContain('blue hits red for 60 with the cannon.');
  expect(output).toMatch(/red 2, blue [01]\.\n(.*\n)*red wins|red [01], blue 2\.\n(.*\n)*blue wins/);
}, 30_000);
