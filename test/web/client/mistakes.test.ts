import { expect, onTestFinished, test, vi } from 'vitest';
import { VirtualClock } from '../../support/virtualClock';
import { connect } from '../../../web/client';
import { monotonicClock } from '../../../web/client/connect';
import { joinRide, trackCabins } from '../../../web/riders';
import { startServer, TOKEN } from '../../support/server';
import { startHosted } from './hosted';

const NAMESPACE_HINT = 'the URL ends in the namespace';

test('a mistake in the arguments of connect is named', async () => {
  const { url } = (await startServer()).server;
  for (const [args, message] of [
    [[{ url }], 'needs a URL first'],
    [[url.replace('http://', '')], 'needs a URL first'],
    [['/hoistway'], 'needs a URL first'],
    [[url, TOKEN], 'in an object, such as { token }'],
    [[url, { auth: { token: TOKEN } }], 'There is no connect option "auth". Use token,'],
    [[url, { token: 5 }], '"token" must be of type string or function, not number'],
  ])
    await expect(connect(...args)).rejects.toThrow(message);
});

test("a URL without the namespace is refused, whether the game's own is silent or speaks", async () => {
  const { server, io } = await startHosted();
  const gameUrl = new URL(server.url).origin;
  const clock = new VirtualClock(0);
  const timers = vi.spyOn(monotonicClock, 'after').mockImplementation((...args) => clock.after(...args));
  onTestFinished(() => timers.mockRestore());

  io.once('connection', () => clock.advance(30_000));
  await expect(connect(gameUrl, { token: TOKEN })).rejects.toThrow(NAMESPACE_HINT);
  for (const event of ['welcome', 'score']) {
    io.once('connection', (socket) => socket.emit(event, 'of the game'));
    await expect(connect(gameUrl, { token: TOKEN })).rejects.toThrow(NAMESPACE_HINT);
  }
  await expect(connect(`${gameUrl}/lifts`, { token: TOKEN })).rejects.toThrow(NAMESPACE_HINT);
  await expect.poll(() => io.engine.clientsCount).toBe(0);

  // Neither a slow token nor a working connection runs into that wait, and a last slash is harmless.
  const client = await connect(`${server.url}/`, { token: () => (clock.advance(60_000), TOKEN) });
  onTestFinished(() => client.close());
  clock.advance(60_000);
  expect(client.connection).toBe('connected');
});

test('a page of another origin that cannot get through is told what to allow', async () => {
  const { server } = await startServer();
  await server.close();
  onTestFinished(() => void vi.unstubAllGlobals());
  const faultFrom = (page) => {
    vi.stubGlobal('location', new URL(page));
    return connect(server.url).catch(({ message }) => message);
  };
  expect(await faultFrom('http://localhost:5173/')).toContain('allows the origin http://localhost:5173');
  expect(await faultFrom(server.url)).not.toContain('origin');
});

test('a mistake in using a client or a ride is named', async () => {
  const client = await (await startServer({ riders: true })).join(TOKEN);
  expect(() => client.on('update', () => {})).toThrow('There is no event "update". Use streamedIn, updated');
  expect(() => client.on('updated')).toThrow('must be a function');
  expect(() => client.project({ resolve() {} })).toThrow('needs a function "move"');
  expect((await client.request('A', '1')).message).toContain('floor is not valid: expected number');
  expect((await client.request('A', 1, 'teleport')).message).toContain('"call" or "goto"');
  expect((await client.subscribe({ bucket: 1 })).message).toContain('no key "bucket"');

  expect(() => trackCabins(Promise.resolve(client))).toThrow('await connect');
  await expect(joinRide(Promise.resolve(client))).rejects.toThrow('await connect');
  await expect(joinRide(client, { spawn: [0, 0, 0] })).rejects.toThrow('no joinRide option "spawn"');
  const ride = await joinRide(client);
  expect(() => ride.update({ foward: 1 })).toThrow('There is no control "foward". Use forward,');
  expect(() => ride.on('correct', () => {})).toThrow('Use corrected, hitJudged');
});
