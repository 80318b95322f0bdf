import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import { registerServe } from '../../../server/cli/serve';
import { startServer } from '../../../server/createServer';

// `--guests` matters off loopback, where this test will not listen. So it looks at what the real server is given.
vi.mock('../../../server/createServer', { spy: true });

test.each([
  [[], undefined, undefined],
  [['--no-guests'], false, undefined],
  [['--guests', '--host', 'localhost'], true, 'localhost'],
])('serve %j lets in guests and takes an address only as it is told', async (flags, guests, host) => {
  const quiet = ['log', 'error'].map((method) => vi.spyOn(console, method).mockReturnValue());
  const signals = vi.spyOn(process, 'on').mockReturnValue(process);
  onTestFinished(() => [...quiet, signals].forEach((spy) => spy.mockRestore()));
  const program = new Command().exitOverride();
  registerServe(program);
  const args = ['serve', '--port', '0', '--memory', '--log-level', 'silent', ...flags];
  await program.parseAsync(args, { from: 'user' });
  await startServer.mock.settledResults.at(-1).value.close();
  const [options] = startServer.mock.lastCall;
  expect([options.guests, options.host]).toEqual([guests, host]);
});
