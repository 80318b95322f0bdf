import type { Emitter } from 'nanoevents';
import type { Building } from '../../machines/building/building';
import type { Clock } from '../../machines/clock';
import type { AuthorityEvents } from '../engine/authority';
import type { Blueprint } from '../openService';
import type { PlayerBook } from './playerBook';
import type { SharedClock } from './sharedClock';

/** What a process keeps through all its lives as a node. */
export interface NodeContext extends Blueprint {
  readonly redisUrl: string;
  /** The building file's share of each bucket that it names, and of the home bucket. */
  readonly shares: ReadonlyMap<number, Building>;
  /** The bucket in which the building file lists each id. */
  readonly listedIn: Record<'lift' | 'compartment', ReadonlyMap<string, number>>;
  /** The lifts' time. */
  readonly clock: SharedClock;
  /** The process's own time, for leases and for waiting on the network. */
  readonly realClock: Clock;
  /** False when the host gave a clock of its own, which is then left as it is. */
  readonly followsRedisTime: boolean;
  readonly book: PlayerBook;
  readonly events: Emitter<AuthorityEvents>;
}
