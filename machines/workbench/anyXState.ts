import type { AnyActorRef, AnyStateMachine, InspectionEvent, Subscription } from 'xstate';
import { InputError } from '../errors';
import { fieldsOf } from './describe';

// A user's project may bring its own copy of XState, whose classes and types are not those of ours.
// So what the library takes in is known by its shape.

/** A machine from `createMachine()`, of any XState 5. */
export interface MachineLike {
  readonly root: object;
  readonly getInitialSnapshot: (scope: never, input: never) => unknown;
  readonly transition: (snapshot: never, event: never, scope: never) => unknown;
}

/** An actor of any XState 5. */
export interface ActorLike {
  readonly system: object;
  readonly getSnapshot: () => unknown;
}

export function isMachine(value: unknown): value is AnyStateMachine {
  const { root, getInitialSnapshot } = fieldsOf(value);
  return typeof getInitialSnapshot === 'function' && fieldsOf(root).transitions instanceof Map;
}

export function asMachine(machine: MachineLike): AnyStateMachine {
  if (isMachine(machine)) return machine;
  throw new InputError(
    "This is not a machine from XState 5's createMachine(). For an actor, give its `logic`.",
  );
}

/** `on` came with the last of what following needs: microsteps, scheduled events and emitted events. */
export const canFollow = (actor: object): boolean => 'on' in actor;

/** Returns the function that stops it. An early XState takes only an observer, and cannot remove one. */
export function followSystem(actor: AnyActorRef, listener: (event: InspectionEvent) => void): () => void {
  const observer: { next?: typeof listener } = { next: listener };
  const subscription = actor.system.inspect(observer) as Subscription | undefined;
  return () => {
    delete observer.next;
    subscription?.unsubscribe();
  };
}

export const TOO_OLD_TO_FOLLOW =
  'Hoistway can follow a running actor only with XState 5.9 or later. Upgrade xstate.';
