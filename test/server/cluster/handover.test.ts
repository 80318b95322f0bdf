import { expect, onTestFinished, vi } from 'vitest';
import { Authority } from '../../../server/engine/authority';
import { Bus } from '../../../server/cluster/bus';
import { KEYS } from '../../../server/store/redis/keys';
import { redisTest as test } from '../../support/redis';
import { startNodes } from './nodes';

const floors = { count: 3, spacing: 3 };

function spyOn(object, name) {
  const spy = vi.spyOn(object, name);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Keeps back the answers that one node sends to another, as a slow or broken network would. */
function holdAnswers() {
  const { post } = Bus.prototype;
  const held = [];
  const spy = spyOn(Bus.prototype, 'post').mockImplementation(function (node, message) {
    if (message.type === 'answer') held.push({ node, message, bus: this });
    else post.call(this, node, message);
  });
  return { held, spy, post };
}

async function operatorOn(node) {
  const { socket, heard } = await node.plainSocket();
  return { heard, ask: (command) => socket.emitWithAck('request', { command }) };
}

test('a request whose answer was lost with its owner is sent to the next, and applies once', async () => {
  const { nodes } = await startNodes();
  const { ask } = await operatorOn(nodes[0]);
  const { held, spy } = holdAnswers();
  const removal = ask({ do: 'remove', lift: 'D' });
  await expect.poll(() => held).toHaveLength(1);
  spy.mockRestore();
  await nodes[1].server.close();
  expect(await removal).toEqual({ ok: true });
  expect((await nodes[0].api('/api/audit')).body.entries).toHaveLength(1);
});

test('an answer from an owner whose updates are no longer read gives way to that of the next', async () => {
  const { nodes } = await startNodes();
  const { ask } = await operatorOn(nodes[0]);
  const { held, post } = holdAnswers();
  const trip = ask({ do: 'goto', lift: 'D', floor: 1 });
  await expect.poll(() => held).toHaveLength(1);
  await nodes[1].server.close();
  await expect.poll(() => held).toHaveLength(2);
  const { bus, node } = held[1];
  for (const [turn, { message }] of held.entries())
    post.call(bus, node, { ...message, value: { ok: true, turn } });
  expect((await trip).turn).toBe(1);
});

test('every request finds a lift that was made again in another bucket', async () => {
  const { nodes } = await startNodes();
  const [first, second] = await Promise.all(nodes.map(operatorOn));
  await first.ask({ do: 'goto', lift: 'D', floor: 1 });
  await second.ask({ do: 'remove', lift: 'D' });
  await second.ask({ do: 'define', definition: { id: 'D', floors, bucket: 1 } });
  const answers = await Promise.all([1, 2].map((floor) => first.ask({ do: 'goto', lift: 'D', floor })));
  expect(answers).toEqual([{ ok: true }, { ok: true }]);
});

test('a request that throws at its owner is refused and logged, and the node runs on', async () => {
  const logger = { debug() {}, info() {}, warn() {}, error: vi.fn() };
  const { nodes } = await startNodes(2, { logger });
  const { ask } = await operatorOn(nodes[0]);
  spyOn(Authority.prototype, 'request').mockImplementationOnce(() => {
    throw new Error('A fault');
  });
  const goto = { do: 'goto', lift: 'D', floor: 1 };
  expect((await ask(goto)).message).toContain('The server failed at this request');
  expect(logger.error).toHaveBeenCalledOnce();
  expect(await ask(goto)).toEqual({ ok: true });
});

test('an unnamed bucket retires two minutes after its last use, and starts again when needed', async () => {
  const { redis, nodes, clock } = await startNodes(1);
  const [{ api, server }] = nodes;
  const { ask, heard } = await operatorOn(nodes[0]);
  const define = (bucket) => ask({ do: 'define', definition: { id: `N${bucket}`, floors, bucket } });
  for (const bucket of [5, 6, 7, 8]) await define(bucket);
  server.players.set('pat', { position: [0, 0, 0], bucket: 7 });
  for (const lift of ['D', 'N5', 'N7']) await ask({ do: 'remove', lift });
  clock.advance(119_000);
  await ask({ do: 'remove', lift: 'N8' });
  clock.advance(2000);
  await expect
    .poll(async () => (await api('/api/nodes')).body.nodes[0].buckets)
    .toEqual([0, 1, 2, 3, 6, 7, 8]);
  expect(await redis.client().keys('hoistway:bucket:5:*')).toEqual([KEYS.table(5, 'world')]);
  expect(await define(5)).toMatchObject({ ok: true });
  expect(heard.at(-1).payload.lifts).toMatchObject([{ id: 'N5' }]);
});
