import type { AnyTransitionDefinition } from 'xstate';

const escaped = (part: string): string => part.replace(/[\\:]/g, '\\$&');

/** XState types this field as `any`. It is empty for `always`. */
export const eventTypeOf = (transition: AnyTransitionDefinition): string => String(transition.eventType);

/**
 * Names a transition by its source, its event and its place among that event's candidates, as in
 * `cabin.idle:PRESS:0`. An `always` transition has an empty event. The name is the same in every process.
 */
export function transitionId(transition: AnyTransitionDefinition): string {
  const { source } = transition;
  const eventType = eventTypeOf(transition);
  const candidates = eventType === '' ? source.always : source.transitions.get(eventType);
  const place = candidates?.indexOf(transition) ?? -1;
  // Only the step into an initial state is in no list of candidates.
  if (place < 0) return `${escaped(source.id)}:initial`;
  return `${escaped(source.id)}:${escaped(eventType)}:${place}`;
}
