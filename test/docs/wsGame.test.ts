import { expect, test } from 'vitest';
import { runExample } from '../support/example';

test('the ws game serves itself and a lift on one port, and exits', async () => {
  expect(await runExample('wsGame.mjs')).toBe(
    'Welcome to the game, p1.\n{ ok: true }\nThe lift came to floor 1.\n',
  );
});
