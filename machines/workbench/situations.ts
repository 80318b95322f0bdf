import { initialTransition, transition, type AnyMachineSnapshot } from 'xstate';
import { InputError } from '../errors';
import { lineage, type ChartGraph, type ChartState, type ChartTransition } from './graph';
import { liveTransitions, overriders } from './shadowing';
import { activeStates, skeletonEvent, skeletonOf } from './skeleton';
import type { Slice } from './slice';

/** Where a machine can be between two transitions, if every guard may go either way. */
export interface Situation {
  /** The ids of the active states, in document order. */
  readonly active: readonly string[];
  /** The machine has reached its end. */
  readonly done: boolean;
  readonly moves: readonly { readonly transition: ChartTransition; readonly to: Situation }[];
}

interface Explored extends Situation {
  readonly moves: Situation['moves'][number][];
  readonly snapshot: AnyMachineSnapshot;
  /** The states whose done event may be waiting in the queue. */
  readonly finished: readonly string[];
}

export const MAX_SITUATIONS = 5000;

export class TooManySituations extends InputError {}

export function isFinished(graph: Slice, state: ChartState, active: readonly string[]): boolean {
  if (graph.emptied?.includes(state.id)) return active.includes(state.id);
  const children = graph.states.filter((child) => child.parent === state.id && child.kind !== 'history');
  const isFinal = (child: ChartState): boolean => child.kind === 'final' && active.includes(child.id);
  return state.kind === 'parallel'
    ? children.every((child) => isFinal(child) || isFinished(graph, child, active))
    : children.some(isFinal);
}

/**
 * The done events that may still wait after a transition. One can be overtaken by `always` or by an event
 * raised before it, and is then handled when its state is no longer finished.
 */
function stillWaiting(
  graph: ChartGraph,
  taken: ChartTransition,
  finished: readonly string[],
): readonly string[] {
  const { trigger, event, source } = taken;
  if (trigger.kind === 'done') {
    const around = lineage(graph.states, source).slice(1);
    const otherRegions = graph.states.some(({ id, kind }) => kind === 'parallel' && around.includes(id));
    return otherRegions ? finished : finished.filter((id) => id !== trigger.state);
  }
  const internal =
    trigger.kind === 'always' ||
    event.endsWith('*') ||
    graph.raises.some((type) => type === event || type === '*');
  return internal ? finished : [];
}

/**
 * Every situation that a chart can reach with its guards ignored, the initial one first. It errs only towards
 * too many: any guard may pass or fail, and regions move one at a time.
 */
export function situationsOf(chart: Slice, limit = MAX_SITUATIONS): Situation[] {
  const graph = { ...chart, transitions: liveTransitions(chart) };
  const overriddenIn = graph.transitions.map((candidate) => overriders(graph, candidate));
  const skeleton = skeletonOf(graph);
  const awaited = graph.states.filter(({ id }) =>
    graph.transitions.some(({ trigger }) => trigger.kind === 'done' && trigger.state === id),
  );
  const found = new Map<string, Explored>();

  const reach = (snapshot: AnyMachineSnapshot, waiting: readonly string[]): Explored => {
    const active = activeStates(graph, snapshot).map(({ id }) => id);
    const finished = awaited
      .filter((state) => waiting.includes(state.id) || isFinished(graph, state, active))
      .map(({ id }) => id);
    const remembered = Object.entries(snapshot.historyValue).map(([id, nodes]) => [
      id,
      nodes.map((node) => node.id).sort(),
    ]);
    const key = JSON.stringify([active, finished, remembered]);
    const situation = found.get(key) ?? {
      active,
      done: snapshot.status !== 'active',
      finished,
      snapshot,
      moves: [],
    };
    if (found.set(key, situation).size > limit) {
      throw new TooManySituations(
        `Chart "${graph.id}" has over ${limit} combinations of states, too many to check.`,
      );
    }
    return situation;
  };

  reach(initialTransition(skeleton)[0] as AnyMachineSnapshot, []);
  for (const { active, done, finished, snapshot, moves } of found.values()) {
    if (done) continue;
    graph.transitions.forEach((candidate, index) => {
      const { source, targets, trigger } = candidate;
      if (targets.length === 0 || !active.includes(source)) return;
      if (overriddenIn[index]?.some((id) => active.includes(id))) return;
      if (trigger.kind === 'done' && !finished.includes(trigger.state)) return;
      const next = transition(skeleton, snapshot, skeletonEvent(index))[0] as AnyMachineSnapshot;
      moves.push({ transition: candidate, to: reach(next, stillWaiting(graph, candidate, finished)) });
    });
  }
  return [...found.values()];
}
