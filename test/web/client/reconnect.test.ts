import { expect, test } from 'vitest';
import { Replica } from '../../../web/client/replica';
import { startServer, TOKEN } from '../../support/server';
import { virtualNetwork } from '../../support/virtualNetwork';

function joined() {
  const net = virtualNetwork();
  const peer = net.join({ delayMs: () => 20 });
  net.clock.advance(100);
  return { ...net, ...peer };
}

test('a client that was away catches up with what it missed', () => {
  const { clock, client, cut, restore, command } = joined();
  const states = [];
  client.on('connection', (state) => states.push(state));
  cut();
  command({ do: 'goto', lift: 'A', floor: 2 });
  clock.advance(5000);
  restore();
  clock.advance(20);
  expect(client.lifts.get('A')).toMatchObject({ state: 'open', shownHeight: 7 });
  expect(states).toEqual(['reconnecting', 'connected']);
});

test('a press made offline is refused at once, and is not applied after the rejoin', async () => {
  const { clock, client, cut, restore } = joined();
  cut();
  expect(await client.request('A', 3)).toMatchObject({ ok: false, reason: 'unavailable' });
  restore();
  clock.advance(1000);
  expect(client.lifts.get('A')).toMatchObject({ state: 'idle', requested: [] });
});

test.each([
  ['request', 10],
  ['answer', 30],
])('a toggle whose %s was lost applies once', async (_, cutAfterMs) => {
  const { clock, client, cut, restore } = joined();
  const answer = client.toggle('van');
  clock.advance(cutAfterMs);
  cut();
  restore();
  clock.advance(200);
  expect(await answer).toEqual({ ok: true });
  expect(client.compartments.get('van')).toMatchObject({ state: 'lowering', held: true, revision: 2 });
});

test('a request is answered even when the link never returns', async () => {
  const { clock, client, cut } = joined();
  const answer = client.request('A', 3);
  cut();
  clock.advance(10_000);
  expect(await answer).toMatchObject({ ok: false, reason: 'unavailable' });
});

test('an older revision is ignored', () => {
  const replica = new Replica();
  replica.apply([{ id: 'A', info: {}, status: { revision: 5 } }], true);
  expect(replica.apply([{ id: 'A', status: { revision: 4 } }], false)).toEqual([]);
  expect(replica.entries.get('A').status.revision).toBe(5);
});

test('a client rejoins a restarted server by itself, and drops the lifts that have gone', async () => {
  const first = await startServer();
  const client = await first.join(TOKEN);
  const events = [];
  for (const name of ['streamedIn', 'streamedOut'])
    client.on(name, (lift) => events.push(`${name} ${lift.id}`));
  await first.server.close();
  const building = { lifts: [{ id: 'B', floors: { count: 2, spacing: 3 } }] };
  await startServer({ building, port: Number(new URL(first.server.url).port) });
  await expect.poll(() => events).toEqual(['streamedOut A', 'streamedIn B']);
  expect(await client.request('B', 1)).toEqual({ ok: true });
});
