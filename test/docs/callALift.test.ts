import { expect, test } from 'vitest';
import { runExample } from '../support/example';

test('the first example calls a lift, sees it arrive and exits', async () => {
  expect(await runExample('callALift.mjs')).toContain('The cabin stopped at 3.5 m.');
});
