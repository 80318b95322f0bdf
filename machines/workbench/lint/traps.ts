import { lineage, type ChartGraph, type ChartState, type ChartTransition } from '../graph';
import { isFinished, type Situation } from '../situations';
import type { Slice } from '../slice';

// Situations err only towards too many moves, so a place that they cannot leave is truly a trap.

/** A chart, or a slice of it, with all that it can reach. */
export interface View {
  readonly slice: Slice;
  readonly situations: Situation[];
}

/** The given situations, and all from which one of them can be reached. */
function leadingTo(
  goals: readonly Situation[],
  among: readonly Situation[],
  nextOf: (at: Situation) => readonly Situation[],
): Set<Situation> {
  const before = new Map<Situation, Situation[]>(among.map((at) => [at, []]));
  for (const at of among) for (const to of nextOf(at)) before.get(to)?.push(at);
  const found = new Set(goals);
  for (const at of found) for (const earlier of before.get(at) ?? []) found.add(earlier);
  return found;
}

/** Whether the chart is drawn to end. A final state deeper within ends only its parent. */
export function hasEnd(graph: ChartGraph, id = graph.id): boolean {
  const children = graph.states.filter(({ parent, kind }) => parent === id && kind !== 'history');
  return graph.states.some((state) => state.id === id && state.kind === 'parallel')
    ? children.length > 0 && children.every((child) => child.kind === 'final' || hasEnd(graph, child.id))
    : children.some(({ kind }) => kind === 'final');
}

/** The states from which the machine may come to its end. */
export function finishingStates({ slice, situations }: View): Set<string> {
  const root = slice.states[0] as ChartState;
  const ends = situations.filter(({ done, active }) => done || isFinished(slice, root, active));
  const finishing = leadingTo(ends, situations, ({ moves }) => moves.map(({ to }) => to));
  return new Set([...finishing].flatMap(({ active }) => active));
}

interface Step {
  readonly transition: ChartTransition;
  readonly to: Situation;
}

/**
 * The states whose `always` transitions go round with no way out, whatever the guards say. XState stops
 * at a step that changes neither state nor context, so one that stays in place counts only if it `assigns`.
 */
export function loopingStates(
  { slice, situations }: View,
  assigns: (transition: ChartTransition) => boolean,
): Set<string> {
  const eventless = slice.transitions.filter(({ event }) => event === '');
  const triedIn = new Map<string, ChartTransition[]>();
  for (const { id } of slice.states.filter(({ children }) => children.length === 0)) {
    const all = lineage(slice.states, id).flatMap((above) =>
      eventless.filter(({ source }) => source === above),
    );
    const last = all.findIndex(({ guard }) => guard === null);
    triedIn.set(id, last < 0 ? all : all.slice(0, last + 1));
  }

  const steps = new Map<Situation, Step[]>();
  const stepsAt = (at: Situation): Step[] => steps.get(at) ?? [];
  const mayRest = situations.filter((at) => {
    const stepsOf = (leaf: string): Step[] =>
      (triedIn.get(leaf) ?? []).map((transition) => ({
        transition,
        to: at.moves.find((move) => move.transition.id === transition.id)?.to ?? at,
      }));
    const moves = ({ transition, to }: Step): boolean =>
      assigns(transition) || to.active.join() !== at.active.join();
    const isDriven = (leaf: string): boolean =>
      !slice.emptied?.includes(leaf) &&
      triedIn.get(leaf)?.at(-1)?.guard === null &&
      stepsOf(leaf).every(moves);
    if (at.done || !at.active.some(isDriven)) return true;
    steps.set(at, at.active.flatMap(stepsOf).filter(moves));
    return false;
  });
  const nextOf = (at: Situation): Situation[] => stepsAt(at).map(({ to }) => to);
  const resting = leadingTo(mayRest, situations, nextOf);
  const restless = situations.filter((at) => !resting.has(at));

  // A state that only leads into a loop is not part of it.
  const looping = new Set<string>();
  for (const at of restless) {
    const unjudged = stepsAt(at).filter(({ transition }) => !looping.has(transition.source));
    if (unjudged.length === 0) continue;
    const returning = leadingTo([at], restless, nextOf);
    for (const { transition, to } of unjudged) if (returning.has(to)) looping.add(transition.source);
  }
  return looping;
}
