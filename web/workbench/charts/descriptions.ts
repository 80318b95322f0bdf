import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import { lineage } from '../../../machines/workbench/graph';

export interface Description {
  /** Of a state or a transition. */
  readonly id: string;
  readonly name: string;
  readonly text: string;
}

/** Everything that the chart's author described: states in document order, then transitions. */
export function descriptionsOf({ states, edges }: ChartLayout): Description[] {
  const found = new Map<string, Description>();
  for (const { id, key, description } of states) {
    if (description) found.set(id, { id, name: key, text: description });
  }
  for (const { transition: id, description, spans } of [...states, ...edges].flatMap(({ lines }) => lines)) {
    if (id && description && !found.has(id))
      found.set(id, { id, name: spans[0]?.text ?? id, text: description });
  }
  return [...found.values()];
}

/** What is pointed at, or else the innermost active states that are described. */
export function captionOf(
  all: readonly Description[],
  { states }: ChartLayout,
  active: readonly string[],
  pointed: string | undefined,
): Description[] {
  const chosen = all.filter(({ id }) => id === pointed);
  if (chosen.length > 0) return chosen;
  const described = all.filter(({ id }) => active.includes(id) || id === states[0]?.id);
  const outer = new Set(described.flatMap(({ id }) => lineage(states, id).slice(1)));
  return described.filter(({ id }) => !outer.has(id));
}
