import { expect, test } from 'vitest';
import { startServer, TOKEN } from '../support/server';
import { liftEvents, reaches, startHosted } from '../web/client/hosted';

test('a client that has had no update yet gets a snapshot after a dropped transport, then updates', async () => {
  const { server, clock, join, drop, mend } = await startHosted();
  const client = await join(TOKEN, { subscription: { lifts: ['A'] } });
  const states = [];
  client.on('updated', ({ state }) => states.push(state));
  drop();
  await reaches(client, 'reconnecting');
  expect(await server.scope('elsewhere').call('A', 2)).toEqual({ ok: true });
  clock.advance(1000);
  mend();
  await reaches(client, 'connected');
  expect(states).toEqual(['moving']);
  clock.advance(client.lifts.get('A').remainingMs + 100);
  await expect.poll(() => states).toEqual(['moving', 'opening']);
});

test('a press made offline is refused, and does not go out with the rejoin', async () => {
  const { join, drop, mend } = await startHosted();
  const client = await join(TOKEN);
  const events = liftEvents(client);
  drop();
  await reaches(client, 'reconnecting');
  expect(await client.request('A', 3)).toMatchObject({ ok: false, reason: 'unavailable' });
  mend();
  await reaches(client, 'connected');
  await client.toggle('van');
  expect(client.lifts.get('A')).toMatchObject({ state: 'idle', requested: [] });
  expect(events).toEqual([]);
});

test.each(['request', 'answer'])('a toggle whose %s dies with the transport applies once', async (lost) => {
  let applied = 0;
  const access = () => {
    if (++applied === 1 && lost === 'answer') cut();
    return true;
  };
  const { join, drop, mend } = await startHosted({ access });
  const cut = () => (drop(), mend());
  const client = await join(TOKEN);
  const states = [];
  client.on('connection', (state) => states.push(state));
  if (lost === 'request') cut();
  expect(await client.toggle('van')).toEqual({ ok: true });
  expect(states).toEqual(['reconnecting', 'connected']);
  expect([applied, client.compartments.get('van').state]).toEqual([1, 'lowering']);
});

test('at whatever point of a trip a client joins, a whole snapshot comes before any update', async () => {
  const { clock, join, plainSocket } = await startServer();
  const operator = await join(TOKEN);
  await operator.request('A', 2);
  const joiners = [];
  for (let step = 0; step < 20; step++) {
    const joining = plainSocket();
    // News is on its way while the handshake is.
    await operator.command({ do: 'interaction', lift: 'A', value: step % 2 === 1 });
    joiners.push(await joining);
    clock.advance(450);
  }
  await operator.command({ do: 'lock', lift: 'A', value: true });
  clock.advance(100);
  const statusesOf = (heard) => heard.flatMap(({ payload }) => payload.lifts?.[0].status ?? []);
  await expect.poll(() => joiners.every(({ heard }) => statusesOf(heard).at(-1).locked)).toBe(true);

  for (const { heard } of joiners) {
    expect(heard.slice(0, 2)).toMatchObject([
      { name: 'welcome' },
      { name: 'sync', payload: { full: true, lifts: [{ info: { id: 'A' } }] } },
    ]);
    const revisions = statusesOf(heard).map(({ revision }) => revision);
    expect(revisions).toEqual([...new Set(revisions)].sort((a, b) => a - b));
  }
  const joinedIn = new Set(joiners.map(({ heard }) => statusesOf(heard)[0].state));
  expect([...joinedIn]).toEqual(['moving', 'opening', 'open', 'closing', 'idle']);
});
