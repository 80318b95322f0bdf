import { lineage, type ChartGraph, type ChartState, type ChartTransition } from './graph';

/** A chart with some parallel regions emptied. It can do all that the whole chart can, and perhaps more. */
export interface Slice extends ChartGraph {
  /** The emptied regions. Each may count as finished, and may take any of its ways out, at any time. */
  readonly emptied?: readonly string[];
}

/** How many combinations of active states the tree allows, whether or not they can be reached. */
export function combinationsOf(graph: ChartGraph, id = graph.id): number {
  const counts = graph.states
    .filter(({ parent, kind }) => parent === id && kind !== 'history')
    .map((child) => combinationsOf(graph, child.id));
  return graph.states.find((state) => state.id === id)?.kind === 'compound'
    ? counts.reduce((sum, count) => sum + count, 0)
    : counts.reduce((product, count) => product * count, 1);
}

/** Returns a function that empties every region which holds none of the states in focus. */
export function slicerOf(graph: ChartGraph): (focus: readonly string[]) => Slice {
  const lineages = new Map(graph.states.map(({ id }) => [id, lineage(graph.states, id)]));
  const lineageOf = (id: string): string[] => lineages.get(id) ?? [];
  const regions = graph.states
    .filter(({ kind }) => kind === 'parallel')
    .flatMap(({ children }) => children)
    .filter((id) => graph.states.some(({ parent }) => parent === id));

  return (focus) => {
    const needed = new Set(focus.flatMap(lineageOf));
    const spare = new Set(regions.filter((id) => !needed.has(id)));
    const regionOf = (id: string): string | undefined => lineageOf(id).findLast((above) => spare.has(above));
    const shown = (id: string): string => regionOf(id) ?? id;

    const states = graph.states.flatMap((state): ChartState[] => {
      if (shown(state.id) !== state.id) return [];
      if (spare.has(state.id)) return [{ ...state, kind: 'atomic', children: [], initial: null }];
      const { history } = state;
      return [{ ...state, history: history && { ...history, defaults: history.defaults.map(shown) } }];
    });
    const transitions = graph.transitions.flatMap((transition): ChartTransition[] => {
      const { source, trigger, reenter } = transition;
      const targets = [...new Set(transition.targets.map(shown))];
      const hiddenCause = trigger.kind === 'done' && regionOf(trigger.state) !== undefined;
      const kept = { ...transition, targets, trigger: hiddenCause ? ({ kind: 'always' } as const) : trigger };
      const region = regionOf(source);
      if (region === undefined) return [kept];
      // Entering a region anew restarts the regions beside it too.
      const restarts = source === region ? reenter : transition.targets.includes(region);
      if (!restarts && targets.every((id) => id === region)) return [];
      return [{ ...kept, source: region, reenter: reenter || restarts, guard: `in ${source}` }];
    });
    return { ...graph, states, transitions, emptied: [...spare].filter((id) => shown(id) === id) };
  };
}
