import { expect, test, vi } from 'vitest';
import { InspectionChannel } from '../../../server/engine/sessions/inspectionChannel';
import { clientFeed } from '../../../web/workbench/inspector/feed';
import { record } from '../../support/feed';
import { startServer, TOKEN } from '../../support/server';
import { virtualNetwork } from '../../support/virtualNetwork';

const A = [{ kind: 'lift', id: 'A' }];

test('a feed opened in mid-trip shows the active states at once, then each step', async () => {
  const { clock, join } = await startServer();
  const client = await join(TOKEN);
  const departedAt = clock.now();
  await client.request('A', 2);
  clock.advance(1000);
  const seen = record(clientFeed(client, A));
  await expect.poll(() => seen.steps.length).toBe(1);
  expect(seen.steps[0]).toMatchObject({
    event: null,
    active: expect.arrayContaining(['cabin.moving.travelling']),
    timers: [{ state: 'cabin.moving.travelling', since: departedAt, dueAt: departedAt + 3390.625 }],
  });
  await client.command({ do: 'resume', lift: 'A' });
  clock.advance(2500);
  await expect.poll(() => seen.steps.length).toBe(3);
  expect(seen.steps.slice(1)).toMatchObject([
    {
      event: { type: 'RESUME' },
      emitted: [{ type: 'refused', reason: 'not_paused' }],
      record: { revision: 2 },
    },
    {
      at: departedAt + 3390.625,
      transitions: ['cabin.moving.travelling:ARRIVED:1'],
      record: { revision: 3, state: 'opening' },
    },
  ]);
});

test('a player may not inspect', async () => {
  const { join } = await startServer({ authenticate: () => ({ id: 'p1', role: 'player' }) });
  const seen = record(clientFeed(await join(), A));
  await expect.poll(() => seen.state).toBe('forbidden');
  expect(seen.steps).toEqual([]);
});

test("the feed is read-only: the protocol's message for sending an event is a violation", async () => {
  const { plainSocket, api } = await startServer();
  const { socket } = await plainSocket();
  const answer = await socket.emitWithAck('xstate.event', {
    service: 'lift:A',
    event: '{"type":"PRESS","floor":1}',
  });
  expect(answer.reason).toBe('invalid');
  expect((await api('/api/lifts/A')).body.revision).toBe(1);
});

test('a closed feed leaves nothing on the actor', () => {
  const { authority, clock, command } = virtualNetwork();
  const channel = new InspectionChannel(0, A, authority, null, { send() {} });
  const observe = vi.spyOn(channel.observer, 'observe');
  command({ do: 'call', lift: 'A', floor: 1 });
  expect(observe).toHaveBeenCalled();
  observe.mockClear();
  channel.close();
  clock.advance(60_000);
  expect(observe).not.toHaveBeenCalled();
});

test('50 lifts for 10 minutes behind a stuck inspector keep their deadlines, and its queue stays bounded', async () => {
  const lifts = Array.from({ length: 50 }, (_, index) => ({ id: `L${index}`, floors: { count: 3 } }));
  const { authority, world, clock, command } = virtualNetwork({ lifts });
  const link = { congested: true, batches: [], send: (_, { frames }) => link.batches.push(frames) };
  new InspectionChannel(
    0,
    lifts.map(({ id }) => ({ kind: 'lift', id })),
    authority,
    null,
    link,
  );
  const lateness = [];
  world.events.on('changed', (_, at) => lateness.push(clock.now() - at));
  for (let round = 1; round <= 60; round++) {
    for (const { id } of lifts) command({ do: 'call', lift: id, floor: (round % 2) * 2 });
    await Promise.resolve();
    clock.advance(10_000);
  }
  expect(lateness).toHaveLength(50 * 60 * 5);
  expect(Math.max(...lateness)).toBeLessThan(0.01);
  link.congested = false;
  clock.advance(50);
  await Promise.resolve();
  expect(link.batches.map((frames) => frames.length)).toEqual([2000, 50]);
  expect(link.batches[1].map(({ detail }) => detail.record.revision)).toEqual(Array(50).fill(301));
});
