// What a test is called: the behaviour that it holds the system to.
import { describeValue } from '../describe';
import type { ChartGraph, ChartTransition } from '../graph';
import { triggerText } from '../phrases';
import { trailOf, type Visit } from './explorer';
import type { Move } from './model';

const CLAUSES_IN_A_NAME = 2;
const MOVES_IN_A_NAME = 4;
const MAX_DATA_LENGTH = 40;

function clauseOf(graph: ChartGraph, transition: ChartTransition): string {
  const { source, targets, trigger, guard, actions, description } = transition;
  if (description !== null) return description.trim().replace(/\.$/, '');
  const short = (id: string): string => (id.startsWith(`${graph.id}.`) ? id.slice(graph.id.length + 1) : id);
  const done = actions.filter((action) => action !== 'inline').join(' and ');
  const effect =
    targets.length === 0
      ? done === ''
        ? 'stays'
        : `does ${done}`
      : targets[0] === source && transition.reenter
        ? 'starts over'
        : `goes to ${targets.map(short).join(' and ')}`;
  const text = triggerText(transition);
  const when =
    trigger.kind === 'invoke' && trigger.outcome !== 'snapshot'
      ? `when ${trigger.actor} ${trigger.outcome === 'done' ? 'succeeds' : 'fails'}`
      : {
          always: 'at once',
          after: text,
          done: 'when it is done',
          event: `on ${text}`,
          invoke: `on ${text}`,
        }[trigger.kind];
  return `${short(source)} ${effect} ${when}${guard === null || guard === 'inline' ? '' : ` if ${guard}`}`;
}

/** For a path that is there to take these transitions. */
export function pathName(graph: ChartGraph, taken: readonly string[]): string {
  const named = taken
    .slice(-CLAUSES_IN_A_NAME)
    .flatMap((id) => graph.transitions.filter((one) => one.id === id));
  return named.map((transition) => clauseOf(graph, transition)).join('; ') || 'starts in its initial state';
}

export function dataText(data: unknown): string {
  const text = data === undefined ? '' : describeValue(data, 0);
  return text === ''
    ? ''
    : `(${text.length > MAX_DATA_LENGTH ? `${text.slice(0, MAX_DATA_LENGTH)}…` : text})`;
}

function moveText(move: Move): string {
  const passing = Object.entries(move.guards ?? {}).flatMap(([name, passes]) => (passes ? name : []));
  const guards = passing.length > 0 ? ` [${passing.join(', ')}]` : '';
  if ('waitMs' in move) return `${move.waitMs} ms${guards}`;
  if ('resolve' in move) return `${move.resolve} succeeds${dataText(move.output)}${guards}`;
  if ('reject' in move) return `${move.reject} fails${guards}`;
  const { type, ...data } = move.send;
  return type + dataText(data) + guards;
}

/** The moves from one visit to a later one, with repeats counted and only the last few spelt out. */
export function movesText(to: Visit, from?: Visit): string {
  const runs: { text: string; times: number }[] = [];
  for (const { via } of trailOf(to).slice((from?.depth ?? 0) + 1)) {
    const [text, last] = [via ? moveText(via.option.move) : '', runs.at(-1)];
    if (last?.text === text) last.times++;
    else runs.push({ text, times: 1 });
  }
  const texts = runs.map(({ text, times }) => (times > 1 ? `${text} ×${times}` : text));
  return [...(texts.length > MOVES_IN_A_NAME ? ['…'] : []), ...texts.slice(-MOVES_IN_A_NAME)].join(', ');
}

function stateText(value: unknown): string {
  if (typeof value === 'string') return value;
  const parts = Object.entries(value as object).map(([key, inner]) =>
    [key, stateText(inner)].filter(Boolean).join('.'),
  );
  return parts.length > 1 ? `(${parts.join(', ')})` : parts.join('');
}

const stateOf = ({ outcome }: Visit): string => stateText(outcome.snapshot.value) || 'its only state';

export function situationName(visit: Visit): string {
  const input = 'input' in visit.start ? ` with input ${dataText(visit.start.input)}` : '';
  return `in ${stateOf(visit)}${input} ${visit.via ? `after ${movesText(visit)}` : 'at the start'}`;
}

/** What the last move does. */
export function caseName(visit: Visit): string {
  if (!visit.via) return 'it begins there';
  const [{ from, option }, { taken }] = [visit.via, visit.outcome];
  const move = moveText(option.move) + ('waitMs' in option.move ? ' of waiting' : '');
  if (taken.length === 0) return `${move} is ${option.isHeard ? 'turned down by its guard' : 'ignored'}`;
  return `${move} ${stateOf(visit) === stateOf(from) ? 'keeps it there' : `leads to ${stateOf(visit)}`}`;
}
