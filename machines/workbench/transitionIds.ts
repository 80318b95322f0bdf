import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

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

/** Reads an id back: what it shares with the other candidates for its event, and its place among them. */
export function candidateOf(id: string): { readonly group: string; readonly place: number } {
  const cut = id.lastIndexOf(':');
  return { group: id.slice(0, cut), place: Number(id.slice(cut + 1)) || 0 };
}

const isWithin = (node: AnyStateNode | undefined, outer: AnyStateNode): boolean =>
  node !== undefined && (node === outer || isWithin(node.parent, outer));

/** The state whose active descendants a transition leaves, or null if it leaves none. */
function domainOf({ source, target = [], reenter }: AnyTransitionDefinition): AnyStateNode | null {
  if (target.length === 0) return null;
  if (!reenter && target.every((node) => isWithin(node, source)))
    return Object.keys(source.states).length > 0 ? source : null;
  let domain = source.parent ?? source;
  while (domain.parent && !target.every((node) => isWithin(node.parent, domain))) domain = domain.parent;
  return domain;
}

function conflict(a: AnyTransitionDefinition, b: AnyTransitionDefinition): boolean {
  const [first, second] = [domainOf(a), domainOf(b)];
  return first !== null && second !== null && (isWithin(first, second) || isWithin(second, first));
}

/**
 * The ids of the transitions that a microstep took. XState reports all that were enabled, though of two
 * that leave the same state it takes only the one from deeper within, or else the earlier.
 */
export function takenTransitions(enabled: readonly AnyTransitionDefinition[]): string[] {
  let taken: AnyTransitionDefinition[] = [];
  for (const next of enabled) {
    const rivals = taken.filter((earlier) => conflict(earlier, next));
    if (rivals.every(({ source }) => isWithin(next.source.parent, source)))
      taken = [...taken.filter((earlier) => !rivals.includes(earlier)), next];
  }
  return taken.map(transitionId);
}

/** Whether a transition's event, which may have a wildcard, stands for this type. */
export const matchesEvent = (descriptor: string, type: string): boolean =>
  descriptor === type ||
  descriptor === '*' ||
  (descriptor.endsWith('.*') && `${type}.`.startsWith(descriptor.slice(0, -1)));
