import { createMachine, type AnyMachineSnapshot, type AnyStateMachine } from 'xstate';
import type { ChartGraph, ChartState } from './graph';
import { activeNodes } from './xstateInternals';

/** The event that takes the graph's transition at this index in its skeleton. */
export const skeletonEvent = (index: number): { type: string } => ({ type: String(index) });

/**
 * A machine with a chart's states and none of its guards, actions, actors or timers. Each transition waits
 * for an event of its own, so any can be taken at will, while XState decides what it enters and leaves.
 * A state's id and key are its index in the graph.
 */
export function skeletonOf(graph: ChartGraph): AnyStateMachine {
  const nameOf = (id: string): string => String(graph.states.findIndex((state) => state.id === id));
  const pointAt = (ids: readonly string[]): string[] => ids.map((id) => `#${nameOf(id)}`);
  const statesUnder = (parent: string | null): ChartState[] =>
    graph.states.filter((state) => state.parent === parent);

  const configOf = ({ id, kind, initial, history }: ChartState): object => ({
    id: nameOf(id),
    type: kind,
    ...(initial && { initial: nameOf(initial.target) }),
    ...(history && { history: history.deep ? 'deep' : 'shallow' }),
    ...(history?.defaults.length && { target: pointAt(history.defaults) }),
    states: Object.fromEntries(statesUnder(id).map((child) => [nameOf(child.id), configOf(child)])),
    on: Object.fromEntries(
      graph.transitions.flatMap(({ source, targets, reenter }, index) =>
        source === id && targets.length > 0
          ? [[skeletonEvent(index).type, { target: pointAt(targets), reenter }]]
          : [],
      ),
    ),
  });
  return createMachine(configOf(graph.states[0] as ChartState));
}

/** The graph's states that are active in a snapshot of its skeleton, in document order. */
export function activeStates(graph: ChartGraph, snapshot: AnyMachineSnapshot): ChartState[] {
  const indices = new Set(activeNodes(snapshot).map(({ id }) => Number(id)));
  return graph.states.filter((_, index) => indices.has(index));
}
