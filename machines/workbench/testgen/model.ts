import type { AnyStateMachine, StateValue } from 'xstate';
import type { MachineLike } from '../anyXState';
import type { Cover } from './options';

type InputOf<Machine extends MachineLike> = Parameters<Machine['getInitialSnapshot']>[1];
type SnapshotOf<Machine extends MachineLike> = ReturnType<Machine['getInitialSnapshot']>;
type EventOf<Machine extends MachineLike> = Parameters<Machine['transition']>[1];

/** What an invoked actor may end with. */
export interface ActorSamples {
  readonly outputs?: readonly unknown[];
  readonly errors?: readonly unknown[];
}

/** What each guard answers during one move, by name. One that is asked again in the move is `name (2)`. */
export type GuardOutcomes = Readonly<Record<string, boolean>>;

/** How a path begins. It has an `input` if the model has several, and `guards` if they are free. */
export interface Start {
  readonly input?: unknown;
  readonly guards?: GuardOutcomes;
}

/** One move of a test: send an event, let time pass, or end an invoked actor. */
export type Move<Event = { readonly type: string; readonly [field: string]: unknown }> = (
  | { readonly send: Event }
  | { readonly waitMs: number }
  | { readonly resolve: string; readonly output?: unknown }
  | { readonly reject: string; readonly error?: unknown }
) & { readonly guards?: GuardOutcomes };

/** What must hold after a move. It is frozen in the generated file. */
export interface Expectation {
  readonly state: StateValue;
  /** What the model's `observe` gave. Absent when the model has none. */
  readonly observed?: unknown;
  /** The events that the machine emitted during the move. Absent when there were none. */
  readonly emitted?: readonly { readonly type: string; readonly [field: string]: unknown }[];
}

type Awaitable<Value> = Value | Promise<Value>;

/** Connects generated paths to a real system. Each test starts a system of its own. */
export interface TestAdapter<System = unknown, Event = { readonly type: string }, Input = unknown> {
  /** `input` is one of the model's `inputs`. With free guards, `guards` is what they answer at the start. */
  start(input: Input, guards?: GuardOutcomes): Awaitable<System>;
  /** With free guards, runs before a move that asks any, and makes the system's own conditions answer so. */
  arrange?(system: System, guards: GuardOutcomes): unknown;
  send(system: System, event: Event): unknown;
  /** Lets time pass. Needed when the machine has `after` transitions. */
  wait?(system: System, ms: number): unknown;
  /** Ends the invoked actor of this name well. Needed when the machine invokes actors. */
  resolve?(system: System, actor: string, output: unknown): unknown;
  reject?(system: System, actor: string, error: unknown): unknown;
  /** Throws when the system differs from what is expected. Runs after the start and after every move. */
  check(system: System, expected: Expectation): unknown;
  /** Runs at the end of every test, also of one that failed. */
  stop?(system: System): unknown;
}

/** What test generation cannot read from a chart. Every part is optional. */
export interface TestModel<Machine extends MachineLike = AnyStateMachine, System = unknown> {
  readonly input?: InputOf<Machine>;
  /** Several inputs, in place of `input`. Each is explored. */
  readonly inputs?: readonly InputOf<Machine>[];
  /**
   * The events to try. An event type that has no sample is tried bare, as `{ type }`; with a function,
   * that means a type for which it never gives one.
   */
  readonly events?:
    readonly EventOf<Machine>[] | ((snapshot: SnapshotOf<Machine>) => readonly EventOf<Machine>[]);
  /**
   * The part of the context that tells situations apart; by default all of it. The state value, history
   * and running timers always count. Leave out times and counters to bound the search.
   */
  stateKey?(snapshot: SnapshotOf<Machine>): unknown;
  /** Further JSON values to expect after every move. */
  observe?(snapshot: SnapshotOf<Machine>): unknown;
  /** Outcomes of invoked actors, by the invocation's `id` or `src`. */
  readonly actors?: Readonly<Record<string, ActorSamples>>;
  /** True for a move that cannot happen in the real system, which no test then makes. */
  impossible?(snapshot: SnapshotOf<Machine>, move: Move<EventOf<Machine>>): boolean;
  /** Rules by name, which must hold after every step. One is broken when it returns false or throws. */
  readonly invariants?: Readonly<Record<string, (snapshot: SnapshotOf<Machine>, system: System) => unknown>>;
  readonly cover?: Cover;
  /** The adapter cannot see the state value, so complete coverage tells states apart by the rest. */
  readonly hiddenState?: boolean;
  /** Without an adapter, the tests drive the machine itself. */
  readonly adapter?: TestAdapter<System, EventOf<Machine>, InputOf<Machine>>;
}
