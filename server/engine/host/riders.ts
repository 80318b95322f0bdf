import { InputError } from '../../../machines/errors';
import type { Level } from '../../../machines/rider/space/level';
import { setLevel } from '../levels';
import type { Service } from '../service';
import type { RideHub } from '../sessions/rideHub';
import type { RiderState } from '../world/riders/rider';
import type { RiderSettings } from '../world/riders/settings';

/** The riders that run in this process. On Redis, those are the ones in the buckets that this node owns. */
export interface RiderTable {
  get(id: string): RiderState | undefined;
  all(): RiderState[];
  /** Gives a bucket, by default 0, a level of its own from the next step on. Null takes it away. */
  setLevel(level: Partial<Level> | null, bucket?: number): void;
}

export function riderTable(service: Service, settings: RiderSettings | null): RiderTable {
  function settingsIfOn(): RiderSettings {
    if (!settings) throw new InputError('Riders are off. Give the option riders: true.');
    return settings;
  }

  function hubs(): RideHub[] {
    settingsIfOn();
    return service.rides();
  }

  return {
    get: (id) => hubs().flatMap(({ riders }) => riders.all.get(id) ?? [])[0]?.state,
    setLevel: (level, bucket = 0) => setLevel('riders.setLevel', settingsIfOn().levels, level, bucket),
    all: () => hubs().flatMap(({ riders }) => [...riders.all.values()].map(({ state }) => state)),
  };
}
