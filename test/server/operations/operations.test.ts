import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect as connectTcp } from 'node:net';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { COMMANDS, usageOf } from '../../../machines/protocol/console/commands';
import { LINES_PER_S } from '../../../server/engine/logs';
import { DEFAULT_LIMITS } from '../../../server/engine/world/limits';
import { startServer, TOKEN } from '../../support/server';

function authenticate({ token }) {
  if (token === 'secret-thrown') throw Object.assign(new Error(`No ${token}`), { request: { token } });
  return token === 'secret-player' ? { id: 'p', role: 'player' } : null;
}

test('logs tell what happened, hold no token, and bound a flood', async () => {
  const lines = [];
  const { server, join, api, plainSocket, clock } = await startServer({
    authenticate,
    logger: pino({}, { write: (line) => lines.push(line) }),
  });
  await (await join(TOKEN)).exec(`elevator.pause ${TOKEN}`);
  await expect(join('secret-thrown')).rejects.toThrow();
  const { socket } = await plainSocket({ token: 'secret-player' });
  await socket.emitWithAck('secret-player', null);
  clock.advance(1000);
  for (let count = 0; count < LINES_PER_S + 5; count++) await api('/api/lifts', { token: 'secret-wrong' });
  clock.advance(1000);
  await api('/api/lifts', { token: 'secret-wrong' });
  await server.close();
  const entries = lines.map((line) => JSON.parse(line));
  expect(entries.map(({ msg }) => msg)).toEqual(
    expect.arrayContaining([
      'Started',
      'Connected',
      'Operator command',
      'A hook, listener or route failed',
      'Protocol violation',
      'Disconnected',
      'Stopped',
    ]),
  );
  const refused = entries.filter(({ reason }) => reason === 'unauthorized');
  expect([refused.length, refused.at(-1).dropped]).toEqual([LINES_PER_S + 1, 5]);
  expect(lines.join('')).not.toMatch(new RegExp(`secret|${TOKEN}`));
});

test('metrics count lifts, sessions, requests and deadlines, and are closed to players', async () => {
  const { server, join, api, clock } = await startServer({ authenticate });
  const operator = await join(TOKEN);
  await operator.request('A', 1);
  await operator.request('A', 99);
  clock.advance(60_000);
  await operator.request('A', 9);
  const text = await (
    await fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${TOKEN}` } })
  ).text();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'hoistway_lifts{state="moving"} 1',
      'hoistway_lifts{state="idle"} 0',
      'hoistway_sessions{role="operator"} 1',
      'hoistway_requests_total{result="ok"} 2',
      'hoistway_requests_total{result="unknown_floor"} 1',
      'hoistway_deadline_lateness_seconds_count 4',
    ]),
  );
  expect((await api('/metrics', { token: 'secret-player' })).status).toBe(403);
  expect((await api('/metrics', { token: null })).status).toBe(401);
});

test('a POST with the same Idempotency-Key applies once, and a flood is told when to retry', async () => {
  const { api } = await startServer({ limits: { operatorRequestsPerS: 1 } });
  const toggle = (key) =>
    api('/api/compartments/van/toggle', { method: 'POST', headers: { 'Idempotency-Key': key } });
  expect([
    (await toggle('k')).status,
    (await toggle('k')).status,
    (await toggle('k'.repeat(65))).status,
  ]).toEqual([200, 200, 400]);
  expect((await api('/api/audit?count=5')).body.entries).toHaveLength(1);
  expect((await api('/api/audit?count=&before=')).body.entries).toHaveLength(1);
  expect((await api('/api/audit?count=all')).body.message).toContain('count');
  const { status, headers } = await toggle('another');
  expect([status, headers.get('retry-after')]).toEqual([429, '1']);
});

test.each(['websocket', 'polling'])(
  'over %s, every request applied before a close is answered',
  async (transport) => {
    const { server, plainSocket } = await startServer();
    const { socket } = await plainSocket({ token: TOKEN }, { transports: [transport] });
    let [applied, answered] = [0, 0];
    server.on('stateChanged', () => ++applied === 50 && queueMicrotask(() => void server.close()));
    for (let count = 0; count < 100; count++)
      socket.emit(
        'request',
        { command: { do: 'lock', lift: 'A', value: count % 2 === 0 } },
        ({ ok }) => ok && answered++,
      );
    await new Promise((resolve) => socket.once('disconnect', resolve));
    expect(applied).toBeGreaterThanOrEqual(50);
    expect(answered).toBe(applied);
  },
);

test('clients that never read or finish do not hold up a close', async () => {
  const { server } = await startServer();
  const { port, host } = new URL(server.url);
  const upgrade = `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==`;
  for (const request of [
    `GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: ${host}\r\n${upgrade}\r\n\r\n`,
    `POST /api/lifts/A/requests HTTP/1.1\r\nHost: ${host}\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n`,
  ]) {
    const stuck = connectTcp(Number(port), '127.0.0.1').on('error', vi.fn());
    onTestFinished(() => void stuck.destroy());
    stuck.write(request);
    await once(stuck, 'data');
    stuck.pause();
  }
  await server.close();
  await expect(fetch(server.url)).rejects.toThrow();
}, 15_000);

test('the manual lists every limit with its default, and every console command', () => {
  const [operating, consolePage] = ['operating', 'console'].map((page) =>
    readFileSync(`docs/${page}.md`, 'utf8'),
  );
  for (const [name, value] of Object.entries(DEFAULT_LIMITS))
    expect(operating).toMatch(new RegExp(`\`${name}\` +\\| ${value} `));
  for (const command of COMMANDS) expect(consolePage.replaceAll('\\|', '|')).toContain(usageOf(command));
});
