import type { Building } from '../../machines/building/building';
import type { Clock } from '../../machines/clock';
import { Authority, type Durability } from './authority';
import { Journal } from './storage/journal';
import { restoreWorld } from './storage/restore';
import type { Store } from './storage/store';
import { World, type WorldSettings } from './world/world';

/** A clock that reads `time` now, and runs on as the given one does. */
export function clockFrom(clock: Clock, time: number): Clock {
  const start = clock.now();
  return {
    now: () => time + (clock.now() - start),
    after: (delayMs, callback) => clock.after(delayMs, callback),
  };
}

export interface Storage {
  readonly store: Store;
  readonly defer: Durability['defer'];
}

/** Runs a building, from where the store left off if there is one. The authority then owns the store. */
export function startAuthority(
  building: Building,
  givenClock: Clock,
  settings: WorldSettings,
  storage?: Storage,
): Authority {
  if (!storage) return new Authority(World.of(building, givenClock.now(), undefined, settings), givenClock);
  const { store, defer } = storage;
  try {
    const earlier = store.load();
    // The wall clock may have been set back since the last run. The server's time never goes back.
    const clock =
      earlier && earlier.time > givenClock.now() ? clockFrom(givenClock, earlier.time) : givenClock;
    const world = earlier
      ? restoreWorld(building, earlier, clock.now(), settings)
      : World.of(building, clock.now(), undefined, settings);
    const journal = new Journal(world, building, store, earlier?.profiles.keys());
    return new Authority(world, clock, { journal, earlier, defer });
  } catch (error) {
    store.close();
    throw error;
  }
}
