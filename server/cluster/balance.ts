import type { Roster } from './leases';

export interface Moves {
  readonly claim: readonly number[];
  readonly release: readonly number[];
}

/**
 * This node's part of a plan that every node computes identically: a free bucket goes to the node with the fewest,
 * and buckets move only while one node has two more than another.
 */
export function planMoves({ nodes, owners }: Roster, self: string): Moves {
  const ready = [...nodes].filter(([, { isReady }]) => isReady).map(([id]) => id);
  const shares = new Map(ready.sort().map((id): [string, number[]] => [id, []]));
  const buckets = [...owners.keys()];
  const owned = buckets.filter((bucket) => owners.get(bucket)?.node === self);
  if (!shares.has(self)) return { claim: [], release: owned };

  const bySize = (): number[][] => [...shares.values()].sort((a, b) => a.length - b.length);
  for (const [bucket, fence] of owners) if (fence) shares.get(fence.node)?.push(bucket);
  for (const [bucket, fence] of owners) if (!fence) bySize()[0]?.push(bucket);
  for (let sorted = bySize(); (sorted.at(-1)?.length ?? 0) - (sorted[0]?.length ?? 0) > 1; sorted = bySize())
    sorted[0]?.push(...(sorted.at(-1)?.splice(-1) ?? []));

  const share = new Set(shares.get(self));
  return {
    claim: [...share].filter((bucket) => !owners.get(bucket)),
    release: owned.filter((bucket) => !share.has(bucket)),
  };
}
