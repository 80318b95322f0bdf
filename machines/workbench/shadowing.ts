import { lineage, type ChartGraph, type ChartTransition } from './graph';

/** The transitions that can be taken at all: not after an unguarded candidate, nor from a state left at once. */
export function liveTransitions({ states, transitions }: ChartGraph): ChartTransition[] {
  const byId = new Map(states.map((state) => [state.id, state]));
  const settled = new Set<string>();
  const tried = transitions.filter(({ source, event, guard }) => {
    const key = JSON.stringify([source, event]);
    if (settled.has(key)) return false;
    if (guard === null) settled.add(key);
    return true;
  });
  const leadsToSibling = ({ source, targets }: ChartTransition): boolean => {
    const target = byId.get(targets[0] ?? source);
    return target?.id !== source && target?.kind !== 'history' && target?.parent === byId.get(source)?.parent;
  };
  const transient = states.filter(({ id, kind, parent }) => {
    if (kind !== 'atomic' || byId.get(parent ?? id)?.kind !== 'compound') return false;
    const always = tried.filter(({ source, event }) => source === id && event === '');
    return always.at(-1)?.guard === null && always.every(leadsToSibling);
  });
  return tried.filter(({ source, event }) => event === '' || !transient.some(({ id }) => id === source));
}

/** The states below a transition's source that always take its event first. */
export function overriders(graph: ChartGraph, { source, event }: ChartTransition): string[] {
  if (event === '' || event.endsWith('*')) return [];
  return graph.transitions
    .filter((other) => other.event === event && other.guard === null && other.source !== source)
    .map((other) => other.source)
    .filter((id) => lineage(graph.states, id).includes(source));
}
