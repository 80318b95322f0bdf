import { get } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { createServer } from '../../../server';
import { isAllowedOrigin } from '../../../server/http/origins';
import { startServer, TOKEN } from '../../support/server';

const statusWith = (url, headers) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));

test('on loopback a visitor without a token watches, and cannot press', async () => {
  const { server, join, api } = await startServer();
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  const visitor = await join();
  expect(visitor.identity.role).toBe('viewer');
  expect(await visitor.request('A', 1)).toMatchObject({ reason: 'forbidden' });
  expect((await api('/api/lifts', { token: null })).status).toBe(200);
  expect((await api('/api/lifts/A/requests', { token: null, body: { floor: 1 } })).status).toBe(403);
});

test('a wrong token is refused rather than taken for none', async () => {
  const { join, api } = await startServer();
  await expect(join('wrong')).rejects.toMatchObject({ reason: 'unauthorized' });
  expect((await api('/api/lifts', { token: 'wrong' })).status).toBe(401);
});

test('on another address a visitor gets nothing unless guests are allowed', async () => {
  const closed = await startServer({ host: '0.0.0.0' });
  await expect(closed.join()).rejects.toMatchObject({ reason: 'unauthorized' });
  expect((await closed.api('/api/lifts', { token: null })).status).toBe(401);
  const open = await startServer({ host: '0.0.0.0', guests: true });
  expect((await open.join()).identity.role).toBe('viewer');
});

test("the host's hook decides who is who, and its failure lets nobody in", async () => {
  const authenticate = async ({ token }) => {
    if (token === 'boom') throw new Error('The account service is down.');
    if (token === 'odd') return { id: 'x', role: 'admin' };
    return token === 'p1' ? { id: 'p1', role: 'player' } : null;
  };
  const { join } = await startServer({ authenticate });
  const player = await join('p1');
  expect(player.identity).toMatchObject({ id: 'p1', role: 'player' });
  expect(await player.command({ do: 'teleport', lift: 'A', floor: 1 })).toMatchObject({
    reason: 'forbidden',
  });
  await expect(join()).rejects.toMatchObject({ reason: 'unauthorized' });
  await expect(join('boom')).rejects.toMatchObject({ reason: 'unavailable' });
  await expect(join('odd')).rejects.toMatchObject({ reason: 'unavailable' });
});

test.each([
  ['Origin', 'http://game.example', { allowedOrigins: ['http://game.example/'] }],
  ['Host', 'lifts.example:80', { allowedHosts: ['Lifts.example'], guests: true }],
])(
  'a foreign %s is refused on routes and sockets, unless a setting allows it',
  async (name, value, setting) => {
    const headers = { [name]: value };
    const strict = await startServer();
    expect(await statusWith(`${strict.server.url}/api/lifts`, headers)).toBe(403);
    await expect(strict.plainSocket({ token: TOKEN }, { extraHeaders: headers })).rejects.toThrow();
    const allowing = await startServer(setting);
    expect(await statusWith(`${allowing.server.url}/api/lifts`, headers)).toBe(200);
    expect((await allowing.plainSocket({ token: TOKEN }, { extraHeaders: headers })).socket.connected).toBe(
      true,
    );
  },
);

test('a client of another protocol version is told so', async () => {
  const { plainSocket } = await startServer();
  await expect(plainSocket({ token: TOKEN, protocol: 99 })).rejects.toThrow('protocol 1, not 99');
});

test('a busy port is named', async () => {
  const { server } = await startServer();
  const port = Number(new URL(server.url).port);
  await expect(createServer({ port })).rejects.toThrow(`Port ${port} on 127.0.0.1 is in use`);
});

test.each([
  ['capacitor://localhost', 'capacitor://localhost', true],
  ['app://game/', 'app://game', true],
  ['https://Game.example:443/play', 'https://game.example', true],
  ['null', 'null', true],
  ['capacitor://localhost', 'tauri://localhost', false],
  ['capacitor://localhost', 'null', false],
  ['localhost:5173', 'null', false],
])('with %s allowed, whether a page of %s may connect is %s', (allowed, origin, may) => {
  expect(isAllowedOrigin({ allowedOrigins: [allowed] }, origin)).toBe(may);
});

test('a browser hides why it was refused, so the log names the origin and the setting', async () => {
  const logger = { debug() {}, info() {}, warn: vi.fn(), error() {} };
  const { server, plainSocket } = await startServer({ logger });
  const headers = { Origin: 'http://localhost:5173' };
  await expect(plainSocket({}, { extraHeaders: headers })).rejects.toThrow();
  await statusWith(`${server.url}/api/lifts`, headers);
  const said = expect.stringMatching(/localhost:5173.*--allow-origin/);
  expect(logger.warn.mock.calls.map(([{ fault }]) => fault)).toEqual([said, said]);
});

test('guests: false keeps out a visitor on this machine too', async () => {
  const { join, api } = await startServer({ guests: false });
  await expect(join()).rejects.toMatchObject({ reason: 'unauthorized' });
  expect((await api('/api/lifts', { token: null })).status).toBe(401);
});

test.each([
  [{ Host: 'localhost:8080' }, 200],
  [{ Host: '[::1]:8080' }, 200],
  [{ Host: 'lifts.example.com' }, 401],
  [{ Host: '127.example.com' }, 401],
  [{ Host: '192.0.2.7' }, 401],
  [{ Forwarded: 'for=192.0.2.7' }, 401],
  [{ Via: '1.1 proxy' }, 401],
  [{ 'X-Real-IP': '192.0.2.7' }, 401],
  [{ 'X-Forwarded-Proto': 'https' }, 401],
])('a visitor with %j gets %i, unless all guests are welcome', async (headers, status) => {
  async function statusIf(guests) {
    const { server } = await startServer({ guests, allowedHosts: ['lifts.example.com', '127.example.com'] });
    return statusWith(`${server.url}/api/lifts`, headers);
  }
  expect([await statusIf(undefined), await statusIf(true)]).toEqual([status, 200]);
});

test.each([
  ['GET /healthz HTTP/1.0', 200],
  ['OPTIONS / HTTP/1.0', 204],
  ['GET /api/lifts HTTP/1.0', 401],
  ['GET /healthz HTTP/1.0\r\nOrigin: null', 403],
])('with no Host, %j gets %i', async (head, status) => {
  const { server } = await startServer();
  const wire = connect(Number(new URL(server.url).port), '127.0.0.1');
  wire.write(`${head}\r\n\r\n`);
  expect(await text(wire)).toMatch(`HTTP/1.1 ${status} `);
});
