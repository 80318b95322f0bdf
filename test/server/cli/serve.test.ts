import { expect, test } from 'vitest';
import { connect } from '../../../web/client';
import { serveProcess } from '../../support/serveProcess';

test('serve runs the demo on loopback, prints a link that signs in, and stops cleanly in mid-trip', async () => {
  const { url, token, child, exited, output } = await serveProcess();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await (await fetch(url)).text()).toContain('<title>Hoistway');
  const client = await connect(url, { token });
  const [{ id, floors }] = client.lifts.all();
  expect(await client.request(id, floors.at(-1).floor)).toEqual({ ok: true });
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
  client.close();
  expect(output.stderr).not.toContain(token);
});

test('HOISTWAY_TOKEN sets the token, whatever characters it has', async () => {
  const { token } = await serveProcess([], { HOISTWAY_TOKEN: 'a&b=c+d#e' });
  expect(token).toBe('a&b=c+d#e');
});

test.each([
  [['missing.yaml'], 'missing.yaml'],
  [['--port', 'eighty'], 'whole number'],
])('serve %j is bad input, and says why', async (args, cause) => {
  const { exited, output } = await serveProcess(args);
  expect(await exited).toBe(2);
  expect(output.stderr).toContain(cause);
});
