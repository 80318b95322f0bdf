import type { ChartGraph } from '../graph';
import { matchesEvent } from '../transitionIds';

/** The guards that turned away an event which took no transition. With none, it had no handler. */
export function refusingGuards(chart: ChartGraph, active: readonly string[], type: string): string[] {
  const guards = chart.transitions
    .filter(({ source, event }) => active.includes(source) && event !== '' && matchesEvent(event, type))
    .flatMap(({ guard }) => (guard === null ? [] : `[${guard}]`));
  return [...new Set(guards)];
}
