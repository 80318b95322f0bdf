import type { Building } from '../machines/building/building';
import { InputError } from '../machines/errors';
import { Backend } from './engine/sessions/backend';
import { localService } from './engine/localService';
import type { Logger, ServerOptions } from './options';
import type { Service } from './engine/service';
import { startAuthority } from './engine/startAuthority';
import { keptToken, openDataFolder } from './store/dataFolder';
import { systemClock } from './engine/systemClock';
import type { Limits } from './engine/world/limits';
import type { RiderSettings } from './engine/world/riders/settings';
import type { WorldSettings } from './engine/world/world';

/** What to run, whether in one process or many. */
export interface Blueprint {
  readonly building: Building;
  readonly settings: WorldSettings & { readonly limits: Limits };
  readonly riders: RiderSettings | null;
  readonly logger: Logger;
}

export interface OpenedService {
  readonly service: Service;
  /** Gives the operator token that the store has, or else stores this one. */
  readonly keepToken: (fresh: string) => Promise<string> | string;
  /** Called once the listeners are open. */
  readonly announce: (url: () => string) => Promise<void> | void;
}

export async function openService(options: ServerOptions, blueprint: Blueprint): Promise<OpenedService> {
  const { data, redis, advertise, clock = systemClock } = options;
  const { building, settings, riders } = blueprint;
  if (redis !== undefined) {
    if (data !== undefined)
      settings.warn?.(`State is kept in Redis, so the data folder ${data} is not used.`);
    // Loaded only here, so that a single process carries none of it.
    const { openCluster } = await import('./cluster/openCluster');
    return openCluster(redis, options, blueprint);
  }
  if (advertise !== undefined)
    throw new InputError('An advertised address is for a node of a cluster. Give a Redis URL too.');
  const storage = data === undefined ? undefined : await openDataFolder(data, settings.limits);
  return {
    service: localService(new Backend(startAuthority(building, clock, settings, storage), riders)),
    keepToken: (fresh) => (data === undefined ? fresh : keptToken(data, fresh)),
    announce: () => undefined,
  };
}
