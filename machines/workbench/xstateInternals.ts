// All that Hoistway reads or writes inside XState, which offers no public way to do these things.
// The inspected program may run its own copy of XState, so this file imports only types.
import type {
  AnyActorRef,
  AnyEventObject,
  AnyMachineSnapshot,
  AnyStateMachine,
  AnyStateNode,
  AnyTransitionDefinition,
  InspectionEvent,
  ParameterizedObject,
} from 'xstate';
import type { StateTimer } from './inspection/feed';

/** The active states, ancestors included. An actor that is not a machine has none. */
export const activeNodes = (snapshot: unknown): AnyStateNode[] =>
  (snapshot as Partial<AnyMachineSnapshot> | undefined)?._nodes ?? [];

export const parentOf = (actor: AnyActorRef): AnyActorRef | undefined => actor._parent;

/** The transitions that were enabled in a microstep, including any that lost a conflict. */
export const enabledTransitions = (
  microstep: Extract<InspectionEvent, { type: '@xstate.microstep' }>,
): AnyTransitionDefinition[] => microstep._transitions;

export interface DelayedEvent {
  readonly id: string;
  readonly source: AnyActorRef;
  readonly target: AnyActorRef;
  readonly event: AnyEventObject;
}

/** Every delayed event of the actor's system. One is listed just before the system asks its clock for a timer. */
export const delayedEvents = (actor: AnyActorRef): DelayedEvent[] =>
  Object.values(actor.system.getSnapshot()._scheduledEvents);

/** Schedules an event as the machine itself would have, so that the machine can still cancel it. */
export function scheduleEvent({ id, source, target, event }: DelayedEvent, delayMs: number): void {
  source.system.scheduler.schedule(source, target, event, delayMs, id);
}

/** The `after` delays that are running, as the actor's system has scheduled them. */
export function runningDelays(actor: AnyActorRef): StateTimer[] {
  const snapshot = actor.getSnapshot() as AnyMachineSnapshot;
  // A stopped actor reports its last snapshot before it cancels its delays.
  if (snapshot.status !== 'active') return [];
  const scheduled = Object.values(actor.system.getSnapshot()._scheduledEvents);
  return activeNodes(snapshot).flatMap(({ id, after }) =>
    scheduled
      .filter(({ source, event }) => source === actor && after.some((one) => one.eventType === event.type))
      .map(({ startedAt, delay }) => ({ state: id, since: startedAt, dueAt: startedAt + delay })),
  );
}

/** Makes an action the first to run on entering a state, or on taking a transition. It changes the machine. */
export function prependAction(to: AnyStateNode | AnyTransitionDefinition, action: ParameterizedObject): void {
  if ('entry' in to) to.entry.unshift(action);
  else to.actions = [action, ...to.actions];
}

export type ActorScope = Parameters<AnyStateMachine['transition']>[2];

/**
 * What `machine.transition` needs to run without an actor. Actions go to `execute` instead of being run,
 * and every `systemId` finds the parent of `self`, so a message to another actor is not an error.
 */
export function detachedScope(
  id: string,
  self: AnyActorRef,
  execute: ActorScope['actionExecutor'],
): ActorScope {
  const ignore = (): void => undefined;
  return {
    id,
    self: self as ActorScope['self'],
    sessionId: self.sessionId,
    system: Object.assign(self.system, { get: () => parentOf(self), _set: ignore }),
    logger: ignore,
    defer: ignore,
    emit: ignore,
    stopChild: ignore,
    actionExecutor: execute,
  };
}
