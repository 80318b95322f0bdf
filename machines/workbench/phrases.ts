import type { ChartGraph, ChartState, ChartTransition } from './graph';
import type { Phrase, Span } from './text';

const keyword = (text: string): Span => ({ role: 'keyword', text });

function triggerSpan({ trigger, event, source }: ChartTransition): Span {
  switch (trigger.kind) {
    case 'event':
      return { role: 'event', text: event };
    case 'always':
      return keyword('always');
    case 'after':
      return {
        role: 'deadline',
        text: `after ${trigger.delay}${typeof trigger.delay === 'number' ? ' ms' : ''}`,
      };
    case 'done':
      return keyword(trigger.state === source ? 'done' : `done: ${trigger.state}`);
    case 'invoke':
      return keyword(`${trigger.outcome}: ${trigger.actor}`);
  }
}

/** What sets a transition off, in words: its event, `always`, `after 500 ms` or `done`. */
export const triggerText = (transition: ChartTransition): string => triggerSpan(transition).text;

const actionSpans = (actions: readonly string[]): Span[] =>
  actions.map((action, index) => ({
    role: 'action',
    text: `${index === 0 ? '/ ' : ''}${action}${index < actions.length - 1 ? ',' : ''}`,
  }));

/** `EVENT [guard] / actions`. The unguarded last of several candidates reads `[else]`. */
export function transitionPhrase(graph: ChartGraph, transition: ChartTransition): Phrase {
  const { id, source, event, actions, description } = transition;
  const first = graph.transitions.find((other) => other.source === source && other.event === event);
  const guard = transition.guard ?? (first === transition ? null : 'else');
  const guardSpans: Span[] = guard === null ? [] : [{ role: 'guard', text: `[${guard}]` }];
  return {
    spans: [triggerSpan(transition), ...guardSpans, ...actionSpans(actions)],
    transition: id,
    description,
  };
}

/** A state's name, with how long it lasts if it is timed. */
export function titlePhrase({ key, kind, history, deadline }: ChartState): Phrase {
  if (history) return { spans: [{ role: 'name', text: history.deep ? 'H*' : 'H' }], description: key };
  const spans: Span[] = [{ role: 'name', text: key }];
  if (kind === 'parallel') spans.push(keyword('parallel'));
  if (deadline) spans.push({ role: 'deadline', text: `lasts ${deadline.after}` });
  return { spans };
}

/** What is listed inside a state: its actions, its actors and its targetless transitions. */
export function notePhrases(graph: ChartGraph, state: ChartState): Phrase[] {
  const listed = (word: string, actions: readonly string[]): Phrase[] =>
    actions.length > 0 ? [{ spans: [keyword(word), ...actionSpans(actions)] }] : [];
  return [
    ...listed('entry', state.entry),
    ...listed('initial', state.initial?.actions ?? []),
    ...listed('exit', state.exit),
    ...state.invokes.flatMap(({ name }) => listed('invoke', [name])),
    ...graph.transitions
      .filter(({ source, targets }) => source === state.id && targets.length === 0)
      .map((transition) => transitionPhrase(graph, transition)),
  ];
}

/** How much a drawing says on its arrows and inside its states. */
export interface Wording {
  /** For the transitions that share one arrow. */
  readonly label: (graph: ChartGraph, transitions: readonly ChartTransition[]) => Phrase[];
  readonly notes: (graph: ChartGraph, state: ChartState) => Phrase[];
}

export const IN_FULL: Wording = {
  label: (graph, transitions) => transitions.map((transition) => transitionPhrase(graph, transition)),
  notes: notePhrases,
};

/** Every state and every arrow. An arrow names one event and counts its other transitions, which a tooltip lists. */
export const IN_OUTLINE: Wording = {
  label(graph, transitions) {
    const isDeadline = ({ event }: ChartTransition): boolean =>
      graph.states.some(({ deadline }) => deadline?.event === event);
    const named =
      transitions.find(isDeadline) ?? transitions.find(({ trigger }) => trigger.kind !== 'always');
    if (!named) return [];
    const others = transitions.length > 1 ? [keyword(`+${transitions.length - 1}`)] : [];
    const description = IN_FULL.label(graph, transitions)
      .map(({ spans }) => spans.map(({ text }) => text).join(' '))
      .join('; ');
    return [{ spans: [triggerSpan(named), ...others], transition: named.id, description }];
  },
  notes: () => [],
};
