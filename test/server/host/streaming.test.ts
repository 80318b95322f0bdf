import { expect, test } from 'vitest';
import { startGame } from '../../support/game';
import { virtualNetwork } from '../../support/virtualNetwork';
import { Replication } from '../../../server/engine/sessions/replication';
import { Authority } from '../../../server/engine/authority';

function eventsOf(client) {
  const events = [];
  for (const name of ['streamedIn', 'updated', 'streamedOut'])
    client.on(name, (lift) => events.push(`${name} ${lift.bucket}`));
  return events;
}

test('a lift streams in at 225 m and out beyond 275 m, and pacing at either edge causes no churn', async () => {
  const { server, player, catchUp } = await startGame();
  const client = await player('p', { position: [400, 0, 0] });
  const events = eventsOf(client);
  const seen = [];
  for (const x of [225.1, 225, 226, 224, 275, 274, 275.1, 274, 276, 226]) {
    server.players.set('p', { position: [-x, 0, 900] });
    await catchUp(client);
    seen.push(client.lifts.all().length);
  }
  expect(seen).toEqual([0, 1, 1, 1, 1, 1, 0, 0, 0, 0]);
  expect(events).toEqual(['streamedIn 0', 'streamedOut 0']);
});

test('distance is to the whole of a long level shaft, not to its base', async () => {
  const { adopt, player } = await startGame();
  const { id } = await adopt({
    engineEntity: '2',
    position: [1000, 1000, 0],
    up: [1, 1, 0],
    floorCount: 2,
    spacing: 3000,
  });
  const client = await player('p', { position: [2000 + 159, 2000 - 159, 0] });
  expect(client.lifts.all().map((lift) => lift.id)).toEqual([id]);
});

test('a bucket change swaps the whole set, and nothing of the other bucket gets through', async () => {
  const { server, scope, id, adopt, player, catchUp, api } = await startGame();
  await adopt({ bucket: 1 });
  const client = await player('p');
  const events = eventsOf(client);
  await scope.goTo(id, 2);
  server.players.set('p', { bucket: 1 });
  await catchUp(client);
  expect(events).toEqual(['streamedOut 0', 'streamedIn 1']);
  const refusal = await client.request(id, 1);
  expect(refusal).toEqual({ ok: false, reason: 'unknown_lift', message: `There is no lift "${id}".` });
  expect((await api('/api/lifts', { token: 'player:p' })).body.map(({ bucket }) => bucket)).toEqual([1]);
  expect((await api(`/api/lifts/${id}`, { token: 'player:p' })).status).toBe(404);
});

test('a viewer needs no position, and follows the buckets and lifts that it names', async () => {
  const { adopt, id, plainSocket } = await startGame();
  const [one, two] = [await adopt({ bucket: 1 }), await adopt({ bucket: 2 })];
  const { socket, heard } = await plainSocket({ token: 'viewer:v', subscription: { buckets: [1] } });
  expect(heard.at(-1).payload.lifts.map((lift) => lift.id)).toEqual([one.id]);
  await socket.emitWithAck('subscribe', { lifts: [id, two.id] });
  expect(heard.at(-1).payload).toMatchObject({ goneLifts: [one.id], lifts: [{ id }, { id: two.id }] });
});

test('a player cannot subscribe its way into another bucket', async () => {
  const { adopt, plainSocket } = await startGame();
  await adopt({ bucket: 1 });
  const { socket, heard } = await plainSocket({ token: 'player:p', subscription: { buckets: [1] } });
  expect(await socket.emitWithAck('subscribe', { buckets: [1] })).toMatchObject({ reason: 'forbidden' });
  expect(heard.flatMap(({ payload }) => payload.lifts ?? [])).toEqual([]);
});

test('a slow client gets the latest state, not the backlog', () => {
  const { world, clock, command } = virtualNetwork();
  const link = { congested: false, sent: [], send: (_, sync) => link.sent.push(sync) };
  new Replication(new Authority(world, clock)).join(link, { id: 'v', role: 'viewer' }, {});
  link.congested = true;
  for (let trip = 1; trip <= 100; trip++) {
    command({ do: 'goto', lift: 'A', floor: trip % 2 });
    clock.advance(10_000);
  }
  link.congested = false;
  clock.advance(50);
  expect(link.sent.map(({ lifts }) => lifts.map(({ status }) => status.revision))).toEqual([[1], [501]]);
});

test('2,048 lifts run with 200 moving clients, and the next adoption is refused cleanly', async () => {
  const { server, scope, adopt, player, catchUp, clock } = await startGame();
  const spot = (index) => [(index % 64) * 100, Math.floor(index / 64) * 100, 0];
  for (let index = 1; index < 2048; index++)
    await adopt({ engineEntity: index.toString(16), position: spot(index) });
  expect(await adopt({ engineEntity: 'FFFF' })).toMatchObject({ ok: false, reason: 'limit_reached' });
  expect((await adopt()).ok).toBe(true);

  const walk = (index, step) => [((index * 311) % 6300) + step * 40, ((index * 173) % 3100) - step * 15, 0];
  const clients = await Promise.all(
    Array.from({ length: 200 }, (_, index) => player(`p${index}`, { position: walk(index, 0) })),
  );
  await Promise.all(scope.all().map(({ id }, index) => scope.goTo(id, 1 + (index % 2))));
  for (let step = 1; step <= 4; step++) {
    clients.forEach((_, index) => server.players.set(`p${index}`, { position: walk(index, step) }));
    clock.advance(1100);
    await Promise.all(clients.map(catchUp));
  }
  const lifts = scope.all();
  const brief = ({ id, revision, state, height }) => `${id} ${revision} ${state} ${height}`;
  expect(lifts.map(({ state }) => state)).toEqual(Array(2048).fill('open'));
  clients.forEach((client, index) => {
    const [x, y] = walk(index, 4);
    const within = (metres) =>
      lifts.filter(({ position }) => Math.hypot(position[0] - x, position[1] - y) <= metres).map(brief);
    const held = client.lifts.all().map(brief);
    expect(held).toEqual(expect.arrayContaining(within(225)));
    expect(within(275)).toEqual(expect.arrayContaining(held));
  });
});
