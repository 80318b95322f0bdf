import { once } from 'node:events';
import { connect as connectTcp } from 'node:net';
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

test.each(['SIGINT', 'SIGTERM'])('%s twice, as under npx, is one clean stop', async (signal) => {
  const { url, child, exited, output } = await serveProcess();
  // The stop waits for this unfinished request, so the second signal falls within it.
  const wire = connectTcp(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined);
  wire.write('GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\nGET /healthz HTTP/1.1\r\n');
  await once(wire, 'data');
  child.kill(signal);
  await expect.poll(() => fetch(`${url}/healthz`).catch(() => 'closed')).toBe('closed');
  child.kill(signal);
  wire.destroy();
  expect(await exited).toBe(0);
  expect(output.stderr).toContain('Stopped');
});
