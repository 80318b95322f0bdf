import { closest } from 'fastest-levenshtein';
import { InputError } from '../errors';
import type { ChartGraph, ChartTransition } from './graph';
import { triggerText } from './phrases';
import { situationsOf, type Situation } from './situations';

/** "From any of `from`, `to` is reached only through `through`." States are named by id. */
export interface SafetyRule {
  readonly from: readonly string[];
  readonly to: string;
  /** A state to be in on the way or, with `event`, that state's own transitions on that event. */
  readonly through: { readonly state: string; readonly event?: string };
}

/** A way round the rule. Each list of states holds the active ones, ancestors included. */
export interface Bypass {
  readonly start: readonly string[];
  readonly steps: readonly { readonly transition: ChartTransition; readonly active: readonly string[] }[];
}

export type Verdict = { readonly holds: true } | { readonly holds: false; readonly path: Bypass };

export class VacuousRule extends InputError {}

/** A rule that names something absent or unreachable would hold for the wrong reason. */
function checkRule(graph: ChartGraph, rule: SafetyRule, situations: readonly Situation[]): void {
  const { from, to, through } = rule;
  if (from.length === 0) throw new InputError('The rule names no state to start from.');
  const ids = graph.states.map(({ id }) => id);
  for (const id of [...from, to, through.state]) {
    if (!ids.includes(id)) {
      throw new InputError(`Chart "${graph.id}" has no state "${id}". Did you mean "${closest(id, ids)}"?`);
    }
  }
  for (const id of [...from, to]) {
    if (!situations.some(({ active }) => active.includes(id))) {
      throw new VacuousRule(`State "${id}" is never active, so the rule would prove nothing.`);
    }
  }
  if (through.event !== undefined && !graph.transitions.some((candidate) => isGate(rule, candidate))) {
    throw new InputError(`State "${through.state}" has no transition on "${through.event}".`);
  }
}

const isGate = ({ through }: SafetyRule, { source, event }: ChartTransition): boolean =>
  source === through.state && event === through.event;

/** Proves a rule from a chart's structure, with every guard ignored, or returns a shortest way round it. */
export function proveOnlyThrough(
  graph: ChartGraph,
  rule: SafetyRule,
  situations = situationsOf(graph),
): Verdict {
  checkRule(graph, rule, situations);
  const { from, to, through } = rule;
  const paths = new Map<Situation, Bypass>();
  for (const situation of situations) {
    const { active } = situation;
    if (from.some((id) => active.includes(id))) paths.set(situation, { start: active, steps: [] });
  }
  // A map iterates over what is added meanwhile, which makes this a breadth-first search.
  for (const [{ active, moves }, path] of paths) {
    if (through.event === undefined && active.includes(through.state)) continue;
    if (active.includes(to)) return { holds: false, path };
    for (const { transition, to: next } of moves) {
      if (paths.has(next) || isGate(rule, transition)) continue;
      paths.set(next, { ...path, steps: [...path.steps, { transition, active: next.active }] });
    }
  }
  return { holds: true };
}

/** A bypass on one line, such as `door.open --SLAM--> door.closed`. */
export function describeBypass(graph: ChartGraph, { start, steps }: Bypass): string {
  const leaves = (active: readonly string[]): string =>
    graph.states
      .filter(({ id, children }) => children.length === 0 && active.includes(id))
      .map(({ id }) => id)
      .join(' + ');
  const arrows = steps.map(({ transition, active }) => `--${triggerText(transition)}--> ${leaves(active)}`);
  return [leaves(start), ...arrows].join(' ');
}
