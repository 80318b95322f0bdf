import { describe, expect, onTestFinished } from 'vitest';
import { redisServer } from '../../support/redisProcess.mjs';
import { startRedis } from '../../support/redis';
import { importRelease, releaseTest } from '../../support/release';
import { apiAt, startServer, TOKEN } from '../../support/server';
import { CAMPUS } from './nodes';

const FIRST_RELEASE = '6aa55a1';
const test = releaseTest(FIRST_RELEASE);

async function startReleased(redis) {
  const { createServer } = await importRelease(FIRST_RELEASE);
  const server = await createServer({ building: CAMPUS, port: 0, token: TOKEN, redis });
  onTestFinished(() => server.close());
  return { server, api: apiAt(server.url) };
}

const startToday = (redis) => startServer({ building: CAMPUS, redis });

const lock = ({ server }, lift) => server.scope('game').setFlags(lift, { locked: true });
const isLocked = async ({ api }, lift) => (await api(`/api/lifts/${lift}`)).body.flags.locked;
const bucketsByNode = async ({ api }) => (await api('/api/nodes')).body.nodes.map(({ buckets }) => buckets);

describe.skipIf(!redisServer)('nodes of two bus versions', { timeout: 120_000 }, () => {
  test('a new node refuses to join released ones, and takes over their state once they stop', async () => {
    const { url } = await startRedis();
    const released = await startReleased(url);
    await expect(startToday(url)).rejects.toThrow(/another Hoistway release.*Stop them all/);
    expect(await bucketsByNode(released)).toEqual([[0, 1, 2, 3]]);
    expect(await lock(released, 'D')).toEqual({ ok: true });
    await released.server.close();
    expect(await isLocked(await startToday(url), 'D')).toBe(true);
  });

  test('a released node cannot read doors that are kept open, until a new one has let them go', async () => {
    const { url } = await startRedis();
    async function setAlarm(value) {
      const { server, clock, api } = await startToday(url);
      expect(await server.scope('game').alarm('D', value)).toEqual({ ok: true });
      clock.advance(10_000);
      expect((await api('/api/lifts/D')).body.state).toBe(value ? 'open' : 'idle');
      await server.close();
    }
    await setAlarm(true);
    const { server } = await startReleased(url);
    expect(server.warnings).toEqual([expect.stringContaining('Bucket 3 is damaged')]);
    await server.close();
    await setAlarm(false);
    expect(await isLocked(await startReleased(url), 'D')).toBe(false);
  });

  test('a released node fails to join new ones and keeps none out, and can go back once they stop', async () => {
    const { url } = await startRedis();
    const first = await startToday(url);
    await expect(startReleased(url)).rejects.toThrow(/Cannot use Redis.*Upgrade v2/);
    const second = await startToday(url);
    await expect.poll(async () => (await bucketsByNode(second)).map(({ length }) => length)).toEqual([2, 2]);
    expect(await lock(first, 'D')).toEqual({ ok: true });
    for (const { server } of [first, second]) await server.close();
    expect(await isLocked(await startReleased(url), 'D')).toBe(true);
  });
});
