import type { CompartmentInfo, CompartmentStatus } from '../../protocol/compartment';
import type { LiftInfo } from '../../protocol/lift';
import type { LiftRecord, StoredCharts } from '../../protocol/record';
import type { ChartGraph } from '../graph';

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

export interface JsonEvent {
  readonly type: string;
  readonly [key: string]: Json;
}

/** What a lift server adds to an actor, so that the building can be drawn and replayed from the feed alone. */
export type EntityInfo =
  | { readonly kind: 'lift'; readonly info: LiftInfo }
  | { readonly kind: 'compartment'; readonly info: CompartmentInfo };

export type EntityRecord = LiftRecord | CompartmentStatus;

export interface InspectedActor {
  /** Unique within a feed. */
  readonly id: string;
  readonly name: string;
  readonly parent: string | null;
  /** Null for an actor that is no machine, such as a promise. */
  readonly chart: ChartGraph | null;
  readonly entity: EntityInfo | null;
}

/** An active state that ends by itself. */
export interface StateTimer {
  readonly state: string;
  readonly since: number;
  readonly dueAt: number;
}

/** One event that an actor took, and the whole state that it was in afterwards. */
export interface InspectedStep {
  readonly actor: string;
  /** On the feed's clock, in milliseconds. */
  readonly at: number;
  /** Null for the state in which the feed found the actor, at the start or after a gap. */
  readonly event: JsonEvent | null;
  /** The actor that sent the event, or null if it came from outside. */
  readonly sender: string | null;
  /** Ids of the active states, ancestors included. */
  readonly active: readonly string[];
  /** Ids of the transitions taken, in order. A machine that ignored the event took none. */
  readonly transitions: readonly string[];
  readonly emitted: readonly JsonEvent[];
  /** Cut down to a bounded size. */
  readonly context: Json;
  /** No feed sends `unrecorded`: a history notes it where a gap begins. */
  readonly status: 'active' | 'done' | 'error' | 'stopped' | 'unrecorded';
  readonly timers: readonly StateTimer[];
  readonly record: EntityRecord | null;
  /** For a chart above a lift: what it would go on from, under the name of its slot. */
  readonly stored?: StoredCharts | undefined;
  /** For a script: the command from outside that went no further, whole. It is a signal, or one that it refused. */
  readonly command?: { readonly [key: string]: Json } | undefined;
}

/** An actor is announced before its steps, and again after a reconnect, a gap or a change of its `entity`. */
export type FeedEvent =
  | { readonly type: 'actor'; readonly actor: InspectedActor }
  | { readonly type: 'step'; readonly step: InspectedStep }
  | { readonly type: 'stop'; readonly actor: string; readonly at: number };

export type FeedState = 'live' | 'offline' | 'forbidden';

/** A read-only stream of what some actors do. It costs nothing until someone subscribes. */
export interface Feed {
  now(): number;
  /** Returns the function that unsubscribes. */
  subscribe(onEvent: (event: FeedEvent) => void, onState?: (state: FeedState) => void): () => void;
}
