import { expect, test } from 'vitest';
import { TOKEN } from '../../support/server';
import { startNodes } from './nodes';

const shorten = (id, bucket) => ({ kind: 'lift', id, after: { bucket, floors: { count: 2 } } });

test('on Redis a set keeps to one bucket, waits there, and a new name reaches every node', async () => {
  const { nodes, clock } = await startNodes();
  const client = await nodes[0].join(TOKEN);
  const apply = (...changes) => client.command({ do: 'apply', changes });
  const floorCount = async (id) => (await nodes[1].api(`/api/lifts/${id}`)).body.floorCount;
  expect((await apply(shorten('A', 0), shorten('D', 3))).message).toContain('spans 0 and 3');
  expect([await floorCount('A'), await floorCount('D')]).toEqual([10, 10]);

  await client.request('D', 9);
  clock.advance(1000);
  const first = await apply(shorten('D', 3));
  expect(await client.command({ do: 'withdraw', set: first.set })).toEqual({ ok: true });
  await apply(shorten('D', 3), shorten('E', 3));
  expect((await client.changes()).sets.map(({ state }) => state)).toEqual(['waiting', 'withdrawn']);
  for (let second = 0; second < 30; second++) clock.advance(1000);
  await expect.poll(async () => [await floorCount('D'), await floorCount('E')]).toEqual([2, 2]);

  await apply({ kind: 'building', id: '', after: { name: 'Quad' } });
  expect((await nodes[1].join(TOKEN)).buildingName).toBe('Quad');
});
