// Complete coverage, after the Wp method: reach each situation, make each move in it, and then show by further
// moves that the system is in the very situation that the chart is in.
import type { Explorer, Visit } from './explorer';
import { NEXT_TIMER, waiting } from './moves';
import { caseName, movesText, situationName } from './names';
import { longestOf, Probes, type Probe } from './probes';
import type { Case, Place, StateSpace } from './stateSpace';
import { resultOf } from './steps';

/** A test lets timers run until this many have had a visible effect, since some repeat for ever. */
const VISIBLE_TIMERS = 2;
const MAX_TIMERS = 20;

export interface CaseTest {
  readonly name: string;
  readonly end: Visit;
  /** The situation that it tests. */
  readonly given: { readonly name: string; readonly visit: Visit };
  /** Null for a test of the start. */
  readonly covers: Case | null;
}

/** Plans the tests of each case, nearest situations first, for as long as they are asked for. */
export function* caseTests(explorer: Explorer, space: StateSpace): Generator<CaseTest> {
  const { model, moves } = explorer;
  const probes = new Probes(space.places);
  const longestDelayMs = space.places.reduce(
    (most, { visit }) => Math.max(most, visit.outcome.timers.at(-1)?.dueInMs ?? 0),
    0,
  );

  function wait(from: Visit, waitMs: number): Visit | null {
    const option = waiting(waitMs);
    const next =
      waitMs > 0 && moves.isPossible(from.outcome, option.move) ? explorer.step(from, option) : null;
    return next?.outcome.fault ? null : next;
  }

  function probed(visit: Visit, probe: Probe): Visit {
    for (const label of probe) {
      const next = explorer.follow(visit, label);
      if (!next) break;
      visit = next;
    }
    return visit;
  }

  /** Shows that the running timers fire when they should, and then that no other was left running. */
  function withTimersRunOut(visit: Visit): Visit {
    const viewOf = ({ outcome }: Visit): string => JSON.stringify({ ...resultOf(outcome, model), takes: 0 });
    for (let fired = 0, seen = 0; visit.outcome.timers.length > 0; fired++) {
      const next = fired < MAX_TIMERS && seen < VISIBLE_TIMERS ? explorer.follow(visit, NEXT_TIMER) : null;
      if (!next) return visit;
      if (viewOf(next) !== viewOf(visit)) seen++;
      visit = next;
    }
    return wait(visit, longestDelayMs) ?? visit;
  }

  function* testsOf(from: Place, covers: Case | null, wanted: readonly Probe[]): Generator<CaseTest> {
    const visit = covers?.visit ?? from.visit;
    const given = { name: situationName(from.visit), visit: from.visit };
    const test = (name: string, end: Visit): CaseTest => ({
      name,
      given,
      covers,
      end: withTimersRunOut(end),
    });
    for (const probe of wanted) {
      const end = probed(visit, probe);
      yield test(caseName(visit) + (end === visit ? '' : `, as ${movesText(end, visit)} then shows`), end);
    }
    // A probe may restart or cancel the very timer that was wrong.
    if (wanted.length === 0 || (longestDelayMs > 0 && wanted.every(({ length }) => length > 0)))
      yield test(caseName(visit), visit);
    // Only once time has passed does it show whether a move restarts a timer.
    const { label, move } = covers?.visit.via?.option ?? {};
    const paused =
      move && !('waitMs' in move) && wait(from.visit, (from.visit.outcome.timers[0]?.dueInMs ?? 0) - 1);
    const late = paused && label !== undefined ? explorer.follow(paused, label) : null;
    if (late) yield test(`${caseName(late)} just before a timer fires`, late);
  }

  // The way that first reaches a situation gets the probes of all its look-alikes. That shows that the system has
  // a situation of its own for each, so that fewer probes suffice for every other way there.
  const byLook = new Map<string, Probe[]>();
  function allProbes(place: Place): Probe[] {
    const all =
      byLook.get(place.look) ?? longestOf(probes.lookAlikes(place).flatMap((alike) => probes.of(alike)));
    byLook.set(place.look, all);
    return all;
  }

  for (const place of space.places) {
    if (!place.visit.via) yield* testsOf(place, null, allProbes(place));
    for (const made of place.cases.values())
      if (made.to)
        yield* testsOf(place, made, made.to.visit === made.visit ? allProbes(made.to) : probes.of(made.to));
  }
}
