import type { Emitter } from 'nanoevents';
import type { Building } from '../../machines/building/building';
import type { Clock } from '../../machines/clock';
import type { AuthorityEvents } from '../engine/authority';
import type { ServiceSetup } from '../engine/service';
import type { PlayerRegistry } from './playerRegistry';
import type { SharedClock } from './sharedClock';

/** What a node keeps for as long as its process runs, however often it rejoins the service. */
export interface NodeContext extends ServiceSetup {
  readonly redisUrl: string;
  /** The building file split by bucket. The home bucket always has an entry. */
  readonly shares: ReadonlyMap<number, Building>;
  /** The bucket in which the building file lists each id. */
  readonly listedIn: Record<'lift' | 'compartment', ReadonlyMap<string, number>>;
  /** The building's name now, copied from the home bucket. */
  readonly named: { name: string };
  /** The time that lifts run on, the same on every node. */
  readonly clock: SharedClock;
  /** The process's own time, for leases and for waiting on the network. */
  readonly realClock: Clock;
  /** False when the host gave a clock of its own, which is then left as it is. */
  readonly followsRedisTime: boolean;
  readonly registry: PlayerRegistry;
  readonly events: Emitter<AuthorityEvents>;
}
