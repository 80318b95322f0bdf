import type { AnyActorRef, AnyMachineSnapshot, AnyStateNode } from 'xstate';
import type { StateTimer } from './feed';

/** The `after` delays that are running, as the actor's system has scheduled them. */
export function runningDelays(actor: AnyActorRef): StateTimer[] {
  const { status, _nodes = [] } = actor.getSnapshot() as Partial<AnyMachineSnapshot>;
  // A stopped actor reports its last snapshot before it cancels its delays.
  if (status !== 'active') return [];
  const scheduled = Object.values(actor.system.getSnapshot()._scheduledEvents);
  return (_nodes as AnyStateNode[]).flatMap(({ id, after }) =>
    scheduled
      .filter(({ source, event }) => source === actor && after.some((one) => one.eventType === event.type))
      .map(({ startedAt, delay }) => ({ state: id, since: startedAt, dueAt: startedAt + delay })),
  );
}
