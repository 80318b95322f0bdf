import type { Entry } from '../../../machines/workbench/inspection/history';
import { refusingGuards } from '../../../machines/workbench/inspection/unanswered';
import type { ChartGraph, ChartTransition } from '../../../machines/workbench/graph';
import { transitionPhrase, triggerText } from '../../../machines/workbench/phrases';

const CLOCK = new Intl.DateTimeFormat('en-GB', {
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
});

export const clockTime = (ms: number): string => CLOCK.format(ms);

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/** Caches a result for as long as its argument is alive. */
function remembered<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const answers = new WeakMap<Key, Value>();
  return (key) => {
    const answer = answers.get(key) ?? compute(key);
    answers.set(key, answer);
    return answer;
  };
}

const keyOf = (chart: ChartGraph, id: string): string => chart.states.find((one) => one.id === id)?.key ?? id;

/** The innermost active states. An actor without a chart has only its status. */
export const stateName = remembered(({ actor: { chart }, step }: Entry): string => {
  const leaves = chart?.states.filter(
    ({ id, children }) => children.length === 0 && step.active.includes(id),
  );
  return leaves?.length ? leaves.map(({ key }) => key).join(' · ') : step.status;
});

/** Where a transition leads, such as `idle → moving`. */
export function routeOf(chart: ChartGraph, { source, targets }: ChartTransition): string {
  const names = targets.map((id) => keyOf(chart, id)).join(', ');
  return names ? `${keyOf(chart, source)} → ${names}` : `in ${keyOf(chart, source)}`;
}

export const labelOf = (chart: ChartGraph, transition: ChartTransition): string =>
  transitionPhrase(chart, transition)
    .spans.map(({ text }) => text)
    .join(' ');

export interface Account {
  readonly title: string;
  readonly payload: string;
  readonly kind: 'taken' | 'refused' | 'ignored' | 'failed' | 'note';
  readonly outcome: string;
  /** All of it in lower case, for a filter. */
  readonly searchText: string;
}

const takenBy = ({ actor, step }: Entry): ChartTransition[] =>
  step.transitions.flatMap((id) => actor.chart?.transitions.find((one) => one.id === id) ?? []);

function outcomeOf(entry: Entry): [Account['kind'], string] {
  const { actor, step } = entry;
  const { chart } = actor;
  const refusal = step.emitted.find(({ type }) => type === 'refused');
  if (step.status === 'unrecorded') return ['note', 'nothing is recorded from here'];
  if (step.status === 'error') return ['failed', 'failed'];
  if (refusal)
    return ['refused', typeof refusal.reason === 'string' ? `refused: ${refusal.reason}` : 'refused'];
  const taken = takenBy(entry);
  const emitted = step.emitted.map(({ type }) => `emits ${type}`);
  if (chart && taken.length > 0) {
    const routes = taken.map((one) =>
      one.targets.length === 0 && one.actions.length > 0
        ? `/ ${one.actions.join(', ')}`
        : routeOf(chart, one),
    );
    return ['taken', [...routes, ...emitted].join('; ')];
  }
  if (!chart || step.status === 'stopped') return ['note', [step.status, ...emitted].join('; ')];
  if (!step.event || step.event.type === 'xstate.init') return ['note', `in ${stateName(entry)}`];
  const guards = refusingGuards(chart, step.active, step.event.type);
  if (guards.length > 0) return ['refused', `refused by guard ${guards.join(', ')}`];
  return ['ignored', `ignored: no handler in ${stateName(entry)}`];
}

const PLAIN_TITLES = new Map([
  ['xstate.init', 'start'],
  ['xstate.stop', 'stop'],
  ['xstate.error', 'error'],
  ['xstate.promise.resolve', 'resolved'],
  ['xstate.promise.reject', 'rejected'],
]);

function titleOf(entry: Entry): string {
  const { event, status } = entry.step;
  if (status === 'unrecorded') return 'gap';
  if (!event) return status === 'stopped' ? 'end' : 'first seen';
  const plain = PLAIN_TITLES.get(event.type);
  if (plain) return plain;
  const builtIn = takenBy(entry).find((one) => one.event === event.type && one.trigger.kind !== 'event');
  if (builtIn) return triggerText(builtIn);
  const [, outcome, child] = /^xstate\.(done|error)\.actor\.(.+)$/s.exec(event.type) ?? [];
  if (!outcome || !child) return event.type;
  return `${outcome}: ${/^(x:\d+$|\d+\.)/.test(child) ? 'a child' : child}`;
}

/** A step in words: what came, and what the actor made of it. */
export const accountOf = remembered((entry: Entry): Account => {
  const { event } = entry.step;
  const [kind, outcome] = outcomeOf(entry);
  const title = titleOf(entry);
  const payload = Object.entries(event ?? {})
    // A lift's events carry their own time, which the log already shows.
    .filter(([key]) => key !== 'type' && !(key === 'at' && entry.actor.entity))
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
    .join(', ');
  const searchText = [entry.actor.name, title, event?.type, payload, outcome].join(' ').toLowerCase();
  return { title, payload, kind, outcome, searchText };
});

/** Every word must occur, except one after a minus, which must not. */
export function matcher(filter: string): (text: string) => boolean {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  return (text) =>
    words.every((word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word)));
}
