import { expect } from 'vitest';
import { askOnce } from '../../../web/client/extension';
import { redisTest as test } from '../../support/redis';
import { TOKEN } from '../../support/server';
import { spreadOver, startNodes } from './nodes';

const ids = (things) => things.map(({ id }) => id).sort();
const floors = { count: 3, spacing: 3 };

test('buckets spread over the nodes, and each node runs only its own lifts', async () => {
  const { nodes } = await startNodes();
  const { body } = await nodes[0].api('/api/nodes');
  expect(Object.fromEntries(body.nodes.map(({ url, buckets }) => [url, buckets]))).toEqual({
    [nodes[0].server.url]: [0, 1],
    [nodes[1].server.url]: [2, 3],
  });
  const metrics = await fetch(`${nodes[1].server.url}/metrics`, {
    headers: { Authorization: `Bearer ${TOKEN}` },
  });
  expect(await metrics.text()).toContain('hoistway_lifts{state="idle"} 2');
  expect((await nodes[0].api('/api/nodes', { token: 'player:p' })).status).toBe(403);
});

test('an operator on any node sees and drives every bucket, and gets the update before the answer', async () => {
  const { nodes, soon } = await startNodes();
  const [first, second] = [await nodes[0].join(TOKEN), await nodes[1].join(TOKEN)];
  expect([ids(first.lifts.all()), ids(first.compartments.all())]).toEqual([['A', 'B', 'C', 'D'], ['van']]);
  for (const id of ['A', 'D']) {
    expect(await first.request(id, 4)).toEqual({ ok: true });
    expect(first.lifts.get(id).state).toBe('moving');
    await soon(() => second.lifts.get(id).state).toBe('moving');
  }
  expect(await first.toggle('van')).toEqual({ ok: true });
  expect(await first.hallCall('east', 3, 'up', 2)).toEqual({ ok: true });
  expect(await first.hallCall('east', 3, 'up', 77)).toMatchObject({ reason: 'unknown_lift' });
  expect(await first.request('nowhere', 1)).toMatchObject({ reason: 'unknown_lift' });
});

test("an operator on any node reads a moving vehicle's speed", async () => {
  const { nodes } = await startNodes();
  for (const [node, speed] of [
    [nodes[0], 2.5],
    [nodes[1], 4],
    [nodes[1], 0],
  ]) {
    const client = await node.join(TOKEN);
    await client.command({ do: 'speed', compartment: 'van', value: speed });
    const report = await new Promise((resolve) => askOnce(client, ['report', { name: 'vehicles' }], resolve));
    expect(report).toEqual({ ok: true, vehicles: speed === 0 ? [] : [{ id: 'van', speed }] });
  }
});

test('a plain client gets one welcome and one full sync, and its requests apply in order', async () => {
  const { nodes } = await startNodes();
  const { socket, heard } = await nodes[0].plainSocket();
  expect(heard.map(({ name }) => name)).toEqual(['welcome', 'sync']);
  expect([heard[1].payload.full, ids(heard[1].payload.lifts)]).toEqual([true, ['A', 'B', 'C', 'D']]);
  const commands = [
    { do: 'define', definition: { id: 'new', bucket: 3, floors } },
    { do: 'goto', lift: 'new', floor: 2 },
    { do: 'pause', lift: 'new' },
    { do: 'resume', lift: 'new' },
  ];
  const answers = await Promise.all(commands.map((command) => socket.emitWithAck('request', { command })));
  expect(answers.map(({ ok }) => ok)).toEqual([true, true, true, true]);
  expect(await socket.emitWithAck('request', { command: { do: 'fly' } })).toMatchObject({
    reason: 'invalid',
  });
  await expect.poll(() => socket.connected).toBe(false);
});

test('the routes answer for every bucket through any node, and a retry through another applies once', async () => {
  const { nodes } = await startNodes();
  for (const { api } of nodes) {
    expect(ids((await api('/api/lifts')).body)).toEqual(['A', 'B', 'C', 'D']);
    expect((await api('/api/lifts/D')).body.bucket).toBe(3);
    expect((await api('/api/lifts/Z')).status).toBe(404);
    expect((await api('/api/banks')).body).toMatchObject([{ id: 'east', bucket: 2 }]);
    const headers = { 'Idempotency-Key': 'once' };
    expect((await api('/api/compartments/van/toggle', { method: 'POST', headers })).status).toBe(200);
  }
  expect((await nodes[0].api('/api/compartments')).body).toMatchObject([{ state: 'lowering', revision: 2 }]);
});

test('a subscription narrows and widens across nodes', async () => {
  const { nodes } = await startNodes();
  const client = await nodes[0].join(TOKEN, { subscription: { buckets: [2] } });
  expect(ids(client.lifts.all())).toEqual(['C']);
  expect(await client.request('D', 2)).toEqual({ ok: true });
  await client.subscribe({ buckets: [1], lifts: ['D'] });
  expect(ids(client.lifts.all())).toEqual(['B', 'D']);
  await client.subscribe({ buckets: [] });
  expect(client.lifts.all()).toEqual([]);
});

test('an id is one lift in the whole service, until it is removed', async () => {
  const { nodes } = await startNodes();
  const clients = [await nodes[0].join(TOKEN), await nodes[1].join(TOKEN)];
  const define = (client, bucket, more = {}) =>
    client.command({ do: 'define', definition: { id: 'twin', bucket, floors, ...more } });
  expect(await define(clients[0], 0, { capacity: -1 })).toMatchObject({ reason: 'invalid' });
  const answers = await Promise.all([define(clients[0], 1), define(clients[1], 2)]);
  expect(answers.map(({ reason }) => reason ?? 'ok').sort()).toEqual(['conflict', 'ok']);
  expect(await clients[0].request('twin', 1)).toEqual({ ok: true });
  expect(await clients[1].command({ do: 'remove', lift: 'twin' })).toEqual({ ok: true });
  // As a file would have it, in a bucket that does not run yet.
  expect(await define(clients[1], '9')).toMatchObject({ ok: true });
  expect(await clients[0].request('twin', 2)).toEqual({ ok: true });
  expect(clients[0].lifts.get('twin')).toMatchObject({ bucket: 9, targetFloor: 2 });
});

test('a retune holds in every bucket when it is answered, and in one that starts later', async () => {
  const { nodes } = await startNodes();
  const client = await nodes[1].join(TOKEN);
  expect(await client.command({ do: 'retune', profile: 'default', values: { doorDwellMs: 1234 } })).toEqual({
    ok: true,
  });
  await client.command({ do: 'define', definition: { id: 'late', bucket: 8, floors } });
  const { heard } = await nodes[0].plainSocket();
  expect(heard[1].payload.lifts.map(({ info }) => info.tuning.doorDwellMs)).toEqual(Array(5).fill(1234));
  expect((await client.profiles()).profiles).toMatchObject([{ values: { doorDwellMs: 1234 } }]);
  expect((await client.audit()).entries.map(({ what }) => what.do)).toEqual(['define', 'retune']);
});

test('the console lists and commands across nodes, into one audit log', async () => {
  const { nodes } = await startNodes();
  const client = await nodes[0].join(TOKEN);
  expect((await client.exec('elevator.list')).table.rows.map(([id]) => id)).toEqual(['A', 'B', 'C', 'D']);
  expect((await client.exec('elevator.list 3')).table.rows.map(([id]) => id)).toEqual(['D']);
  expect((await client.exec('elevator.list 44')).lines).toEqual(['No lifts.']);
  for (const id of ['D', 'A', 'C'])
    expect((await client.exec(`elevator.goto ${id} 2`)).lines).toEqual(['Done.']);
  const page = await client.audit({ count: 2 });
  expect(page.entries.map(({ number, what }) => `${number} ${what.lift}`)).toEqual(['3 C', '2 A']);
  expect(await client.audit({ before: page.next })).toMatchObject({
    entries: [{ what: { lift: 'D' } }],
    next: null,
  });
});

test('simulated traffic runs at its bank’s owner', async () => {
  const { nodes } = await startNodes();
  const { socket } = await nodes[0].plainSocket();
  const demand = { pattern: 'lunch', rate: 20, seed: 1 };
  expect((await socket.emitWithAck('traffic', { do: 'start', demand })).running).toMatchObject({ bucket: 2 });
  expect((await socket.emitWithAck('traffic', { do: 'status' })).running).toMatchObject({ bank: 'east' });
  expect((await socket.emitWithAck('traffic', { do: 'stop' })).running).toBeNull();
});

test('a view and an inspection feed go on when their bucket moves, and no lift streams out', async () => {
  const { nodes, add, soon } = await startNodes(1);
  const { socket, heard } = await nodes[0].plainSocket();
  await socket.emitWithAck('xstate.inspecting', { channel: 1, subjects: [{ kind: 'lift', id: 'D' }] });
  const second = await add();
  await spreadOver([...nodes, second]);
  const frames = () => heard.flatMap(({ payload }) => payload.frames ?? []);
  await soon(() => frames().filter(({ type }) => type === 'service.register')).toHaveLength(2);
  await second.api('/api/lifts/D/requests', { body: { floor: 5 } });
  await soon(() => JSON.stringify(frames())).toContain('PRESS');
  await soon(() => heard.findLast(({ name }) => name === 'sync').payload.lifts.at(-1).status.state).toBe(
    'moving',
  );
  const syncs = heard.filter(({ name }) => name === 'sync').slice(1);
  expect(syncs.filter(({ payload }) => payload.full || payload.goneLifts)).toEqual([]);
});

test('the limits on profiles and on reads hold through any node', async () => {
  const { nodes, add } = await startNodes(1, { limits: { maxProfiles: 1 } });
  nodes.push(await add({ limits: { maxProfiles: 1, readsPerS: 30 } }));
  const retune = { do: 'retune', profile: 'another', values: {} };
  expect(await (await nodes[1].join(TOKEN)).command(retune)).toMatchObject({ reason: 'limit_reached' });
  const reasons = [];
  for (let sockets = 0; sockets < 4; sockets++) {
    const { socket } = await nodes[1].plainSocket({ token: 'player:p' });
    for (let count = 0; count < 8; count++)
      reasons.push((await socket.emitWithAck('exec', { line: 'elevator.list' })).reason);
  }
  expect(reasons).toEqual([...Array(30).fill(undefined), 'rate_limited', 'rate_limited']);
});
