import type { Emitter } from 'nanoevents';
import type { Building } from '../../machines/building/building';
import type { Identity } from '../../machines/protocol/identity';
import type { Request, Subscription } from '../../machines/protocol/messages';
import type { AuditPage, ReportName } from '../../machines/protocol/reports';
import type { Refusal, Result } from '../../machines/protocol/result';
import type { AuthorityEvents } from './authority';
import type { HostView } from './world/view';
import type { ServerLink } from './sessions/link';
import type { Listing } from './sessions/listings';
import type { RideHub } from './sessions/rideHub';
import type { Principal } from './world/admission';
import type { Lift } from './world/lift';
import type { Limits } from './world/limits';
import type { Player, Players } from './world/players';
import type { RiderSettings } from './world/riders/settings';
import type { WorldSettings } from './world/world';
import type { Logger } from './logs';

/** What a service is to run, whether in one process or many. */
export interface ServiceSetup {
  readonly building: Building;
  readonly settings: WorldSettings & { readonly limits: Limits };
  readonly riders: RiderSettings | null;
  readonly logger: Logger;
}

export interface Visitor {
  readonly identity: Identity;
  readonly subscription?: Subscription | undefined;
  /** Set for a client that can be sent to another node. */
  readonly redirection?: Redirection | undefined;
}

interface Redirection {
  /** The address by which the client came. Without one it can only be told to connect again. */
  readonly dialled: string | undefined;
  /** Ends the connection, and tells the client where to go on, if elsewhere. */
  readonly sendAway: (url?: string) => void;
}

interface Connection {
  receive(name: string, payload: unknown, answer: (answer: unknown) => void): void;
  end(): void;
}

export interface NodeList {
  /** The id of the node that answers. */
  readonly self: string;
  readonly nodes: readonly { id: string; url: string; buckets: number[] }[];
  readonly unowned: readonly number[];
}

/** What sockets, routes and the host talk to: one authority in this process, or a cluster of them. */
export interface Service {
  readonly limits: Limits;
  /** Of every authority that runs in this process. */
  readonly events: Emitter<AuthorityEvents>;
  readonly players: Pick<Players, 'get' | 'all' | 'delete'> & {
    /** `isMoved` is false if the position is only the one last known here. */
    set(id: string, player: Player, isMoved: boolean): void;
  };
  /** Those that run in this process. */
  lifts(): Iterable<Lift>;
  /** Those that run in this process: on Redis, one for each bucket that this node owns. */
  rides(): RideHub[];
  /** Whether changes can be stored. */
  health(): Result;
  /** Why a new connection cannot be served just now, if so. */
  checkOpen(): Refusal | null;
  connect(link: ServerLink, visitor: Visitor): Connection;
  ask(who: Principal, request: Request): Promise<Result>;
  stopScope(scope: string): Promise<Result>;
  list(identity: Identity, listing: Listing): Promise<Result<{ items: unknown[] }>>;
  report(identity: Identity, name: ReportName, page: AuditPage): Promise<Result>;
  /** Only a cluster has nodes. */
  nodes?(identity: Identity): Promise<Result<NodeList>>;
  ownsBucket?(bucket: number): boolean;
  openHostView(): Promise<HostView>;
  /** Stores and answers what has come in, while the listeners are still open. */
  stop(): Promise<void> | void;
  /** Once they have closed. */
  close(): Promise<void> | void;
}

/** A service whose store is open, for a server to listen for. */
export interface OpenedService {
  readonly service: Service;
  /** Gives the operator token that the store has, or else stores this one. */
  readonly keepToken: (fresh: string) => Promise<string> | string;
  /** Called once the listeners are open. */
  readonly announce: (url: () => string) => Promise<void> | void;
}
