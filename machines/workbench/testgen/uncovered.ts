import type { ChartGraph, ChartTransition } from '../graph';

export interface Uncovered {
  readonly id: string;
  readonly reason:
    'shadowed' | 'unreachable' | 'needs_sample' | 'throws' | 'guard' | 'not_triggered' | 'limit';
  readonly message: string;
}

export type Why = Omit<Uncovered, 'id'>;

/** The candidates for the same event that are tried before this one. */
export function rivalsOf({ transitions }: ChartGraph, transition: ChartTransition): ChartTransition[] {
  const rivals = transitions.filter(
    ({ source, event }) => source === transition.source && event === transition.event,
  );
  return rivals.slice(0, rivals.indexOf(transition));
}

/** The reason, if the chart alone shows that a transition is never taken. The search does not wait for these. */
export function ruledOut(
  graph: ChartGraph,
  transition: ChartTransition,
  unreachable: readonly string[],
): Why | null {
  const winner = rivalsOf(graph, transition).find(({ guard }) => guard === null);
  if (winner) return { reason: 'shadowed', message: `${winner.id} comes first and has no guard.` };
  return unreachable.includes(transition.source)
    ? { reason: 'unreachable', message: `No transition leads to ${transition.source}.` }
    : null;
}
