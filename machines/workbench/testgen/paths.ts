import { printable } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { trailOf, type Explorer, type Visit } from './explorer';
import { NEXT_TIMER } from './moves';
import { describeStep, resultOf, type Step } from './steps';

/** A path stops taking on further transitions at this many moves, so that a failure stays easy to read. */
const COMFORTABLE_MOVES = 10;
const MAX_DETOUR_MOVES = 3;
const MAX_DETOUR_STEPS = 300;

export interface Path {
  readonly end: Visit;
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
    let end = witness;
    for (let next: Visit | undefined = witness; next; next = nearestNew(end)) {
      end = next;
      newlyTaken.push(
        ...trailOf(end).flatMap(({ outcome }) => outcome.taken.filter((taken) => missing.delete(taken))),
      );
    }
    paths.push({ end, newlyTaken });
  }
  return paths.length > 0 ? paths : explorer.starts.slice(0, 1).map((end) => ({ end, newlyTaken: [] }));
}

/**
 * Plays a path afresh and freezes what happens. A wait for a timer that `isTested` stops 1 ms short first,
 * which catches a timer that fires early.
 */
export function freeze(explorer: Explorer, end: Visit, isTested: (visit: Visit) => boolean): Step[] {
  const { simulator, model, moves } = explorer;
  let { outcome } = explorer.begin(end.start);
  const steps: Step[] = [{ start: true, ...end.start, ...resultOf(outcome, model) }];
  for (const visit of trailOf(end)) {
    const { move, label } = visit.via?.option ?? {};
    const waitMs =
      isTested(visit) && move && 'waitMs' in move && label?.startsWith(NEXT_TIMER) ? move.waitMs : 0;
    const early = { waitMs: waitMs - 1 };
    const isSplit = Number.isInteger(waitMs) && waitMs > 1 && moves.isPossible(outcome, early);
    for (const part of isSplit ? [early, { ...move, waitMs: 1 }] : move ? [move] : []) {
      outcome = simulator.move(outcome, part);
      steps.push({ ...part, ...resultOf(outcome, model) });
    }
    if (
      outcome.fault ||
      JSON.stringify(resultOf(outcome, model)) !== JSON.stringify(resultOf(visit.outcome, model))
    ) {
      throw new InputError(
        `The same steps gave two results, so no test could rely on them: ${printable(steps.map(describeStep).join(', '))}.\nLook for a guard, an action or an \`observe\` that reads the time or a random number, or that changes the context in place.`,
      );
    }
  }
  return steps;
}
