import { expect, test, vi } from 'vitest';
import { Bus, FlowControl, MAX_BACKLOG } from '../../../server/cluster/bus';
import { redisTest, startRedis } from '../../support/redis';

redisTest(
  'a burst of messages beyond what Redis holds for a subscriber arrives whole and in order',
  async () => {
    const redis = await startRedis(['--client-output-buffer-limit', 'pubsub 3mb 0 0']);
    const [heard, faults] = [[], []];
    async function busOf(node, version) {
      const [publisher, subscriber] = [redis.client(), redis.client()];
      const bus = new Bus({
        publisher,
        subscriber,
        sender: () => ({ node, version }),
        // A roster from before the sender joined must not be taken for its leaving.
        deliver: (message) => (heard.push(message), bus.dropDepartedNodes({ version: 1, nodes: new Map() })),
        onFailure: (cause) => faults.push(cause),
      });
      await subscriber.on('close', () => faults.push('Redis hung up')).ping();
      return bus;
    }
    const [owner] = await Promise.all([busOf('owner', 2), busOf('newcomer', 1)]);
    const batches = [['first'], ['lift 🛗'.repeat(600_000), 'between'], ['last']];
    for (const batch of batches) {
      for (const payload of batch) owner.post('newcomer', { payload });
      owner.flush();
    }
    await expect.poll(() => heard.length + faults.length).toBeGreaterThan(3);
    expect(faults).toEqual([]);
    expect(heard.map(({ payload }, at) => payload === batches.flat()[at])).toEqual([true, true, true, true]);
  },
);

test('a node that does not keep up is told so, and nothing more is kept for it', () => {
  const [published, onOverrun] = [[], vi.fn()];
  const sender = new FlowControl({ publish: (frame) => published.push(frame) });
  const receiver = new FlowControl({ publish: (frame) => sender.receive(frame), onOverrun });
  const text = 'x'.repeat(MAX_BACKLOG / 256);
  for (let sent = 0; sent < 300; sent++) sender.send(text);
  for (const frame of published) receiver.receive(frame);
  expect(published.map(({ type }) => type)).toEqual(['chunk', 'chunk', 'chunk', 'chunk', 'overrun']);
  expect(onOverrun).toHaveBeenCalledOnce();
});
