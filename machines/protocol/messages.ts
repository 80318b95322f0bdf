import type { TrafficRequest } from '../bank/traffic';
import type { RideRequest } from '../rider/messages';
import type { Command } from './command';
import type { CompartmentInfo, CompartmentStatus } from './compartment';
import type { Identity } from './identity';
import type { LiftInfo, LiftStatus } from './lift';
import type { Packed } from './packed';
import type { AuditPage, ConsoleResult, ReportName } from './reports';
import type { Result } from './result';

export const PROTOCOL_VERSION = 1;
export const PACKING_VERSION = 1;

/** What an operator or viewer follows: these buckets and these lifts. With neither key, everything. */
export interface Subscription {
  readonly buckets?: readonly number[] | undefined;
  readonly lifts?: readonly string[] | undefined;
}

/** An injected clock may be paused, or run at any speed. */
export type ClockKind = 'real' | 'injected';

/** Socket.IO's `auth` payload. */
export interface Handshake {
  readonly token?: string | undefined;
  readonly protocol?: number | undefined;
  readonly subscription?: Subscription | undefined;
  /** The version of the packed form that the client reads. A server with another sends JSON. */
  readonly packing?: number | undefined;
  /** Asks for timelines, on this kind of clock. They would run early or late against the other kind. */
  readonly timelines?: string | undefined;
  /** The address that the client dialled. By giving it, it offers to follow a `redirect`. */
  readonly dialled?: string | undefined;
}

/** The last message of a player's connection to a node that does not own its bucket. */
export interface Redirect {
  readonly url: string;
}

export interface Welcome {
  readonly protocol: number;
  readonly identity: Identity;
  readonly building: string;
  readonly now: number;
}

/** An update of one lift or box. `info` comes with the first, and again only when it has changed. */
export interface Update<Info, Status> {
  readonly id: string;
  readonly info?: Info | undefined;
  readonly status: Status;
}

export interface LiftUpdate extends Update<LiftInfo, LiftStatus> {
  /** The states that follow unless an input comes first. Only the packed form has them. */
  readonly ahead?: readonly LiftStatus[] | undefined;
}

export interface Sync {
  readonly now: number;
  /** These are all that the client can see: it drops the rest. The first sync of a connection is full. */
  readonly full?: boolean | undefined;
  /** Streamed out or removed. These apply before the updates, which may bring the same id in again. */
  readonly goneLifts?: readonly string[] | undefined;
  readonly goneCompartments?: readonly string[] | undefined;
  readonly lifts?: readonly LiftUpdate[] | undefined;
  readonly compartments?: readonly Update<CompartmentInfo, CompartmentStatus>[] | undefined;
  /** In place of the lists, in the full sync of a client that asked for packing. */
  readonly packed?: Packed | undefined;
}

export interface Request {
  /** A request sent again with the same id applies once, and gets the first answer. */
  readonly id?: string | undefined;
  readonly command: Command;
}

export interface ExecRequest extends Pick<Request, 'id'> {
  readonly line: string;
}

export interface Subject {
  /** `charts` stands for whichever run above the lift with that id. */
  readonly kind: 'lift' | 'compartment' | 'rider' | 'charts';
  readonly id: string;
}

export const subjectKey = ({ kind, id }: Subject): string => `${kind}:${id}`;

/** Riders come and go, so a feed can ask for whoever rides, and is told of each as it joins. */
export const EVERY_RIDER: Subject = { kind: 'rider', id: '' };

export const chartsAbove = (lift: string): Subject => ({ kind: 'charts', id: lift });

export const MAX_WATCHED = 128;
export const MAX_INSPECTION_CHANNELS = 4;

/** `EVERY_RIDER` comes on top of the limit, and `charts` are counted apart. */
export function fitsAFeed(subjects: readonly Subject[]): boolean {
  const charts = subjects.filter(({ kind }) => kind === 'charts').length;
  const spare = Number(subjects.some((one) => subjectKey(one) === subjectKey(EVERY_RIDER)));
  return charts <= MAX_WATCHED && subjects.length - charts <= MAX_WATCHED + spare;
}

export interface ServerMessages {
  welcome: Welcome;
  sync: Sync;
  /** A packed `sync` that is not full. The name is short because every message carries it. */
  p: Packed;
  /** A `RiderNews`, for a connection that rides. */
  riders: unknown;
  /** Frames in the protocol of `@xstate/inspect`. */
  inspection: { readonly channel: number; readonly frames: readonly unknown[] };
}

/** What a client may send, and the acknowledgement that each gets. */
export interface ClientMessages {
  request: { payload: Request; answer: Result };
  /** Runs one console line. */
  exec: { payload: ExecRequest; answer: ConsoleResult };
  /** For operators. The answer has the fields of that entry in `reportSchemas`. */
  report: { payload: AuditPage & { readonly name: ReportName }; answer: Result };
  /** Replaces the subscription. */
  subscribe: { payload: Subscription; answer: Result };
  /** For operators. Answered with a `LiveTraffic`, or for `compare` a `Comparison`. */
  traffic: { payload: TrafficRequest; answer: Result };
  ride: { payload: RideRequest; answer: Result };
  /** Answered with the server's time. */
  clock: { payload: null; answer: number };
  /** Opens or replaces a read-only inspection feed. With no subjects it closes it. */
  'xstate.inspecting': {
    payload: { readonly channel: number; readonly subjects: readonly Subject[] };
    answer: Result;
  };
}

// Socket.IO reads a URL's own path as the namespace, so the path at which it answers is given as `?path=`.

const USUAL_PATH = '/socket.io';

export const pathQuery = (path: string): string => (path === USUAL_PATH ? '' : `?path=${path || '/'}`);

/** The URL may be a path alone, as in a page. */
export const pathIn = (url: string): string =>
  new URLSearchParams(url.split(/[?#]/)[1]).get('path') ?? USUAL_PATH;
