import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { listen } from '../../../server/http/listen';
import { oneAtATime } from '../../../server/http/slowPeers';
import { startGame } from '../../support/game';
import { startServer } from '../../support/server';

const quietLogger = () => ({ debug() {}, info() {}, warn: vi.fn(), error: vi.fn() });
const wasDropped = (logger) => JSON.stringify(logger.warn.mock.calls).includes('does not read');
const GET = 'GET / HTTP/1.1\r\nHost: localhost\r\n\r\n';

test('reads are counted for an identity, over its sockets and routes', async () => {
  const { plainSocket, api, clock } = await startGame({ limits: { readsPerS: 2 } });
  const read = async (token) =>
    (await (await plainSocket({ token })).socket.emitWithAck('subscribe', {})).reason;
  expect((await api('/api/lifts', { token: 'viewer:v' })).status).toBe(200);
  expect([await read('viewer:v'), await read('viewer:v'), await read('viewer:w')]).toEqual([
    undefined,
    'rate_limited',
    undefined,
  ]);
  expect((await api('/api/lifts', { token: 'viewer:v' })).status).toBe(429);
  clock.advance(1000);
  expect(await read('viewer:v')).toBeUndefined();
});

test('clock has a rate, and one guest cannot use up that of another', async () => {
  const { plainSocket, clock } = await startServer();
  const [eager, other] = [await plainSocket({}), await plainSocket({})];
  const answers = await Promise.all(Array.from({ length: 1009 }, () => eager.socket.emitWithAck('clock')));
  expect(answers.slice(-2)).toMatchObject([clock.now(), { reason: 'rate_limited' }]);
  expect(await other.socket.emitWithAck('clock')).toBe(clock.now());
});

test('a polling client that never comes for its answers is dropped', async () => {
  const logger = quietLogger();
  const { server } = await startServer({ logger });
  const base = `${server.url}/socket.io/?EIO=4&transport=polling`;
  const url = `${base}&sid=${JSON.parse((await (await fetch(base)).text()).slice(1)).sid}`;
  const post = (body) => fetch(url, { method: 'POST', body });
  await post('40{}');
  await (await fetch(url)).text();
  const asks = Array(10_000).fill('421["clock"]').join('\x1e');
  await post(asks);
  expect(wasDropped(logger)).toBe(false);
  for (let round = 0; round < 3; round++) await post(asks);
  expect([wasDropped(logger), (await fetch(url)).status]).toEqual([true, 400]);
});

test('a WebSocket client that stops reading is dropped', async () => {
  const logger = quietLogger();
  const { server, api } = await startServer({ logger });
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`);
  await once(socket, 'message');
  socket.send('40{}');
  await once(socket, 'message');
  socket.pause();
  for (let round = 0; round < 100 && !wasDropped(logger); round++) {
    for (let count = 0; count < 5000; count++) socket.send('421["clock"]');
    await api('/healthz');
  }
  socket.terminate();
  expect(wasDropped(logger)).toBe(true);
}, 30_000);

test('plain sockets that stop reading are dropped, and hold back only their own identity', async () => {
  const { server, join } = await startGame({ logger: quietLogger() });
  async function stalled(bytesEach) {
    const listeners = {};
    const socket = {
      bufferedAmount: 0,
      readyState: 1,
      send: () => (socket.bufferedAmount += bytesEach),
      close: () => (socket.readyState = 3),
      addEventListener: (type, listener) => (listeners[type] = listener),
      say: (...frame) => listeners.message({ data: JSON.stringify(frame) }),
    };
    server.accept(socket);
    socket.say('hello', { token: 'operator:v' });
    await vi.waitFor(() => expect(socket.bufferedAmount).toBeGreaterThan(0));
    return socket;
  }
  const asking = await stalled(2 ** 20);
  for (let number = 0; number < 100; number++) asking.say('clock', null, number);
  await Promise.resolve();
  // The welcome, the first sync and 16 answers.
  expect([asking.readyState, asking.bufferedAmount]).toEqual([3, 18 * 2 ** 20]);

  const full = await stalled(40 * 2 ** 20);
  await expect(join('operator:v')).rejects.toThrow('too much still to read');
  await join('operator:w');
  full.bufferedAmount = 0;
  await join('operator:v');
});

test('a long list is streamed as one array, to more callers than are served at once', async () => {
  const lifts = Array.from({ length: 60 }, (_, n) => ({
    id: `é${n}`,
    shaft: { base: [n * 5, 0, 0] },
    floors: { count: 30 },
  }));
  const { api } = await startServer({ building: { lifts } });
  for (const { headers, body } of await Promise.all(Array.from({ length: 20 }, () => api('/api/lifts')))) {
    expect(headers.get('transfer-encoding')).toBe('chunked');
    expect(body.map(({ id }) => id)).toEqual(lifts.map(({ id }) => id));
  }
});

async function dial(listener) {
  const http = createServer(oneAtATime(listener));
  const { port } = await listen(http, '127.0.0.1', 0);
  const client = connect(port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => void (client.destroy(), http.close()));
  const [accepted] = await once(http, 'connection');
  return { http, client, accepted };
}

test('pipelined requests start one at a time, and too many end the connection', async () => {
  const started = [];
  const { client, accepted } = await dial((_, response) => started.push(response));
  client.write(GET.repeat(3));
  await vi.waitFor(() => expect(started).toHaveLength(1));
  started[0].end();
  await vi.waitFor(() => expect(started).toHaveLength(2));
  client.write(GET.repeat(255));
  await once(accepted, 'close');
  expect(started).toHaveLength(2);
});

test('a connection that takes nothing of its answer ends after a minute', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { http, client, accepted } = await dial((_, response) => response.end(Buffer.alloc(32 * 2 ** 20)));
  client.write(GET);
  await once(http, 'request');
  vi.advanceTimersByTime(59_000);
  expect(accepted.destroyed).toBe(false);
  vi.advanceTimersByTime(2000);
  expect(accepted.destroyed).toBe(true);
});
