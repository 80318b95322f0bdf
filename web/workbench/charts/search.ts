import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import type { ChartGraph } from '../../../machines/workbench/graph';

/** The states whose name has these letters, then those with such a tag or event. A bare layout has only names. */
export function statesMatching(chart: ChartGraph | ChartLayout, query: string): string[] {
  const letters = query.trim().toLowerCase();
  if (letters === '') return [];
  const has = (text: string): boolean => text.toLowerCase().includes(letters);
  const named = chart.states.filter(({ key }) => has(key)).map(({ id }) => id);
  if (!('transitions' in chart)) return named;
  const tagged = chart.states.filter(({ tags }) => tags?.some(has)).map(({ id }) => id);
  const handling = chart.transitions
    .filter(({ trigger, event }) => trigger.kind === 'event' && has(event))
    .map(({ source }) => source);
  return [...new Set([...named, ...tagged, ...handling])];
}
