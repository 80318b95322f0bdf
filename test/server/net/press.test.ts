import { expect, test, vi, onTestFinished } from 'vitest';
import { createServer } from '../../../server';
import { connect } from '../../../web/client';
import { startServer, TOKEN, TOWER } from '../../support/server';

test('a press lights the button before its answer arrives, and others see the whole trip', async () => {
  const { clock, join } = await startServer();
  const [operator, viewer] = [await join(TOKEN), await join()];
  expect(await operator.request('A', 2, 'call')).toEqual({ ok: true });
  expect(operator.lifts.get('A')).toMatchObject({
    state: 'moving',
    requested: [2],
    originFloor: 0,
    targetFloor: 2,
  });
  const revisions = [];
  viewer.on('updated', (lift) => revisions.push(lift.revision));
  for (const [ms, state] of [
    [100, 'moving'],
    [3400, 'opening'],
    [1000, 'open'],
    [3000, 'closing'],
    [1000, 'idle'],
  ]) {
    clock.advance(ms);
    await expect.poll(() => viewer.lifts.get('A').state).toBe(state);
  }
  expect(revisions).toEqual([2, 3, 4, 5, 6]);
  expect(viewer.lifts.get('A')).toMatchObject({
    height: 7,
    activeFloor: 2,
    requested: [],
    flags: { doorsClosed: true },
  });
});

test('a refusal comes back with its reason, and changes nothing', async () => {
  const { join } = await startServer();
  const client = await join(TOKEN);
  expect(await client.request('A', 99)).toMatchObject({ ok: false, reason: 'unknown_floor' });
  expect(await client.request('__proto__', 1)).toMatchObject({ ok: false, reason: 'unknown_lift' });
  expect(await client.request('A', NaN)).toMatchObject({
    reason: 'invalid',
    message: expect.stringContaining('floor'),
  });
  expect(client.lifts.get('A').revision).toBe(1);
  expect(await client.request('A', 1)).toEqual({ ok: true });
});

test.each([
  ['request', { command: { do: 'call', lift: 'A', floor: '1' } }],
  ['request', { command: { do: 'call', lift: 'A', floor: 1, revision: 9 } }],
  ['request', 'call A 1'],
  ['constructor', {}],
  ['error', {}],
])('a malformed %s message ends that connection and no other', async (name, payload) => {
  const { join, plainSocket } = await startServer();
  const bystander = await join(TOKEN);
  const { socket } = await plainSocket();
  expect(await socket.emitWithAck(name, payload)).toMatchObject({ ok: false, reason: 'invalid' });
  await expect.poll(() => socket.connected).toBe(false);
  expect(await bystander.request('A', 1)).toEqual({ ok: true });
});

test('a jumping wall clock changes nothing on either side', async () => {
  const server = await createServer({ building: TOWER, port: 0 });
  const client = await connect(server.url, { token: server.token });
  onTestFinished(async () => {
    vi.useRealTimers();
    client.close();
    await server.close();
  });
  await client.command({ do: 'goto', lift: 'A', floor: 9, travelMs: 3_600_000 });
  vi.setSystemTime(Date.now() + 86_400_000);
  await client.request('A', 3);
  expect(client.lifts.get('A').state).toBe('moving');
  expect(client.lifts.get('A').remainingMs).toBeGreaterThan(3_400_000);
});
