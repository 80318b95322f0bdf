import { initialTransition, transition, type AnyMachineSnapshot, type StateValue } from 'xstate';
import { lineage, type ChartGraph, type ChartTransition } from '../../../../machines/workbench/graph';
import { transitionPhrase } from '../../../../machines/workbench/phrases';
import { isFinished } from '../../../../machines/workbench/situations';
import { activeStates, skeletonEvent, skeletonOf } from '../../../../machines/workbench/skeleton';
import type { Position } from './position';

const MAX_AUTOMATIC_STEPS = 100;

interface Run {
  readonly snapshot: AnyMachineSnapshot;
  readonly active: readonly string[];
  /** The states that have finished, and whose done event has not been handled. */
  readonly finished: readonly string[];
  readonly taken: readonly ChartTransition[];
}

const isAutomatic = ({ trigger }: ChartTransition): boolean =>
  trigger.kind === 'always' || trigger.kind === 'done';

/** The transitions that could be taken if each guard may go either way, in the order that XState tries them. */
function candidates(graph: ChartGraph, { snapshot, active, finished }: Run): ChartTransition[] {
  if (snapshot.status !== 'active') return [];
  const leaves = graph.states.filter(({ id, children }) => children.length === 0 && active.includes(id));
  const reached = leaves.flatMap((leaf) => {
    const settled = new Set<string>();
    return lineage(graph.states, leaf.id)
      .flatMap((id) => graph.transitions.filter(({ source }) => source === id))
      .filter(({ event, guard, trigger }) => {
        if (settled.has(event) || (trigger.kind === 'done' && !finished.includes(trigger.state)))
          return false;
        if (guard === null) settled.add(event);
        return true;
      });
  });
  return [...new Set(reached)];
}

function stateValue(graph: ChartGraph, parent: string, active: readonly string[]): StateValue {
  return Object.fromEntries(
    graph.states.flatMap((state, index) =>
      state.parent === parent && active.includes(state.id)
        ? [[index, stateValue(graph, state.id, active)]]
        : [],
    ),
  );
}

/** A sandbox for a chart that came without its functions. The user decides each guard. */
export function skeletonSandbox(graph: ChartGraph, startIn: readonly string[]): Position {
  const skeleton = skeletonOf(graph);
  const nameOf = (step: ChartTransition): string =>
    transitionPhrase(graph, step)
      .spans.flatMap(({ role, text }) => (role === 'action' ? [] : text))
      .join(' ');

  function arrive(snapshot: AnyMachineSnapshot, before: Omit<Run, 'snapshot'>): Run {
    const states = activeStates(graph, snapshot);
    const active = states.map(({ id }) => id);
    const finished = states
      .filter((state) => isFinished(graph, state, active))
      .filter((state) => before.finished.includes(state.id) || !isFinished(graph, state, before.active))
      .map(({ id }) => id);
    return { snapshot, active, finished, taken: before.taken };
  }

  function take(run: Run, step: ChartTransition): Run {
    const [next] = transition(skeleton, run.snapshot, skeletonEvent(graph.transitions.indexOf(step)));
    const { trigger } = step;
    const finished = run.finished.filter((id) => trigger.kind !== 'done' || id !== trigger.state);
    return arrive(next as AnyMachineSnapshot, { active: run.active, finished, taken: [...run.taken, step] });
  }

  const related = (a: ChartTransition, b: ChartTransition): boolean =>
    lineage(graph.states, a.source).includes(b.source) || lineage(graph.states, b.source).includes(a.source);
  const isCertain = (step: ChartTransition, all: readonly ChartTransition[]): boolean =>
    step.guard === null &&
    !all.some((other) => other !== step && other.event === step.event && related(step, other));

  /** Other regions hear the same event, and follow it where they have no guard to ask. */
  function send(from: Run, chosen: ChartTransition): Run {
    const all = candidates(graph, from);
    return all
      .filter((step) => step !== chosen && step.event === chosen.event && isCertain(step, all))
      .reduce(
        (run, step) => (run.active.includes(step.source) ? take(run, step) : run),
        take({ ...from, taken: [] }, chosen),
      );
  }

  function settle(from: Run): Run {
    let run = from;
    while (run.taken.length < MAX_AUTOMATIC_STEPS) {
      const all = candidates(graph, run).filter(isAutomatic);
      const { taken } = run;
      const next = all.find(
        (step) => isCertain(step, all) && (step.targets.length > 0 || !taken.includes(step)),
      );
      if (!next) break;
      run = take(run, next);
    }
    return run;
  }

  function positionOf(run: Run): Position {
    const all = candidates(graph, run);
    // With an unguarded fallback, the machine cannot rest here: it waits only for the user's choice of branch.
    const forced = all.some((step) => isAutomatic(step) && step.guard === null && step.targets.length > 0);
    const endless = run.taken.length >= MAX_AUTOMATIC_STEPS;
    const keyOf = (id: string): string => graph.states.find((state) => state.id === id)?.key ?? id;
    const labelOf = (step: ChartTransition): string =>
      all.some((other) => other !== step && nameOf(other) === nameOf(step))
        ? `${nameOf(step)} in ${keyOf(step.source)}`
        : nameOf(step);
    return {
      active: run.active,
      taken: run.taken.map(({ id }) => id),
      outcome: endless ? 'These transitions loop without end.' : run.taken.map(nameOf).join(', then '),
      facts: run.snapshot.status !== 'active' ? 'The machine is done.' : forced ? 'Choose a branch.' : '',
      moves: () =>
        (forced ? all.filter(isAutomatic) : all).map((step) => ({
          label: labelOf(step),
          transitions: [step.id],
          play: () => positionOf(settle(send(run, step))),
        })),
    };
  }

  const value = stateValue(graph, graph.id, startIn);
  const fresh = Object.keys(value).length === 0;
  const start: unknown = fresh
    ? initialTransition(skeleton)[0]
    : skeleton.resolveState({ value, context: {} });
  return positionOf(
    settle(arrive(start as AnyMachineSnapshot, { active: startIn, finished: [], taken: [] })),
  );
}
