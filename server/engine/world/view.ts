import type { Compartment } from './compartment';
import type { RemovalReason } from './entities';
import type { Lift } from './lift';

type Facts = 'kind' | 'info' | 'status';
export type ShownLift = Pick<Lift, Facts>;
export type ShownCompartment = Pick<Compartment, Facts>;
export type Shown = ShownLift | ShownCompartment;

export interface ShownEvents {
  changed: (entity: Shown, at: number) => void;
  added: (entity: Shown) => void;
  removed: (entity: Shown, reason: RemovalReason) => void;
}

/** Lifts and boxes to read and listen to. A `World` is one, and so is a cluster's mirror of its buckets. */
export interface ShownWorld {
  readonly lifts: ReadonlyMap<string, ShownLift>;
  readonly compartments: ReadonlyMap<string, ShownCompartment>;
  readonly events: {
    on(name: 'changed', listener: ShownEvents['changed']): () => void;
    on(name: 'added', listener: ShownEvents['added']): () => void;
    on(name: 'removed', listener: ShownEvents['removed']): () => void;
  };
}

/** What the host's game reads without waiting. */
export interface HostView {
  readonly world: ShownWorld;
  readonly clock: { now(): number };
  /** Holds a change back until it is stored. A mirror has none, since it is sent nothing else. */
  readonly outbox?: { show(entity: Shown, tell: (shown: Shown) => void): void };
  /** Brings `world` as near to the present as it can be, and returns that instant. */
  catchUp(): number;
  /** Asks for changes to be found early, until the returned function is called. */
  keepPrompt?(): () => void;
}
