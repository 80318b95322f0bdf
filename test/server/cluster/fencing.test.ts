import { expect, test, vi } from 'vitest';
import { OutputGate } from '../../../server/cluster/outputGate';
import { addBuckets, claimBuckets, releaseBucket, renewLease } from '../../../server/cluster/leases';
import { VirtualClock } from '../../support/virtualClock';
import { FencedWriter } from '../../../server/store/redis/fencedWriter';
import { KEYS } from '../../../server/store/redis/keys';
import { redisTest, startRedis } from '../../support/redis';

async function leasedBucket() {
  const redis = (await startRedis()).client();
  const renew = (node, knownVersion = null) =>
    renewLease(redis, { node, leaseMs: 600_000, info: {}, knownVersion, previousId: null });
  await Promise.all([addBuckets(redis, [0]), renew('a'), renew('b')]);
  function writerFor(fence) {
    let sent;
    const writer = new FencedWriter(redis, fence, (write) => (sent = write));
    return (...step) => (writer.add(...step), writer.send(), sent);
  }
  const claim = async (node) => (await claimBuckets(redis, node, [0]))[0];
  const passTime = (ms) => redis.hset(KEYS.meta, 'skew', ms);
  return { redis, renew, writerFor, claim, passTime, fence: await claim('a') };
}

redisTest('a bucket has one owner, whose writes and renewals end with its lease', async () => {
  const { redis, renew, writerFor, claim, passTime, fence } = await leasedBucket();
  const write = writerFor(fence);
  await write('SET', 'mark', 'first');
  expect(await claim('b')).toBeUndefined();
  await passTime(700_000);
  await expect(write('SET', 'mark', 'late')).rejects.toThrow('LAPSED');
  await expect(renew('a', 1)).rejects.toThrow('LAPSED');
  await renew('c');
  expect((await claim('c')).epoch).toBeGreaterThan(fence.epoch);
  expect(await redis.get('mark')).toBe('first');
});

redisTest('a write of an earlier epoch is refused, even from the same node', async () => {
  const { redis, writerFor, claim, fence } = await leasedBucket();
  await releaseBucket(redis, fence, false);
  await claim('a');
  await expect(writerFor(fence)('SET', 'mark', 'stale')).rejects.toThrow('LAPSED');
  expect(await redis.get('mark')).toBeNull();
});

redisTest('no write lands after one that was refused', async () => {
  const { redis, writerFor, fence } = await leasedBucket();
  const write = writerFor(fence);
  await redis.config('SET', 'maxmemory', 1);
  await expect(write('SET', 'mark', 'first')).rejects.toThrow('OOM');
  await redis.config('SET', 'maxmemory', 0);
  await expect(write('SET', 'mark', 'second')).rejects.toThrow('GAP');
});

redisTest('the service’s time goes on when the clock of Redis is set back', async () => {
  const { renew, passTime } = await leasedBucket();
  await passTime(500_000);
  const { time } = await renew('a');
  await passTime(0);
  expect((await renew('a')).time).toBeGreaterThanOrEqual(time);
  await expect.poll(async () => (await renew('a')).time).toBeGreaterThan(time + 1);
});

function leasedGate() {
  const [clock, onFailure, out] = [new VirtualClock(0), vi.fn(), []];
  const gate = new OutputGate(clock, onFailure);
  gate.extend(3000);
  function write() {
    const settle = {};
    gate.awaitWrite(
      new Promise((resolve, reject) => Object.assign(settle, { confirm: resolve, refuse: reject })),
    );
    return settle;
  }
  return { clock, onFailure, out, write, send: (message) => gate.pass(() => out.push(message)) };
}

test('output waits for the writes before it, and never follows one that is refused', async () => {
  const { out, write, send, onFailure } = leasedGate();
  send('at once');
  const first = write();
  send('after the first');
  const second = write();
  send('after the second');
  expect(out).toEqual(['at once']);
  await first.confirm();
  await second.refuse('full');
  send('later');
  expect([out, onFailure.mock.calls]).toEqual([['at once', 'after the first'], [['full']]]);
});

test('nothing leaves once the lease may have run out, though its write was confirmed', async () => {
  const { clock, out, write, send, onFailure } = leasedGate();
  const slow = write();
  send('held');
  clock.advance(3000);
  await slow.confirm();
  send('fresh');
  expect(out).toEqual([]);
  expect(onFailure).toHaveBeenCalledOnce();
});
