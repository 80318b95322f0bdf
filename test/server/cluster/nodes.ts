import { expect } from 'vitest';
import { VirtualClock } from '../../support/virtualClock';
import { startRedis } from '../../support/redis';
import { startServer } from '../../support/server';

const floors = { count: 10, spacing: 3.5 };

/** The first node keeps buckets 0 and 1, and a second takes 2 and 3. */
export const CAMPUS = {
  name: 'Campus',
  lifts: [
    { id: 'A', floors },
    { id: 'B', floors, bucket: 1 },
    { id: 'C', floors, bucket: 2, bank: 'east' },
    { id: 'D', floors, bucket: 3 },
  ],
  compartments: [{ id: 'van', position: [20, 0, 0], bucket: 3 }],
};

const asPlayer = ({ token }) =>
  token?.startsWith('player:') ? { id: token.slice(7), role: 'player' } : null;

const quiet = { debug() {}, info() {}, warn() {}, error() {} };

export async function spreadOver(nodes) {
  for (const { api } of nodes) {
    await expect
      .poll(async () => {
        const { body } = await api('/api/nodes');
        const counts = body.nodes?.map(({ buckets }) => buckets.length) ?? [];
        return [counts.length, body.unowned, Math.max(...counts) - Math.min(...counts) <= 1];
      })
      .toEqual([nodes.length, [], true]);
  }
}

/** Nodes in this process, on real sockets and a real Redis. The lifts of all of them share one virtual clock. */
export async function startNodes(count = 2, options = {}) {
  const redis = await startRedis();
  const clock = new VirtualClock(1_000_000);
  const add = (own = {}) =>
    startServer({
      building: CAMPUS,
      authenticate: asPlayer,
      logger: quiet,
      redis: redis.url,
      clock,
      ...options,
      ...own,
    });
  const nodes = [];
  while (nodes.length < count) nodes.push(await add());
  await spreadOver(nodes);
  /** For an update that waits for a flush, which only the virtual clock brings. */
  const soon = (read) => expect.poll(() => (clock.advance(5), read()));
  return { redis, clock, nodes, add, soon };
}
