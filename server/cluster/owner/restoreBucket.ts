import type { Redis } from 'ioredis';
import type { Authority } from '../../engine/authority';
import { startAuthority } from '../../engine/startAuthority';
import type { FencedWriter } from '../../store/redis/fencedWriter';
import { fetchBucket, type Rows } from '../../store/redis/redisRows';
import { RedisStore } from '../../store/redis/redisStore';
import type { Table } from '../../engine/storage/rows';
import type { Store, Stored } from '../../engine/storage/store';
import type { World } from '../../engine/world/world';
import type { NodeContext } from '../context';
import { register, unregister } from '../directory';
import { fetchPositions, type SavedPositions } from './bucketPlayers';

export type Saved = readonly [rows: ReadonlyMap<Table, Rows>, positions: SavedPositions];

export const fetchSaved = (redis: Redis, bucket: number): Promise<Saved> =>
  Promise.all([fetchBucket(redis, bucket), fetchPositions(redis, bucket)]);

/**
 * Ids are unique across the service, so this drops stored entities that the building now lists in another bucket.
 */
function withoutMovedIds(stored: Stored, bucket: number, { listedIn }: NodeContext): Stored {
  const stays = <Row>(rows: ReadonlyMap<string, Row>, homes: ReadonlyMap<string, number>): Map<string, Row> =>
    new Map([...rows].filter(([id]) => (homes.get(id) ?? bucket) === bucket));
  return {
    ...stored,
    lifts: stays(stored.lifts, listedIn.lift),
    compartments: stays(stored.compartments, listedIn.compartment),
  };
}

function keepRegistered({ restorer, entities, events }: World, writer: FencedWriter): void {
  for (const id of restorer.dormantLifts.keys()) unregister(writer, 'lift', id);
  for (const id of restorer.dormantBoxes.keys()) unregister(writer, 'compartment', id);
  for (const { kind, info } of entities.all()) register(writer, kind, info.id);
  events.on('added', ({ kind, info }) => register(writer, kind, info.id));
  events.on('removed', ({ kind, info }) => unregister(writer, kind, info.id));
}

/** Runs one bucket from where its last owner left off. Throws `Damage`. */
export function restoreBucket(
  context: NodeContext,
  writer: FencedWriter,
  fetched: ReadonlyMap<Table, Rows>,
): Authority {
  const { building, shares, clock, settings } = context;
  const { bucket } = writer.fence;
  const redisStore = new RedisStore(writer, fetched, settings.limits.maxAuditEntries);
  const stored = redisStore.load();
  if (stored) clock.reach(stored.time);
  const store: Store = {
    load: () => stored && withoutMovedIds(stored, bucket, context),
    write: (changes) => redisStore.write(changes),
    close: () => redisStore.close(),
  };
  const share = shares.get(bucket) ?? { ...building, lifts: [], compartments: [] };
  const authority = startAuthority(share, clock, settings, { store, defer: setImmediate });
  // The game runs on through a takeover, and will not adopt its lifts again.
  authority.world.restorer.restoreAdopted(authority.catchUp());
  keepRegistered(authority.world, writer);
  authority.present();
  return authority;
}
