import { InputError } from '../../../machines/errors';
import type { Service } from '../service';
import type { RideHub } from '../sessions/rideHub';
import type { RiderState } from '../world/riders/rider';
import type { RiderSettings } from '../world/riders/settings';

/** The riders that run in this process. On Redis, those are the ones in the buckets that this node owns. */
export interface RiderTable {
  get(id: string): RiderState | undefined;
  all(): RiderState[];
}

export function riderTable(service: Service, settings: RiderSettings | null): RiderTable {
  function hubs(): RideHub[] {
    if (!settings) throw new InputError('Riders are off. Give the option riders: true.');
    return service.rides();
  }

  return {
    get: (id) => hubs().flatMap(({ riders }) => riders.all.get(id) ?? [])[0]?.state,
    all: () => hubs().flatMap(({ riders }) => [...riders.all.values()].map(({ state }) => state)),
  };
}
