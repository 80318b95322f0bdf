import { expect } from 'vitest';
import { joinRide } from '../../../web/riders';
import { redisTest as test } from '../../support/redis';
import { freePort } from '../../support/redisProcess.mjs';
import { TOKEN } from '../../support/server';
import { spreadOver, startNodes } from './nodes';

const ids = (client) => client.lifts.all().map(({ id }) => id);
const BY_THE_DOOR = [2, 0, 0];

async function playersOn({ server }) {
  const response = await fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${TOKEN}` } });
  return Number(/sessions\{role="player"\} (\d+)/.exec(await response.text())[1]);
}

const playersOnEach = (nodes) => expect.poll(() => Promise.all(nodes.map(playersOn)));

test('the SDK is sent to the owner of the player’s bucket, and follows the player from bucket to bucket', async () => {
  const { nodes, soon } = await startNodes();
  nodes[0].server.players.set('pat', { position: BY_THE_DOOR, bucket: 3 });
  const client = await nodes[0].join('player:pat');
  await playersOnEach(nodes).toEqual([0, 1]);
  await soon(() => ids(client)).toEqual(['D']);
  expect(await client.request('D', 0)).toEqual({ ok: true });
  expect(await client.request('A', 0)).toMatchObject({ reason: 'unknown_lift' });

  nodes[1].server.players.set('pat', { bucket: 1 });
  await soon(() => ids(client)).toEqual(['B']);
  await playersOnEach(nodes).toEqual([1, 0]);
  nodes[1].server.players.set('pat', { bucket: 0 });
  await soon(() => ids(client)).toEqual(['A']);
  expect(await client.request('A', 0)).toEqual({ ok: true });
});

test('a plain client is served through the node that it came to', async () => {
  const { nodes, soon } = await startNodes();
  const { players } = nodes[0].server;
  players.set('pat', { position: BY_THE_DOOR, bucket: 3 });
  const { socket, heard } = await nodes[0].plainSocket({ token: 'player:pat' });
  expect(heard[1].payload.lifts.map(({ id }) => id)).toEqual(['D']);
  const call = () => socket.emitWithAck('request', { command: { do: 'call', lift: 'D', floor: 0 } });
  expect(await call()).toEqual({ ok: true });
  players.set('pat', { position: [100, 0, 0] });
  expect(await call()).toMatchObject({ reason: 'too_far' });
  players.set('pat', { position: BY_THE_DOOR, alive: false });
  expect(await call()).toMatchObject({ reason: 'not_alive' });
  expect((await nodes[0].api('/api/lifts', { token: 'player:pat' })).body).toMatchObject([{ id: 'D' }]);
  expect((await nodes[0].api('/api/players')).body.players).toMatchObject([{ id: 'pat', alive: false }]);
  players.delete('pat');
  await soon(() => heard.at(-1).payload).toEqual({ now: expect.any(Number), full: true });
  await expect.poll(() => nodes[1].server.players.all()).toEqual([]);
});

test('a player who cannot reach the owner’s address is served through the first node', async () => {
  const { nodes, add } = await startNodes(1);
  nodes.push(await add({ advertise: `http://127.0.0.1:${await freePort()}` }));
  await spreadOver(nodes);
  nodes[0].server.players.set('pat', { position: BY_THE_DOOR, bucket: 3 });
  const client = await nodes[0].join('player:pat');
  expect(await client.request('D', 0)).toEqual({ ok: true });
  await playersOnEach(nodes).toEqual([1, 0]);
});

test('a rider who could not reach one owner is still sent on to the next, and rides there', async () => {
  const { nodes, add, soon } = await startNodes(1, { riders: true });
  nodes.push(await add({ advertise: `http://127.0.0.1:${await freePort()}` }));
  await spreadOver(nodes);
  nodes[0].server.players.set('pat', { position: [4, 0, 0], bucket: 3 });
  const ride = await joinRide(await nodes[0].join('player:pat'));
  await nodes[1].server.close();
  await soon(() => ride.press('D', 0)).toEqual({ ok: true });
});

test('a player who changes bucket again and again is sent on each time', async () => {
  const { nodes, soon } = await startNodes();
  nodes[0].server.players.set('pat', { position: BY_THE_DOOR });
  const client = await nodes[0].join('player:pat');
  for (const bucket of [3, 1, 3, 1, 3]) {
    nodes[0].server.players.set('pat', { bucket });
    await soon(() => ids(client)).toEqual(['ABCD'[bucket]]);
  }
  await playersOnEach(nodes).toEqual([0, 1]);
});

test('a client that came through a proxy is not sent to a node’s own address', async () => {
  const { nodes } = await startNodes();
  nodes[0].server.players.set('pat', { position: BY_THE_DOOR, bucket: 3 });
  const { heard } = await nodes[0].plainSocket({ token: 'player:pat', dialled: 'https://lifts.example' });
  expect(heard.map(({ name }) => name)).toEqual(['welcome', 'sync']);
});

test('the next owner knows where each player stands, though the host’s node has gone', async () => {
  const { nodes, add, clock } = await startNodes(1);
  nodes[0].server.players.set('pat', { position: [100, 0, 0], bucket: 3 });
  await nodes[0].api('/api/players');
  clock.advance(1);
  nodes[0].server.players.set('pat', { position: BY_THE_DOOR });
  await nodes[0].server.close();
  const next = await add();
  expect(next.server.players.get('pat')).toEqual({ position: BY_THE_DOOR, bucket: 3, alive: true });
});

test('a rider joins at the owner, and leaves the bucket with its player', async () => {
  const { nodes, soon } = await startNodes(2, { riders: true });
  nodes[0].server.players.set('pat', { position: [4, 0, 0], bucket: 3 });
  const { socket, heard } = await nodes[0].plainSocket({ token: 'player:pat' });
  expect(await socket.emitWithAck('ride', { do: 'join', key: 'tab' })).toMatchObject({ ok: true });
  await soon(() => heard.some(({ name }) => name === 'riders')).toBe(true);
  nodes[0].server.players.set('pat', { bucket: 1 });
  await soon(() => heard.at(-1).payload.lifts?.[0].id).toBe('B');
  await soon(async () => (await nodes[1].api('/api/players')).body.players).toMatchObject([{ bucket: 1 }]);
  expect(await socket.emitWithAck('ride', { do: 'join', key: 'tab' })).toMatchObject({ ok: true });
});

test("a rider answers to its owner's host, and to players.set on any node", async () => {
  const { nodes, soon } = await startNodes(2, { riders: true });
  await spreadOver(nodes);
  const [far, owner] = nodes.map(({ server }) => server);
  far.players.set('pat', { position: [4, 0, 0], bucket: 3 });
  await joinRide(await nodes[1].join('player:pat'));
  const hits = [];
  owner.on('riderHit', ({ damage }) => hits.push(damage));
  expect([far.riders.get('pat'), far.riders.damage('pat', 5).reason]).toEqual([undefined, 'unavailable']);
  expect([owner.riders.damage('pat', 7).ok, owner.riders.teleport('pat', [20, 0, 0]).ok]).toEqual([
    true,
    true,
  ]);
  far.players.set('pat', { alive: false });
  await soon(() => owner.riders.get('pat')).toMatchObject({ alive: false, health: 93, position: [20, 0, 0] });
  far.players.set('pat', { alive: true, position: [30, 0, 0] });
  await soon(() => owner.riders.get('pat')).toMatchObject({ alive: true, position: [30, 0, 0] });
  expect(hits).toEqual([7]);
});
