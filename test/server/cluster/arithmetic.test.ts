import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planMoves } from '../../../server/cluster/balance';
import { MergedSync } from '../../../server/cluster/gateway/mergedSync';
import { PlayerRegistry } from '../../../server/cluster/playerRegistry';
import { SharedClock } from '../../../server/cluster/sharedClock';
import { VirtualClock } from '../../support/virtualClock';
import { Replica } from '../../../web/client/replica';

test('nodes that move in any order end evenly loaded, and a node that leaves ends with nothing', () => {
  const names = ['a', 'b', 'c', 'leaving'];
  const starts = fc.array(fc.constantFrom(...names, null), { maxLength: 30 });
  fc.assert(
    fc.property(starts, fc.array(fc.constantFrom(...names), { maxLength: 8 }), (start, firstTurns) => {
      const nodes = new Map(names.map((id) => [id, { isReady: id !== 'leaving' }]));
      const owners = new Map(start.map((node, bucket) => [bucket, node && { node }]));
      for (const node of [...firstTurns, ...names, ...names, ...names]) {
        const { claim, release } = planMoves({ nodes, owners }, node);
        for (const bucket of claim) owners.set(bucket, { node });
        for (const bucket of release) owners.set(bucket, null);
      }
      const counts = ['a', 'b', 'c'].map(
        (id) => [...owners.values()].filter((fence) => fence?.node === id).length,
      );
      expect(counts[0] + counts[1] + counts[2]).toBe(start.length);
      expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
      for (const node of names)
        expect(planMoves({ nodes, owners }, node)).toEqual({ claim: [], release: [] });
    }),
  );
});

test('a client of a merged stream has what the buckets have, whenever the stream is flushed', () => {
  const step = fc.record({
    bucket: fc.nat(2),
    id: fc.nat(2),
    kind: fc.constantFrom('change', 'gone', 'restart', 'flush'),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      const [merged, replica, truth] = [new MergedSync(), new Replica(), new Map()];
      for (const { bucket, id: number, kind } of [...steps, { kind: 'flush' }]) {
        const id = `${bucket}/${number}`;
        const known = truth.get(id);
        if (kind === 'change') {
          truth.set(id, { info: { bucket }, status: { revision: (known?.status.revision ?? 0) + 1 } });
          merged.add(bucket, { lifts: [{ id, ...truth.get(id), ...(known && { info: undefined }) }] });
        } else if (kind === 'gone' && truth.delete(id)) merged.add(bucket, { goneLifts: [id] });
        else if (kind === 'restart') {
          for (const key of truth.keys()) if (key.startsWith(`${bucket}/`)) truth.delete(key);
          truth.set(id, { info: { bucket }, status: { revision: 1 } });
          merged.add(bucket, { full: true, lifts: [{ id, ...truth.get(id) }] });
        } else if (kind === 'flush') {
          const sync = merged.take(0, false);
          replica.apply(sync?.lifts ?? [], false, sync?.goneLifts);
          expect(replica.entries).toEqual(truth);
        }
      }
    }),
  );
});

test('nodes agree on a player whatever the order in which they receive of it', () => {
  const at = (time, bucket) => ({ id: 'pat', at: time, player: bucket === null ? null : { bucket } });
  fc.assert(
    fc.property(
      fc.shuffledSubarray([at(1, 4), at(2, null), at(3, 5), at(4, 6)], { minLength: 1 }),
      (heard) => {
        const registry = new PlayerRegistry(new VirtualClock(0));
        for (const placement of heard) registry.accept(placement);
        const { player } = heard.toSorted((a, b) => b.at - a.at)[0];
        expect(registry.get('pat') ?? null).toEqual(player);
        expect([4, 5, 6].filter((bucket) => registry.idsIn(bucket).length > 0)).toEqual(
          player ? [player.bucket] : [],
        );
      },
    ),
  );
});

test('the shared clock follows Redis from either side, ignores a slow answer and never goes back', () => {
  const own = new VirtualClock(9_000_000);
  const clock = new SharedClock(own);
  const sample = (offset, delayMs = 0) =>
    clock.correct(own.now() + offset, own.now() - delayMs, own.now() + delayMs);
  sample(-5000);
  expect(clock.now()).toBe(8_995_000);
  sample(-4900, 200);
  expect(clock.now()).toBe(8_995_000);
  sample(-4900);
  expect(clock.now()).toBe(8_995_100);
  for (let beat = 0; beat < 10; beat++) {
    const before = clock.now();
    sample(-4910);
    expect(clock.now()).toBe(before);
    own.advance(500);
  }
  expect(clock.now()).toBe(own.now() - 4910);
});
