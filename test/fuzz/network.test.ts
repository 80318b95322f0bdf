import { request } from 'node:http';
import { expect, test } from 'vitest';
import { REFUSALS } from '../../machines/protocol/result';
import { startServer, TOKEN } from '../support/server';
import { cases, mutateBytes, mutateValue, nested } from './mutate';
import { ADOPTION, BUILDING, STEPS } from './samples';

const MESSAGES = [
  ...STEPS.map((command) => ['request', { command }]),
  ['request', { id: 'r1', command: { do: 'adopt', definition: ADOPTION } }],
  ['subscribe', { buckets: [0], lifts: ['A'] }],
  ['clock', null],
  ['xstate.inspecting', { channel: 1, subjects: [{ kind: 'lift', id: 'A' }] }],
];

const RIDE_REQUESTS = [
  { do: 'join', key: 'tab' },
  { do: 'inputs', inputs: [[1, 1_000_000, 1, 0, 0, 0, 5, [1, 0, 0]]] },
  { do: 'hit', shot: 1, target: 'p1', flightMs: 20, seenAt: 1_000_000 },
  { do: 'press', id: 'r1', command: { do: 'call', lift: 'A', floor: 1 } },
  { do: 'equip' },
  { do: 'pack' },
  { do: 'leave' },
];

const EXTRAS = [Buffer.from('binary'), nested(1000), 'x'.repeat(20_000), 'x'.repeat(300_000)];

/** A server with a bystander, who must not notice what the others send. */
async function startWithBystander() {
  const errors = [];
  const logger = { debug() {}, info() {}, warn() {}, error: (...entry) => errors.push(entry) };
  const authenticate = ({ token }) => (token === 'player' ? { id: 'p1', role: 'player' } : null);
  const building = { ...BUILDING, lifts: [...BUILDING.lifts, { id: 'spare', floors: { count: 2 } }] };
  const site = await startServer({ building, logger, authenticate, riders: { combat: true } });
  const bystander = await site.join(TOKEN);
  const changes = [];
  bystander.on('connection', (...change) => changes.push(change));
  async function expectNoHarm() {
    site.clock.advance(1000);
    expect(await bystander.request('spare', 1)).toEqual({ ok: true });
    expect({ changes, errors, polluted: {}.polluted }).toEqual({ changes: [], errors: [] });
  }
  return { ...site, expectNoHarm };
}

function expectNamed(answer) {
  if (typeof answer === 'number' || answer.ok) return;
  expect(Object.keys(REFUSALS)).toContain(answer.reason);
  expect(answer.message).toMatch(/\w/);
}

const answerOrEnd = (socket, ...message) =>
  new Promise((resolve) => {
    socket.off('disconnect').once('disconnect', () => resolve(null));
    socket.emit(...message, resolve);
  });

test('a damaged message is answered or ends its own connection, and no other', async () => {
  const { plainSocket, expectNoHarm } = await startWithBystander();
  const outcomes = new Set();
  for (const random of cases(150)) {
    const { socket } = await plainSocket({ token: random.pick([TOKEN, TOKEN, 'player']) });
    const [name, payload] = random.pick(MESSAGES);
    const event = random.chance(0.9)
      ? name
      : random.pick(['__proto__', 'constructor', 'error', 'sync', 7, '']);
    const sent = mutateValue(random, payload, EXTRAS);
    if (random.chance(0.2)) socket.emit(event, sent);
    const answer = await answerOrEnd(socket, event, ...random.pick([[sent], [sent], [], [sent, sent]]));
    if (answer !== null) expectNamed(answer);
    outcomes.add(answer?.reason ?? answer?.ok);
    socket.close();
  }
  expect([...outcomes]).toEqual(expect.arrayContaining([true, 'invalid']));
  await expectNoHarm();
});

test('a damaged ride message is answered or ends its own connection, and leaves every rider somewhere', async () => {
  const { server, clock, plainSocket, expectNoHarm } = await startWithBystander();
  const outcomes = new Set();
  for (const random of cases(100)) {
    const { socket } = await plainSocket({ token: random.pick([TOKEN, 'player']) });
    await socket.emitWithAck('ride', RIDE_REQUESTS[0]);
    const answered = answerOrEnd(socket, 'ride', mutateValue(random, random.pick(RIDE_REQUESTS), EXTRAS));
    // A hit is judged at the next step, so time must pass once the server has it.
    await Promise.race([answered, socket.emitWithAck('clock', null).catch(() => null)]);
    clock.advance(500);
    const answer = await answered;
    if (answer !== null) expectNamed(answer);
    outcomes.add(answer?.reason ?? answer?.ok);
    expect(server.players.get('p1')?.position.every(Number.isFinite) ?? true).toBe(true);
    socket.close();
  }
  expect([...outcomes]).toEqual(expect.arrayContaining([true, 'invalid']));
  await expectNoHarm();
});

test('a damaged Socket.IO packet harms no other connection', async () => {
  const { plainSocket, expectNoHarm } = await startWithBystander();
  const deep = `${'['.repeat(7000)}${']'.repeat(7000)}`;
  const packets = [
    '21["clock",null]',
    '31[{"ok":true}]',
    '51-1["request",{"_placeholder":true,"num":0}]',
    `21["request",{"command":{"do":"adopt","definition":{"floors":${deep}}}}]`,
    `21["request",{"command":{"do":"retune","profile":"p","values":{"accelCurve":${deep.slice(4000, -4000)}}}}]`,
    '21[{"toString":1}]',
    `0{"token":"${TOKEN}"}`,
    '0/elsewhere,{}',
  ];
  for (const [index, random] of cases(60).entries()) {
    const { socket } = await plainSocket();
    const packet = packets[index] ?? mutateBytes(random, random.pick(packets)).toString();
    const { engine } = socket.io;
    // Twice, which also uses each acknowledgement's number twice.
    for (const part of [packet, random.pick([packet, Buffer.from('binary')]), packet]) engine.write(part);
    await new Promise((resolve) => engine.once('close', resolve).close());
    socket.close();
  }
  await expectNoHarm();
});

test('a damaged handshake is admitted or refused by name', async () => {
  const { plainSocket, expectNoHarm } = await startWithBystander();
  const handshake = { token: TOKEN, protocol: 1, subscription: { buckets: [0], lifts: ['A'] } };
  const outcomes = new Set();
  for (const random of cases(80)) {
    const auth = { ...mutateValue(random, handshake, EXTRAS.slice(0, 3)) };
    const joined = await plainSocket(auth).catch((error) => error);
    if (joined.socket) joined.socket.close();
    else expectNamed(joined.data);
    outcomes.add(joined.data?.reason ?? 'admitted');
  }
  expect([...outcomes].sort()).toEqual(['admitted', 'invalid', 'unauthorized']);
  await expectNoHarm();
});

test('a damaged HTTP path or body gets a refusal by name, never a server error', async () => {
  const { server, expectNoHarm } = await startWithBystander();
  const { hostname, port } = new URL(server.url);
  const send = (method, path, body) =>
    new Promise((resolve, reject) => {
      const headers = { Authorization: `Bearer ${TOKEN}` };
      request({ hostname, port, method, path, headers, agent: false }, (response) => {
        response.toArray().then((chunks) => resolve({ response, text: chunks.join('') }), reject);
      })
        .on('error', reject)
        .end(method === 'POST' ? body : undefined);
    });
  const words = ['%', '%00', '%ff', '/', '../', '%2e%2e/', '?', '\\', '__proto__', '(', '*'];
  const press = { floor: 2, kind: 'goto', travelMs: 4000 };
  const statuses = new Set();
  for (const random of cases(250)) {
    const paths = ['api/lifts/A', 'api/lifts/A/requests', 'api/lifts', 'healthz', 'metrics', 'index.html'];
    const path = mutateBytes(random, random.pick(paths), words)
      .toString('latin1')
      .replace(/[^!-~]/g, '%');
    const body = random.pick([
      mutateBytes(random, JSON.stringify(press)),
      JSON.stringify(mutateValue(random, press)),
    ]);
    const { response, text } = await (random.chance(0.5)
      ? send(random.pick(['GET', 'GET', 'POST', 'PUT']), `/${path}`, body)
      : send('POST', '/api/lifts/A/requests', body));
    expect(response.statusCode, `/${path} ${body}`).toBeLessThan(500);
    if (response.statusCode >= 400) expectNamed(JSON.parse(text));
    statuses.add(response.statusCode);
  }
  expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 404]));
  await expectNoHarm();
});
