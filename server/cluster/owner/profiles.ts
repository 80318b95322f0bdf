import type { Redis } from 'ioredis';
import type { Building } from '../../../machines/building/building';
import type { Profile } from '../../../machines/lift/profile';
import type { Authority } from '../../engine/authority';
import { fetchTable } from '../../store/redis/redisRows';
import { fileEntry } from '../../engine/storage/restore';
import type { StoredProfile, StoredSets } from '../../engine/storage/store';
import { OPERATOR_OWNER } from '../../engine/world/entity';
import { HOME_BUCKET } from '../leases';

export type Tunings = ReadonlyMap<string, Profile>;

/** The retuned profiles. They are stored in the home bucket, and the other buckets copy them. */
export async function fetchTunings(redis: Redis, building: Building): Promise<Tunings> {
  const tunings = new Map<string, Profile>();
  for (const [key, { json }] of await fetchTable(redis, HOME_BUCKET, 'profiles')) {
    try {
      const [name, { profile, inFile }] = [JSON.parse(key) as string, JSON.parse(json) as StoredProfile];
      if (inFile === fileEntry(building.profiles.get(name))) tunings.set(name, profile);
    } catch {
      // The home bucket reports its own damage. The others keep the tuning that they have.
    }
  }
  return tunings;
}

export async function fetchName(redis: Redis, building: Building): Promise<string> {
  const row = (await fetchTable(redis, HOME_BUCKET, 'world')).get(JSON.stringify('sets'));
  try {
    const { sets } = JSON.parse(row?.json ?? '{}') as { sets?: StoredSets };
    return (sets?.inFile === building.name ? sets.name : undefined) ?? building.name;
  } catch {
    // The home bucket reports its own damage.
    return building.name;
  }
}

export function applyTunings(authority: Authority, tunings: Tunings): void {
  for (const [name, profile] of tunings) {
    if (JSON.stringify(authority.world.profiles.get(name)) === JSON.stringify(profile)) continue;
    // Sent as a scope, so that it is not audited again. A retune keeps omitted values, so `sounds` is cleared.
    const command = { do: 'retune', profile: name, values: { sounds: null, ...profile } } as const;
    void authority.ask({ id: OPERATOR_OWNER, role: 'scope' }, { command });
  }
  authority.commit();
}
