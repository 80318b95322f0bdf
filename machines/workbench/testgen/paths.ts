import { trailOf, type Explorer, type Visit } from './explorer';

/** A path stops taking on further transitions at this many moves, so that a failure stays easy to read. */
const COMFORTABLE_MOVES = 10;
const MAX_DETOUR_MOVES = 3;
const MAX_DETOUR_STEPS = 300;

export interface Path {
  readonly visits: readonly Visit[];
  /** The transitions that no earlier path takes, in the order that this one does. */
  readonly newlyTaken: readonly string[];
}

/**
 * Few short paths that take every transition that the search took. Each is lengthened by searching on from its real
 * end: joining pieces of the first search would go wrong wherever `stateKey` hides a difference.
 */
export function mergePaths(explorer: Explorer, witnesses: ReadonlyMap<string, Visit>): Path[] {
  const missing = new Set(witnesses.keys());
  const paths: Path[] = [];

  function nearestNew(from: Visit): Visit | undefined {
    const maxDepth = Math.min(MAX_DETOUR_MOVES, COMFORTABLE_MOVES - from.depth);
    if (missing.size === 0 || maxDepth < 1) return undefined;
    let found: Visit | undefined;
    explorer.search({
      ...{ from, maxDepth, maxSteps: MAX_DETOUR_STEPS },
      see: (visit) => {
        if (!visit.outcome.fault && visit.outcome.taken.some((id) => missing.has(id))) found = visit;
        return found !== undefined;
      },
    });
    return found;
  }

  // The deepest go first, because the way to them covers many of the others.
  for (const [id, witness] of [...witnesses].sort(([, a], [, b]) => b.depth - a.depth)) {
    if (!missing.has(id)) continue;
    const newlyTaken: string[] = [];
    let visits: Visit[] = [];
    for (let end: Visit | undefined = witness; end; end = nearestNew(end)) {
      visits = trailOf(end);
      newlyTaken.push(
        ...visits.flatMap(({ outcome }) => outcome.taken.filter((taken) => missing.delete(taken))),
      );
    }
    paths.push({ visits, newlyTaken });
  }
  return paths.length > 0 ? paths : [{ visits: [explorer.start], newlyTaken: [] }];
}
