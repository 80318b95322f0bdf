import type { Entry } from '../../../../machines/workbench/inspection/history';

/** The actor that a step's event came from, or null for the world outside. A timer is its owner's. */
export function senderOf({ actor, step: { event, sender } }: Entry): string | null {
  if (!event) return actor.id;
  if (sender !== null) return sender;
  if (event.type === 'xstate.init' || event.type === 'xstate.stop') return actor.parent;
  // No sender is named for a deadline, a restored `after`, or a promise that settles.
  const isDeadline = actor.chart?.states.some(({ deadline }) => deadline?.event === event.type);
  return isDeadline || event.type.startsWith('xstate.') ? actor.id : null;
}
