import { lineage, type ChartGraph, type ChartTransition } from './graph';

/** An arrow to draw: every transition from one state to another. */
export interface Link {
  readonly source: string;
  readonly target: string;
  readonly transitions: readonly ChartTransition[];
  /** It runs against the reading order, as the step that closes a cycle does. */
  readonly backward: boolean;
  /** It runs alongside a parent state that stands between its ends. */
  readonly passesParent: boolean;
}

type Ends = Pick<Link, 'source' | 'target' | 'transitions'>;

function mergedTransitions(graph: ChartGraph): Ends[] {
  const merged = new Map<string, Ends>();
  const add = (source: string, target: string, added: ChartTransition[]): void => {
    const key = JSON.stringify([source, target]);
    merged.set(key, { source, target, transitions: [...(merged.get(key)?.transitions ?? []), ...added] });
  };
  for (const transition of graph.transitions) {
    for (const target of transition.targets) add(transition.source, target, [transition]);
  }
  for (const { id, history } of graph.states) history?.defaults.forEach((target) => add(id, target, []));
  return [...merged.values()];
}

/** The two siblings that an arrow runs between, or null if one end holds the other. */
function siblingsJoined(graph: ChartGraph, { source, target }: Ends): readonly [string, string] | null {
  const [sources, targets] = [lineage(graph.states, source), lineage(graph.states, target)];
  const from = sources.findLast((id) => !targets.includes(id));
  const to = targets.findLast((id) => !sources.includes(id));
  return from !== undefined && to !== undefined ? [from, to] : null;
}

/** States in the order in which a chart is read: each level from its initial state, along its arrows. */
function readingOrder(graph: ChartGraph, steps: readonly (readonly [string, string] | null)[]): string[] {
  const seen = new Set<string>();
  const order: string[] = [];
  const visit = (id: string): void => {
    if (seen.has(id)) return;
    seen.add(id);
    for (const next of graph.states) {
      if (steps.some((step) => step?.[0] === id && step[1] === next.id)) visit(next.id);
    }
    order.unshift(id);
  };
  for (const { initial } of graph.states) if (initial) visit(initial.target);
  for (const { id } of graph.states) visit(id);
  return order;
}

/**
 * ELK can break cycles itself, but it ignores initial states, and takes a backward arrow out of a parent
 * state by the far side and all the way round. So it is given a graph with no cycles.
 */
export function linksOf(graph: ChartGraph): Link[] {
  const merged = mergedTransitions(graph);
  const steps = merged.map((ends) => siblingsJoined(graph, ends));
  const order = readingOrder(graph, steps);
  return merged.map((ends, index) => {
    const [from = 0, to = 0] = steps[index]?.map((id) => order.indexOf(id)) ?? [];
    const between = order.slice(Math.min(from, to) + 1, Math.max(from, to));
    const passesParent = graph.states.some(({ id, children }) => children.length > 0 && between.includes(id));
    return { ...ends, backward: from > to, passesParent };
  });
}
