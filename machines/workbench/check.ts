import type { AnyStateMachine } from 'xstate';
import { listOf } from '../building/reader/wording';
import { asMachine, type MachineLike } from './anyXState';
import { chartGraph, lineage, type ChartGraph, type ChartState } from './graph';
import { waiversOf, type Finding } from './lint/findings';
import { lint } from './lint/lint';
import { invokedMachines } from './lint/names';
import type { View } from './lint/traps';
import { parseRule, rulesOf } from './rules';
import { describeBypass, proveOnlyThrough, VacuousRule } from './safety';
import { liveTransitions } from './shadowing';
import { MAX_SITUATIONS, situationsOf, TooManySituations, type Situation } from './situations';
import { combinationsOf, slicerOf, type Slice } from './slice';

export type RuleResult = { readonly rule: string } & (
  | { readonly verdict: 'holds' }
  | { readonly verdict: 'fails'; readonly path: string }
  | { readonly verdict: 'undecided'; readonly reason: string }
);

/** States are named by id. */
export interface CheckReport {
  readonly machine: string;
  /** Nothing but warnings was found, and no state or rule is left undecided. */
  readonly ok: boolean;
  readonly unreachable: readonly string[];
  readonly deadEnds: readonly string[];
  readonly rules: readonly RuleResult[];
  /** The states of which nothing could be told. */
  readonly undecided: readonly string[];
  /** What the check had to leave out, in words. */
  readonly limits: readonly string[];
  /** Those of `unreachable` and `deadEnds` come first. The rest are warnings, unless the check is strict. */
  readonly findings: readonly Finding[];
}

interface Exploration extends Omit<CheckReport, 'machine' | 'ok' | 'findings'> {
  readonly viewOf: (focus: readonly string[]) => View | null;
}

/** Above this many combinations, each question is put only to the regions that it concerns. */
const MAX_WHOLE_COMBINATIONS = 1000;
const TOO_MANY = `over ${MAX_SITUATIONS} combinations of states`;

function explore(slice: Slice): View | null {
  try {
    return { slice, situations: situationsOf(slice) };
  } catch (error) {
    if (error instanceof TooManySituations) return null;
    throw error;
  }
}

function slicedViews(graph: ChartGraph): (focus: readonly string[]) => View | null {
  const sliceFor = slicerOf({ ...graph, transitions: liveTransitions(graph) });
  const views = new Map<string, View | null>();
  return (focus) => {
    const slice = sliceFor(focus);
    const key = JSON.stringify(slice.emptied);
    if (!views.has(key)) views.set(key, explore(slice));
    return views.get(key) ?? null;
  };
}

function isDeadEnd({ slice, situations }: View, { id, kind, children }: ChartState): boolean {
  const within = situations.filter(({ active }) => active.includes(id));
  // A state that is always active is a place for handlers, not a trap.
  if (children.length > 0 || within.length === 0 || within.length === situations.length) return false;
  const isStuck = (at: Situation): boolean => !at.done && at.moves.every(({ to }) => to === at);
  if (!slice.emptied?.length && within.some(isStuck)) return true;
  const above = lineage(slice.states, id);
  const inRegion = slice.states.some((state) => state.kind === 'parallel' && above.includes(state.id));
  if (kind === 'final' && inRegion) return false;
  return within.every(({ done, moves }) => !done && moves.every(({ to }) => to.active.includes(id)));
}

/** A history state is never active. It counts as reached when something that is reached points at it. */
function isReached({ slice, situations }: View, { id, kind, parent }: ChartState): boolean {
  if (kind !== 'history') return situations.some(({ active }) => active.includes(id));
  const isInitial = slice.states.some(({ initial }) => initial?.target === id);
  return situations.some(
    ({ active, moves }) =>
      (isInitial && active.includes(parent ?? id)) ||
      moves.some(({ transition }) => transition.targets.includes(id)),
  );
}

export function checkGraph(graph: ChartGraph, ruleTexts: readonly string[] = []): Exploration {
  const asked = ruleTexts.map((text) => ({
    text,
    rule: parseRule(graph, text),
  }));
  const whole = combinationsOf(graph) <= MAX_WHOLE_COMBINATIONS ? explore(graph) : null;
  const viewOf = whole ? (): View => whole : slicedViews(graph);

  const rules = asked.map(({ text, rule }): RuleResult => {
    const view = viewOf([...rule.from, rule.to, rule.through.state]);
    if (!view) return { rule: text, verdict: 'undecided', reason: `It concerns ${TOO_MANY}.` };
    try {
      const verdict = proveOnlyThrough(graph, rule, view.situations);
      if (verdict.holds) return { rule: text, verdict: 'holds' };
      return { rule: text, verdict: 'fails', path: describeBypass(graph, verdict.path) };
    } catch (error) {
      if (error instanceof VacuousRule) return { rule: text, verdict: 'undecided', reason: error.message };
      throw error;
    }
  });

  const [unreachable, deadEnds, undecided]: [string[], string[], string[]] = [[], [], []];
  for (const state of graph.states) {
    const view = viewOf([state.id]);
    if (!view) undecided.push(state.id);
    else if (!isReached(view, state)) unreachable.push(state.id);
    else if (isDeadEnd(view, state)) deadEnds.push(state.id);
  }

  const limits = [];
  if (!whole) {
    limits.push(
      'The chart is large, so its regions were checked apart. Faults that need several regions together were not looked for, and a path leaves out the steps of other regions.',
    );
  }
  if (undecided.length > 0) limits.push(`Not checked, with ${TOO_MANY}: ${listOf(undecided, 'and')}.`);
  return { unreachable, deadEnds, rules, undecided, limits, viewOf };
}

/** Checks one machine without its children, and leaves out what its states waive. */
function checkAlone(
  machine: AnyStateMachine,
  rules: readonly string[],
): Exploration & Pick<CheckReport, 'findings'> {
  const isWaived = waiversOf(machine);
  const graph = chartGraph(machine);
  const explored = checkGraph(graph, rules);
  const kept = (states: readonly string[], code: Finding['code'], message: string): Finding[] =>
    states.map((state) => ({ code, state, message })).filter((finding) => !isWaived(finding));
  const unreachable = kept(explored.unreachable, 'unreachable', 'No path enters this state.');
  const deadEnds = kept(explored.deadEnds, 'dead_end', 'This state is never left, and is not the end.');
  const viewOf = (id: string): View | null =>
    explored.unreachable.includes(id) ? null : explored.viewOf([id]);
  const others = lint(machine, graph, viewOf, explored.deadEnds).filter((finding) => !isWaived(finding));
  return {
    ...explored,
    unreachable: unreachable.map(({ state }) => state),
    deadEnds: deadEnds.map(({ state }) => state),
    findings: [...unreachable, ...deadEnds, ...others],
  };
}

/**
 * Finds the faults of a machine and of those that it invokes, and proves its own rules and any others given.
 * It runs none of the machine's code: every guard may go either way.
 */
export function checkMachine(
  machine: MachineLike,
  options: { readonly rules?: readonly string[]; readonly strict?: boolean } = {},
): CheckReport {
  const checked = asMachine(machine);
  const own = checkAlone(checked, [...rulesOf(checked), ...(options.rules ?? [])]);
  const { unreachable, deadEnds, rules, undecided } = own;
  const [findings, limits] = [[...own.findings], [...own.limits]];
  let isDecided = true;
  for (const [child, invoker] of invokedMachines(checked)) {
    const report = checkAlone(child, []);
    const placed = (text: string): string => `In the machine that ${invoker} invokes: ${text}`;
    findings.push(...report.findings.map((finding) => ({ ...finding, message: placed(finding.message) })));
    limits.push(...report.limits.map(placed));
    isDecided &&= report.undecided.length === 0;
  }
  const ok =
    unreachable.length + deadEnds.length + undecided.length === 0 &&
    rules.every(({ verdict }) => verdict === 'holds') &&
    (!options.strict || (findings.length === 0 && isDecided));
  return { machine: checked.root.id, ok, unreachable, deadEnds, rules, undecided, limits, findings };
}
