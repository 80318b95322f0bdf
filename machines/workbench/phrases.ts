import type { ChartGraph, ChartState, ChartTransition } from './graph';
import type { Phrase, Span } from './text';
import { candidateOf } from './transitionIds';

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

const outsideSpans = ({ outside }: ChartTransition): Span[] =>
  outside ? [keyword(`→ ${outside.join(', ')}`)] : [];

/** Its turn among the candidates for its event, from 1, or 0 if it is alone. Ids keep this through folding. */
function turnOf({ transitions }: ChartGraph, { id }: ChartTransition): number {
  const { group, place } = candidateOf(id);
  return place > 0 || transitions.some((other) => other.id !== id && candidateOf(other.id).group === group)
    ? place + 1
    : 0;
}

/** `EVENT [guard] / actions`. The unguarded last of several candidates reads `[else]`. */
export function transitionPhrase(graph: ChartGraph, transition: ChartTransition): Phrase {
  const { id, actions, description } = transition;
  const guard = transition.guard ?? (turnOf(graph, transition) > 1 ? 'else' : null);
  const guardSpans: Span[] = guard === null ? [] : [{ role: 'guard', text: `[${guard}]` }];
  return {
    spans: [triggerSpan(transition), ...guardSpans, ...actionSpans(actions), ...outsideSpans(transition)],
    transition: id,
    description,
  };
}

/** With `#2` after the event, where several candidates are tried in turn. */
function numberedPhrase(graph: ChartGraph, transition: ChartTransition): Phrase {
  const phrase = transitionPhrase(graph, transition);
  const turn = turnOf(graph, transition);
  if (turn === 0) return phrase;
  // One span, so that a line never breaks between the number and its guard.
  const guard = phrase.spans.filter(({ role }) => role === 'guard').map(({ text }) => text);
  const numbered: Span = { role: 'guard', text: [`#${turn}`, ...guard].join(' ') };
  return { ...phrase, spans: phrase.spans.toSpliced(1, guard.length, numbered) };
}

function namePhrase({ key, kind, history, hides }: ChartState): Phrase {
  if (history) return { spans: [{ role: 'name', text: history.deep ? 'H*' : 'H' }], description: key };
  const spans: Span[] = [{ role: 'name', text: key }];
  if (kind === 'parallel') spans.push(keyword('parallel'));
  if (hides) spans.push(keyword(hides === 1 ? '1 state' : `${hides} states`));
  return { spans };
}

/** A state's name, with how long it lasts if it is timed. */
export function titlePhrase(state: ChartState): Phrase {
  const name = namePhrase(state);
  if (!state.deadline || state.history) return name;
  return { spans: [...name.spans, { role: 'deadline', text: `lasts ${state.deadline.after}` }] };
}

const listed = (word: string, actions: readonly string[]): Phrase[] =>
  actions.length > 0 ? [{ spans: [keyword(word), ...actionSpans(actions)] }] : [];

const invokePhrase = ({ id, name, chart }: ChartState['invokes'][number]): Phrase => ({
  spans: [keyword('invoke'), ...actionSpans([name])],
  ...(chart !== undefined && { invoke: id }),
});

/** What is listed inside a state: its tags, its actions, its actors and the transitions that have no arrow. */
export function notePhrases(graph: ChartGraph, state: ChartState, phrase = transitionPhrase): Phrase[] {
  const tags = (state.tags ?? []).map((tag): Span => ({ role: 'tag', text: `#${tag}` }));
  return [
    ...(tags.length > 0 ? [{ spans: tags }] : []),
    ...listed('entry', state.entry),
    ...listed('initial', state.initial?.actions ?? []),
    ...listed('exit', state.exit),
    ...state.invokes.map(invokePhrase),
    ...graph.transitions
      .filter(({ source, targets }) => source === state.id && targets.length === 0)
      .map((transition) => phrase(graph, transition)),
  ];
}

export const textOf = (phrases: readonly Phrase[]): string =>
  phrases.map(({ spans }) => spans.map(({ text }) => text).join(' ')).join('; ');

/** `plain` has states and event names. `full` adds guards, actions and tags. */
export type Detail = 'plain' | 'full';

/** How much a drawing says on its arrows and inside its states. */
export interface Wording {
  readonly title: (state: ChartState) => Phrase;
  /** For the transitions that share one arrow. */
  readonly label: (graph: ChartGraph, transitions: readonly ChartTransition[]) => Phrase[];
  readonly notes: (graph: ChartGraph, state: ChartState) => Phrase[];
}

const FULL: Wording = {
  title: titlePhrase,
  label: (graph, transitions) => transitions.map((transition) => numberedPhrase(graph, transition)),
  notes: (graph, state) => notePhrases(graph, state, numberedPhrase),
};

/** An arrow names one event and counts its other transitions, which a tooltip lists. */
const PLAIN: Wording = {
  title: namePhrase,
  label(graph, transitions) {
    const isDeadline = ({ event }: ChartTransition): boolean =>
      graph.states.some(({ deadline }) => deadline?.event === event);
    const named =
      transitions.find(isDeadline) ?? transitions.find(({ trigger }) => trigger.kind !== 'always');
    if (!named) return [];
    const others = transitions.length > 1 ? [keyword(`+${transitions.length - 1}`)] : [];
    const description = textOf(FULL.label(graph, transitions));
    return [{ spans: [triggerSpan(named), ...others], transition: named.id, description }];
  },
  /** Only the ways to another picture: into an invoked machine, and out of the focus. */
  notes(graph, { id, invokes }) {
    const exits = graph.transitions
      .filter(({ source, outside }) => source === id && outside)
      .map((exit) => ({ spans: [triggerSpan(exit), ...outsideSpans(exit)], transition: exit.id }));
    return [
      ...invokes.filter(({ chart }) => chart !== undefined).map(invokePhrase),
      ...new Map(exits.map((exit) => [textOf([exit]), exit])).values(),
    ];
  },
};

export const WORDINGS: Readonly<Record<Detail, Wording>> = { plain: PLAIN, full: FULL };
