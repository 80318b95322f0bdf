import { expect, test } from 'vitest';
import { retryDelayMs } from '../../../web/client/reconnectingLink';
import { startServer, TOKEN, TOWER } from '../../support/server';
import { liftEvents, reaches, startHosted } from './hosted';

const floors = { count: 3, spacing: 3 };
const BUCKETS = { lifts: ['A', 'B', 'C'].map((id, bucket) => ({ id, bucket, floors })) };
const idsOf = (client) => client.lifts.all().map(({ id }) => id);
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };
const adoption = (more = {}) => ({ engineEntity: '0x1F', position: [0, 0, 0], floorCount: 3, ...more });

async function rejoin(client, { drop, mend }) {
  drop();
  await reaches(client, 'reconnecting');
  mend();
  await reaches(client, 'connected');
}

test('the last accepted subscription is kept across a reconnect, which then emits nothing', async () => {
  const host = await startHosted({ building: BUCKETS });
  const client = await host.join(TOKEN, { subscription: { buckets: [1] } });
  expect(idsOf(client)).toEqual(['B']);
  const events = liftEvents(client);
  expect(await client.subscribe({ buckets: [2], lifts: ['A'] })).toEqual({ ok: true });
  expect(await client.subscribe({ buckets: ['2'] })).toMatchObject({ reason: 'invalid' });
  await rejoin(client, host);
  expect(events).toEqual(['streamedOut B', 'streamedIn A', 'streamedIn C']);
});

test('an adoption answers with the id of a lift that the client already has', async () => {
  const client = await (await startServer()).join(TOKEN);
  const { id } = await client.command({ do: 'adopt', definition: adoption() });
  expect(client.lifts.get(id)).toMatchObject({ engineEntity: '0x000000000000001F', streamed: true });
});

test.each([
  ['', {}],
  [' that recovers connections', { connectionStateRecovery: {} }],
])('a client returns when a host%s restarts Hoistway, past refused handshakes', async (_, ioOptions) => {
  const { server, join, startAgain } = await startHosted({}, ioOptions);
  let asked = 0;
  const client = await join(() => (asked++, TOKEN));
  const events = liftEvents(client);
  await server.close();
  await expect.poll(() => asked).toBeGreaterThan(2);
  await startAgain({ building: { lifts: [{ ...TOWER.lifts[0], initialFloor: 4 }] } });
  await reaches(client, 'connected');
  // The revision is the same, but the state is not.
  expect(events).toEqual(['updated A']);
  expect(client.lifts.get('A').activeFloor).toBe(4);
});

test('a token function is asked for each try, and a failure of it or of the hook is tried again', async () => {
  const seen = [];
  const authenticate = ({ token }) => {
    if (seen.push(token) === 2) throw new Error('The account service is down.');
    return { id: token, role: 'viewer' };
  };
  const host = await startHosted({ authenticate, logger: SILENT });
  let asked = 0;
  const client = await host.join(async () => {
    if (++asked === 2) throw new Error('No network.');
    return `token ${asked}`;
  });
  await rejoin(client, host);
  expect(seen).toEqual(['token 1', 'token 3', 'token 4']);
  expect(client.identity.id).toBe('token 4');
});

test('a token that is no longer valid closes the client, with the reason', async () => {
  const { server, join, startAgain } = await startHosted();
  const client = await join(TOKEN);
  const causes = [];
  client.on('connection', (_, cause) => causes.push(cause.reason));
  await server.close();
  await startAgain({ token: 'another' });
  await reaches(client, 'closed');
  expect(causes).toEqual(['unavailable', 'unauthorized']);
});

test('the delay between tries doubles up to 3 s, and is spread over its upper half', () => {
  expect([0, 1, 2, 4, 5000].map((failures) => retryDelayMs(failures, 1))).toEqual([
    250, 500, 1000, 3000, 3000,
  ]);
  expect(retryDelayMs(4, 0)).toBe(1500);
});

test('a listener that throws or rejects is reported, and the others still hear everything', async () => {
  const errors = [];
  const { join } = await startServer({ building: BUCKETS });
  const client = await join(TOKEN, {
    subscription: { lifts: [] },
    onError: (error) => errors.push(error.message),
  });
  client.on('streamedIn', ({ id }) => {
    throw new Error(`threw ${id}`);
  });
  client.on('streamedIn', ({ id }) => Promise.reject(new Error(`rejected ${id}`)));
  const events = liftEvents(client);
  await client.subscribe({ lifts: ['A', 'B'] });
  await client.request('B', 1);
  expect(events).toEqual(['streamedIn A', 'streamedIn B', 'updated B']);
  expect(errors.sort()).toEqual(['rejected A', 'rejected B', 'threw A', 'threw B']);
});

test.each([
  ['the session', 300_000, 'invalid'],
  ['the transport', 2_000_000, 'unavailable'],
])('a command too large for %s is refused, and costs one reconnect', async (_, length, reason) => {
  const client = await (await startHosted()).join(TOKEN);
  const states = [];
  client.on('connection', (state) => states.push(state));
  const answer = await client.command({ do: 'adopt', definition: adoption({ bank: 'x'.repeat(length) }) });
  expect(answer).toMatchObject({ reason, message: expect.stringContaining('limit') });
  await expect.poll(() => states).toEqual(['reconnecting', 'connected']);
  expect(await client.request('A', 1)).toEqual({ ok: true });
  expect(states).toHaveLength(2);
});

test('a command that JSON cannot hold is refused before it is sent', async () => {
  const client = await (await startServer()).join(TOKEN);
  const answer = await client.command({ do: 'adopt', definition: adoption({ engineEntity: 31n }) });
  expect(answer).toMatchObject({ reason: 'invalid', message: expect.stringContaining('BigInt') });
});
