import { expect } from 'vitest';
import { redisTest as test } from '../../support/redis';
import { spreadOver, startNodes } from './nodes';

const ENTITY = { engineEntity: '0xAB', position: [9, 0, 0], floorCount: 5 };

test('a scope adopts, drives and reads lifts in buckets that another node owns', async () => {
  const { nodes, soon } = await startNodes();
  const scope = nodes[0].server.scope('game');
  const states = [];
  nodes[0].server.on('stateChanged', ({ id, state }) => id === 'ab@3' && states.push(state));
  expect(
    scope
      .all()
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['A', 'B', 'C', 'D']);
  const { id } = await scope.adopt({ ...ENTITY, bucket: 3 });
  expect(await scope.goTo(id, 1, { travelMs: 100 })).toEqual({ ok: true });
  expect(scope.get(id).state).toBe('moving');
  await soon(() => states).toEqual(['idle', 'moving', 'opening']);
  expect(await scope.compartments.adopt({ id: 'boot', lift: id })).toEqual({ ok: true, id: 'boot' });
  expect(scope.compartments.get('boot').bucket).toBe(3);
  expect(await nodes[1].server.scope('rival').goTo(id, 2)).toMatchObject({ reason: 'not_owner' });
  expect(await scope.adopt({ ...ENTITY, spacing: NaN })).toMatchObject({
    message: expect.stringContaining('spacing is NaN'),
  });
  expect((await scope.adopt({ ...ENTITY, position: [0, NaN, 0] })).message).toContain('position holds NaN');
});

test('stopping a scope removes its lifts from every bucket, and every host hears it', async () => {
  const { nodes } = await startNodes();
  const removed = [];
  nodes[1].server.on('removed', ({ id }, reason) => removed.push(`${id} ${reason}`));
  const scope = nodes[0].server.scope('game');
  await Promise.all([0, 3].map((bucket) => scope.adopt({ ...ENTITY, bucket })));
  expect(await scope.stop()).toEqual({ ok: true });
  expect(scope.all()).toHaveLength(4);
  await expect.poll(() => removed.sort()).toEqual(['ab@0 scope_stopped', 'ab@3 scope_stopped']);
});

test('a scope that starts again without waiting for its stop keeps what it then adopts', async () => {
  const [{ server }] = (await startNodes(1)).nodes;
  const [stopped, { id }] = await Promise.all([
    server.scope('game').stop(),
    server.scope('game').adopt(ENTITY),
  ]);
  expect([stopped, server.scope('game').get(id)?.id]).toEqual([{ ok: true }, 'ab@0']);
});

test('a host hears of the lifts that are lost when Redis comes back empty', async () => {
  const { redis, nodes } = await startNodes(1);
  const removed = [];
  nodes[0].server.on('removed', ({ id }) => removed.push(id));
  const scope = nodes[0].server.scope('game');
  for (const bucket of [0, 7]) await scope.adopt({ ...ENTITY, bucket });
  await redis.client().flushall();
  await expect.poll(() => removed.sort()).toEqual(['ab@0', 'ab@7']);
  expect(await scope.goTo('D', 1)).toEqual({ ok: true });
});

test('an adopted lift goes on at the next owner without being adopted again', async () => {
  const { nodes, add, clock } = await startNodes(1);
  const scope = nodes[0].server.scope('game');
  const { id } = await scope.adopt({ ...ENTITY, bucket: 7 });
  await scope.goTo(id, 4);
  const before = scope.get(id);
  const second = await add();
  await spreadOver([...nodes, second]);
  await nodes[0].server.close();
  expect(await scope.goTo(id, 1)).toMatchObject({ reason: 'unavailable' });
  expect((await second.api(`/api/lifts/${id}`)).body).toEqual(before);
  clock.advance(60_000);
  await expect
    .poll(() => second.server.scope('game').get(id))
    .toMatchObject({ activeFloor: 4, state: 'idle' });
});

test('nodes that mirror only what they own hear each change once between them', async () => {
  const { nodes } = await startNodes(2, { mirror: 'owned' });
  const [first, second] = nodes.map(({ server }) => server.scope('game'));
  await expect
    .poll(() => [first, second].map((scope) => scope.all().map(({ id }) => id)))
    .toEqual([
      ['A', 'B'],
      ['C', 'D'],
    ]);
  const heard = [];
  nodes.forEach(({ server }, node) => server.on('stateChanged', ({ id }) => heard.push([node, id])));
  for (const id of ['D', 'A']) expect(await first.goTo(id, 2)).toEqual({ ok: true });
  expect(heard).toEqual([
    [1, 'D'],
    [0, 'A'],
  ]);
});

test('an id that a scope chooses is held in one bucket, is found from any node, and outlives its owner', async () => {
  const { nodes } = await startNodes();
  const [first, second] = nodes.map(({ server }) => server.scope('game'));
  const east = { id: 'east', position: [9, 0, 0], floorCount: 5 };
  expect(await first.adopt({ ...east, bucket: 3 })).toEqual({ ok: true, id: 'east' });
  expect(await second.adopt({ ...east, bucket: 3 })).toEqual({ ok: true, id: 'east' });
  expect(await second.adopt({ ...east, bucket: 1 })).toMatchObject({ reason: 'conflict' });
  expect(await first.adopt({ ...east, id: 'A', bucket: 3 })).toMatchObject({ reason: 'conflict' });
  expect(await second.teleport('east', 2)).toEqual({ ok: true });
  await nodes[1].server.close();
  expect(await first.goTo('east', 4)).toEqual({ ok: true });
  expect(first.get('east')).toMatchObject({ bucket: 3, owner: 'game', activeFloor: 2, targetFloor: 4 });
  await first.remove('east');
  expect(await first.adopt({ ...east, bucket: 1 })).toEqual({ ok: true, id: 'east' });
});

test("a scope defines, retunes and acts as a player in another node's bucket", async () => {
  const { nodes, soon } = await startNodes();
  const { server } = nodes[0];
  const scope = server.scope('game');
  const define = { do: 'define', definition: { id: 'E', bucket: 3, floors: { count: 4 } } };
  expect(await scope.command(define)).toEqual({ ok: true, id: 'E' });
  expect(await nodes[1].server.scope('rival').command(define)).toMatchObject({ reason: 'not_owner' });
  await scope.command({ do: 'retune', profile: 'default', values: { doorDwellMs: 700 } });
  await soon(() => scope.get('E').tuning.doorDwellMs).toBe(700);
  server.players.set('p', { position: [0, 0, 0], bucket: 3 });
  const press = (command) => scope.command({ floor: 3, ...command }, { as: 'p' });
  expect(await press({ do: 'goto', lift: 'E' })).toEqual({ ok: true });
  expect(await press({ do: 'call', lift: 'D', floor: 9 })).toMatchObject({ reason: 'too_far' });
  expect(await press({ do: 'goto', lift: 'A' })).toMatchObject({ reason: 'unknown_lift' });
});
