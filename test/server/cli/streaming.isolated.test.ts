import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { printLines } from '../../../server/cli/printLines';
import { statusLine } from '../../../server/cli/statusLine';
import { streamTable } from '../../../server/cli/table';

afterEach(() => vi.restoreAllMocks());

test('a table gives its lines before its rows end, and widens for a later row', () => {
  function* endless() {
    for (let row = 1; ; row *= 10) yield [String(row), 'x'];
  }
  const [titles, a, b, c] = streamTable([{ title: 'N', alignRight: true }, { title: 'X' }], endless(), 2);
  expect([titles, a, b, c]).toEqual([' N  X', ' 1  x', '10  x', '100  x']);
});

test('printing waits while the reader is behind', async () => {
  const log = vi.spyOn(console, 'log').mockReturnValue();
  const isBehind = vi.spyOn(process.stdout, 'writableNeedDrain', 'get').mockReturnValue(true);
  const printed = printLines(['a', 'b'], () => {});
  await setImmediate();
  expect(log.mock.calls).toEqual([['a']]);
  isBehind.mockReturnValue(false);
  process.stdout.emit('drain');
  await printed;
  expect(log.mock.calls).toEqual([['a'], ['b']]);
});

test('progress shows at the first second, and once a second', () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const status = statusLine();
  for (const ms of [500, 1000, 1500, 2000]) {
    now.mockReturnValue(ms);
    status.show(() => `at ${ms}`);
  }
  expect(write.mock.calls).toEqual([['at 1000\n'], ['at 2000\n']]);
});
