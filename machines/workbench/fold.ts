import type { ChartGraph, ChartState, ChartTransition } from './graph';

/** Which part of a chart is drawn. */
export interface Folds {
  /** The state that stands in for the root. */
  readonly focus?: string | undefined;
  /** The states that are drawn without what is inside them. */
  readonly collapsed: readonly string[];
}

/** More states than this cannot be read in one pane. */
const LEGIBLE_STATES = 30;

/** The states from the focus down, each with how many levels below the focus it is. */
function levelsUnder({ id, states }: ChartGraph, focus = id): Map<string, number> {
  const levels = new Map([[focus, 0]]);
  for (const state of states) {
    const above = state.parent === null ? undefined : levels.get(state.parent);
    if (above !== undefined) levels.set(state.id, above + 1);
  }
  return levels;
}

/** The states to collapse so that `depth` levels show under the focus. */
export function collapsedAt(graph: ChartGraph, depth: number, focus?: string): string[] {
  const levels = levelsUnder(graph, focus);
  return graph.states
    .filter(({ id, children }) => children.length > 0 && (levels.get(id) ?? -1) >= depth)
    .map(({ id }) => id);
}

export const isLarge = ({ states }: ChartGraph): boolean => states.length - 1 > LEGIBLE_STATES;

/** As many whole levels as can be read, and at least one. */
export function legibleDepth(graph: ChartGraph, focus?: string): number {
  const levels = [...levelsUnder(graph, focus).values()].sort((a, b) => a - b);
  return Math.max(1, (levels[LEGIBLE_STATES + 1] ?? Infinity) - 1);
}

/**
 * The smaller chart that is drawn. Arrows to and from a hidden state end at the collapsed state around it,
 * and a transition out of the focus names where it goes. Every id stays as it was.
 */
export function foldChart(graph: ChartGraph, { focus = graph.id, collapsed }: Folds): ChartGraph {
  /** For each state within the focus, the state that is drawn for it. */
  const drawnAs = new Map([[focus, focus]]);
  const hidden = new Map<string, number>();
  const closed = new Set(collapsed.filter((id) => id !== focus));
  for (const { id, parent } of graph.states) {
    const around = parent === null ? undefined : drawnAs.get(parent);
    if (around === undefined) continue;
    drawnAs.set(id, closed.has(around) ? around : id);
    if (closed.has(around)) hidden.set(around, (hidden.get(around) ?? 0) + 1);
  }
  if (focus === graph.id && hidden.size === 0) return graph;

  const keys = new Map(graph.states.map(({ id, key }) => [id, key]));
  const drawn = (ids: readonly string[]): string[] => [
    ...new Set(ids.flatMap((id) => drawnAs.get(id) ?? [])),
  ];

  const foldState = (state: ChartState): ChartState => ({
    ...state,
    parent: state.id === focus ? null : state.parent,
    history: state.history && { ...state.history, defaults: drawn(state.history.defaults) },
    ...(hidden.has(state.id) && { children: [], initial: null, hides: hidden.get(state.id) ?? 0 }),
  });

  function foldTransition(transition: ChartTransition): ChartTransition[] {
    const source = drawnAs.get(transition.source);
    if (source === undefined) return [];
    const ends = [transition.source, ...transition.targets];
    if (ends.every((id) => drawnAs.get(id) === source) && ends.some((id) => id !== source)) return [];
    const outside = transition.targets.filter((id) => !drawnAs.has(id)).map((id) => keys.get(id) ?? id);
    return [
      { ...transition, source, targets: drawn(transition.targets), ...(outside.length > 0 && { outside }) },
    ];
  }

  return {
    ...graph,
    id: focus,
    states: graph.states.filter(({ id }) => drawnAs.get(id) === id).map(foldState),
    transitions: graph.transitions.flatMap(foldTransition),
  };
}
