import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { io } from 'socket.io-client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { codeBlocks, codeIn } from '../support/codeBlocks';
import { findProgram, PROGRAMS } from '../support/programs.mjs';
import { freePort } from '../support/redisProcess.mjs';
import { serveProcess } from '../support/serveProcess';

const [PAGE, NAME] = ['docs/operating.md', 'lifts.example.com'];
const openssl = findProgram(PROGRAMS.openssl);

const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
  (use) => `${use}_temp_path ${use};`,
);
const PROXIES = {
  nginx: {
    whole: (part) =>
      `daemon off; master_process off; pid pid; events {} http { access_log off; ${TEMPORARY.join(' ')}\n${part} }`,
    args: (folder, file) => ['-p', folder, '-e', 'stderr', '-c', file],
  },
  haproxy: { whole: (part) => part, args: (_, file) => ['-db', '-f', file] },
};

/** Runs the manual's configuration, with only its ports and its certificate's path changed. */
async function startProxy(kind, serverUrl) {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-proxy-'));
  const [pem, file, port] = [join(folder, 'lifts.pem'), join(folder, 'proxy.conf'), await freePort()];
  const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${NAME} -keyout -`;
  writeFileSync(pem, execFileSync(openssl, certify.split(' '), { stdio: 'pipe' }));
  const part = codeBlocks(PAGE, kind)[0]
    .replace(/:?443/, `127.0.0.1:${port}`)
    .replace('127.0.0.1:4600', new URL(serverUrl).host)
    .replaceAll('/etc/ssl/lifts.pem', pem);
  writeFileSync(file, PROXIES[kind].whole(part));
  const child = spawn(findProgram(PROGRAMS[kind]), PROXIES[kind].args(folder, file));
  const exited = once(child, 'close');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true });
  });

  // The name leads to loopback, and is never looked up.
  const lookup = (_, { all }, found) =>
    all ? found(null, [{ address: '127.0.0.1', family: 4 }]) : found(null, '127.0.0.1', 4);
  const agent = new Agent({ lookup, ca: readFileSync(pem) });
  const origin = `https://${NAME}:${port}`;
  async function ask(path, headers = {}, body = undefined) {
    const options = { agent, servername: NAME, headers, method: body ? 'POST' : 'GET' };
    const [response] = await once(request(origin + path, options).end(body), 'response');
    return { status: response.statusCode, body: await text(response) };
  }
  function open(transport, token) {
    const options = { agent, forceNew: true, reconnection: false, extraHeaders: { Origin: origin } };
    const socket = io(origin, { ...options, transports: [transport], auth: { token } });
    onTestFinished(() => void socket.close());
    return new Promise((resolve, reject) =>
      socket.once('sync', () => resolve(socket)).once('connect_error', reject),
    );
  }
  await expect.poll(() => ask('/healthz').catch(() => log)).toMatchObject({ status: 200 });
  return { ask, open, origin, log: () => log };
}

describe.for(Object.keys(PROXIES))("behind the manual's %s", (kind) => {
  const proxyTest = test.skipIf(!openssl || !findProgram(PROGRAMS[kind]));

  proxyTest('exec names a certificate that it does not trust, and the remedy', async () => {
    const { url } = await serveProcess(['--memory', '--allow-host', NAME]);
    const { origin } = await startProxy(kind, url);
    const args = ['dist/cli.js', 'exec', '--url', origin.replace(NAME, '127.0.0.1'), 'elevator.list'];
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/self.signed.*NODE_EXTRA_CA_CERTS/)]);
  });

  proxyTest('the dashboard, the routes and both transports work, with a token only', async () => {
    const flags = codeIn(PAGE, `--allow-host ${NAME}`).trim().split(' ').slice(3);
    const { url, token } = await serveProcess(['--memory', ...flags]);
    const { ask, open, origin, log } = await startProxy(kind, url);
    const signed = { Authorization: `Bearer ${token}`, Origin: origin };
    expect((await ask('/')).body).toContain('<title>Hoistway');
    const [{ id, floors }] = JSON.parse((await ask('/api/lifts', signed)).body);
    const { floor } = floors.at(-1);
    expect((await ask(`/api/lifts/${id}/requests`, signed, JSON.stringify({ floor }))).status).toBe(200);
    for (const transport of ['websocket', 'polling']) {
      const socket = await open(transport, token);
      const command = { do: 'goto', lift: id, floor };
      expect(await socket.emitWithAck('request', { command })).toEqual({ ok: true });
      await expect(open(transport)).rejects.toThrow('A token is needed');
    }
    expect((await ask('/api/lifts')).status).toBe(401);
    expect((await fetch(`${url}/api/lifts`)).status).toBe(401);
    expect((await ask('/api/lifts', { ...signed, Origin: 'https://other.example' })).status).toBe(403);
    // HAProxy reports a failed health check so.
    expect(log()).not.toContain('DOWN');
  });

  proxyTest('a visitor is not taken for a local one, whatever host it claims', async () => {
    const { url } = await serveProcess(['--memory', '--allow-host', NAME]);
    const { ask, open } = await startProxy(kind, url);
    expect((await fetch(`${url}/api/lifts`)).status).toBe(200);
    for (const Host of [NAME, 'localhost', new URL(url).host])
      expect((await ask('/api/lifts', { Host })).status).toBe(401);
    await expect(open('websocket')).rejects.toThrow('A token is needed');
  });
});
