import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createServer } from '../../../server';
import { createEngine } from '../../../server/engine';
import { SIGN_IN_TIMEOUT_MS } from '../../../server/engine/sessions/plainSockets';
import { socketPair } from '../../../server/engine/sessions/socketPair';
import { systemClock } from '../../../server/engine/systemClock';
import { connect } from '../../../web/client';
import { monotonicClock } from '../../../web/client/connect';
import { SILENCE_MS } from '../../../web/client/plainLink';
import { cases, mutateBytes } from '../../fuzz/mutate';
import { LINKS, watchFrames } from '../../support/links';
import { TOWER } from '../../support/server';
import { VirtualClock } from '../../support/virtualClock';
import { reaches } from '../../web/client/hosted';

const authenticate = ({ token, headers }) =>
  (token ?? headers.cookie) && { id: token ?? headers.cookie, role: 'operator' };

async function start(options = {}, create = createEngine) {
  const logger = { debug() {}, info() {}, warn: vi.fn(), error: vi.fn() };
  const clock = new VirtualClock(0);
  const link = await LINKS.WebSocket({ building: TOWER, authenticate, clock, logger, ...options }, create);
  onTestFinished(() => link.host.close());
  async function join(target = link.target, token = 'olive') {
    const client = await connect(target, { token, clock });
    onTestFinished(() => client.close());
    return client;
  }
  return { ...link, clock, logger, join };
}

function virtualNetworkTime(realClock) {
  const clock = new VirtualClock(0);
  vi.spyOn(realClock, 'after').mockImplementation((...args) => clock.after(...args));
  return clock;
}

const BAD_FRAMES = [
  ['{"hello', 'not JSON'],
  [Buffer.from('["clock"]'), 'must be text'],
  ['{"name":"clock"}', '[name, payload]'],
  ['["clock",null,"1"]', '[name, payload, number]'],
  [`["exec","${'x'.repeat(300_000)}"]`, 'over the limit'],
];

test.each(BAD_FRAMES)('bad frame %# is refused by name, before or after sign-in', async (frame, cause) => {
  const { open, raw, join, logger } = await start();
  const bystander = await join();
  const signedIn = await raw({ token: 'mallory' });
  await signedIn.ask('clock', null);
  for (const line of [await watchFrames(open()), signedIn]) {
    line.socket.send(frame);
    await line.ended;
    expect(line.heard.at(-1)).toEqual({
      name: 'refused',
      payload: { ok: false, reason: 'invalid', message: expect.stringContaining(cause) },
    });
  }
  expect(await bystander.request('A', 1)).toEqual({ ok: true });
  expect(logger.warn.mock.calls.map(([, message]) => message)).toEqual([
    'Sign-in refused',
    'Protocol violation',
  ]);
});

test('damaged frames and broken UTF-8 harm nobody else', async () => {
  const { raw, join, logger } = await start();
  const bystander = await join();
  for (const random of cases(60)) {
    const line = await raw({ token: 'mallory' });
    const frame = '["request",{"command":{"do":"toggle","compartment":"van"}},1]';
    line.socket.removeAllListeners('message').send(mutateBytes(random, frame), { binary: false });
    line.socket.close();
    await line.ended;
  }
  expect([await bystander.request('A', 1), logger.error.mock.calls]).toEqual([{ ok: true }, []]);
});

test('a connection must begin with hello, soon, and not flood while it signs in', async () => {
  const time = virtualNetworkTime(systemClock);
  const { open, raw } = await start({ authenticate: () => new Promise(() => {}) });
  const [rude, silent, eager] = [await watchFrames(open()), await watchFrames(open()), await raw({})];
  rude.send('clock', null, 1);
  for (let count = 0; count < 17; count++) eager.send('clock');
  await Promise.all([rude.ended, eager.ended]);
  time.advance(SIGN_IN_TIMEOUT_MS);
  await silent.ended;
  expect([rude, eager, silent].map(({ heard }) => heard[0].payload.message)).toEqual([
    'The first frame must be ["hello", { token }].',
    'At most 16 messages may come before the welcome.',
    'The connection did not sign in in time.',
  ]);
});

test("authenticate gets the request's headers, and a server accepts its operator token too", async () => {
  const { open, join } = await start({ port: 0, token: 'secret' }, createServer);
  expect((await join(() => open({ cookie: 'sam' }), null)).identity.id).toBe('sam');
  expect((await join(() => open(), 'secret')).identity.id).toBe('operator');
});

test('without authenticate, the client within the process is an operator and a socket is let in by no token', async () => {
  const { host, join } = await start({ authenticate: undefined });
  expect((await join(() => host.open(), null)).identity).toEqual({ id: 'operator', role: 'operator' });
  await expect(join()).rejects.toMatchObject({
    reason: 'unauthorized',
    message: expect.stringContaining('authenticate'),
  });
});

test('a client that has fallen behind is sent nothing more, and then only the latest state', async () => {
  const { host, clock } = await start();
  const [own, far] = socketPair();
  const socket = { ...own, bufferedAmount: 0 };
  host.accept(socket);
  const line = await watchFrames(far);
  line.send('hello', { token: 'olive' });
  await line.ask('clock', null);
  socket.bufferedAmount = 1e6;
  await host.scope('game').goTo('A', 1);
  clock.advance(60_000);
  socket.bufferedAmount = 0;
  clock.advance(50);
  await line.ask('clock', null);
  expect(line.heard.slice(2)).toMatchObject([
    { payload: { lifts: [{ status: { state: 'idle', floor: 1 } }] } },
  ]);
});

test('a socket whose send throws ends alone, in the middle of a broadcast', async () => {
  const { host, clock, join, logger } = await start();
  const [own, far] = socketPair();
  host.accept(own);
  const [broken, bystander] = [await join(() => far), await join()];
  own.send = () => {
    throw new Error('The room has gone.');
  };
  await host.scope('game').goTo('A', 1);
  clock.advance(50);
  await reaches(broken, 'reconnecting');
  await expect.poll(() => bystander.lifts.get('A').state).toBe('moving');
  expect(logger.error).toHaveBeenCalledOnce();
});

test('a client whose socket has gone silent opens another', async () => {
  const time = virtualNetworkTime(monotonicClock);
  const { join, target, sockets } = await start();
  const client = await join(target);
  for (const socket of sockets.clients) socket.pause();
  const pressed = client.request('A', 1);
  time.advance(SILENCE_MS);
  expect(client.connection).toBe('reconnecting');
  time.advance(250);
  expect(await pressed).toEqual({ ok: true });
});

test('what is not a socket, or not an engine, is named', async () => {
  const { host, open, sockets } = await start();
  expect(() => host.accept({ send() {} })).toThrow('something like a WebSocket');
  await expect(connect(() => host.open)).rejects.toThrow('must return something like a WebSocket');
  await expect(connect(() => Promise.reject(new Error('The room is full.')))).rejects.toThrow(
    'The room is full.',
  );
  const closed = open();
  await once(closed, 'open');
  closed.close();
  await expect(connect(() => closed)).rejects.toThrow('already closed');
  sockets.removeAllListeners('connection').on('connection', (socket) => socket.send('Welcome to my game'));
  await expect(connect(() => open())).rejects.toThrow('not a Hoistway engine');
});
