// Random walks find what a chart's own situations cannot: faults that need a history which the chart forgets.
import { randomLcg } from 'd3-random';
import { InputError } from '../../errors';
import type { Explorer, Visit } from './explorer';
import { NEXT_TIMER, waiting } from './moves';
import { MAX_WALKS } from './options';

const [MIN_MOVES, MAX_MOVES] = [10, 100];
/** How much likelier a move is when a state listens for it. */
const HEARD_WEIGHT = 4;
/** How long a machine without timers may be left alone. */
const LONG_WAIT_MS = 3_600_000;
/** A wait ends at this timer, since one that repeats quickly would make a long wait a great many transitions. */
const MAX_TIMERS_A_WAIT = 50;

/** A move's label, or a wait in milliseconds. Either means the same after other moves have been cut out. */
export type Choice = string | number;

export interface Walk {
  readonly start: Visit;
  readonly choices: readonly Choice[];
}

function waited(explorer: Explorer, from: Visit, wantedMs: number): Visit | null {
  let [{ outcome }, reachedMs] = [from, 0];
  for (let fired = 0; reachedMs < wantedMs && fired < MAX_TIMERS_A_WAIT && !outcome.fault; fired++) {
    const waitMs = Math.min(wantedMs - reachedMs, outcome.timers[0]?.dueInMs ?? Infinity);
    outcome = explorer.simulator.move(outcome, { waitMs });
    reachedMs += waitMs;
  }
  const option = waiting(reachedMs);
  return outcome.fault || !explorer.moves.isPossible(from.outcome, option.move)
    ? null
    : explorer.step(from, option);
}

const choose = (explorer: Explorer, from: Visit, choice: Choice): Visit | null =>
  typeof choice === 'number' ? waited(explorer, from, choice) : explorer.follow(from, choice);

/** Where a walk ends, and the choices that took it there. One that cannot be made is passed over. */
export function endOf(explorer: Explorer, { start, choices }: Walk): { end: Visit; made: Choice[] } {
  let end = start;
  const made = choices.filter((choice) => {
    const next = choose(explorer, end, choice);
    end = next ?? end;
    return next !== null;
  });
  return { end, made };
}

export function* randomWalks(
  explorer: Explorer,
  count: number,
  seed: number,
): Generator<Walk & { end: Visit }> {
  if (!Number.isInteger(count) || count < 1 || count > MAX_WALKS)
    throw new InputError(`The number of walks must be a whole number from 1 to ${MAX_WALKS}.`);
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw new InputError('The seed must be a whole number from 0.');
  const { starts, model } = explorer;
  const random = randomLcg(seed);
  const below = (bound: number): number => Math.floor(random() * bound);
  let longestDelayMs = 0;

  function anyWaitMs({ outcome }: Visit): number {
    const dueInMs = outcome.timers[0]?.dueInMs ?? longestDelayMs;
    const spanMs = 3 * longestDelayMs || LONG_WAIT_MS;
    const kinds = dueInMs > 0 ? [dueInMs - 1, below(dueInMs), below(dueInMs), below(spanMs)] : [];
    return Math.max(1, Math.floor(kinds[below(kinds.length + 1)] ?? spanMs ** random()));
  }

  for (let index = 0; index < count; index++) {
    // Each walk favours moves of its own. With even odds, a counter would seldom rise far before it was reset.
    const likings = new Map<string, number>();
    const liking = (label: string): number =>
      likings.get(label) ?? likings.set(label, random() ** 3 + 0.01).get(label) ?? 0;
    const start = starts[index % starts.length] ?? explorer.begin({});
    const choices: Choice[] = [];
    let end = start;
    for (let left = MIN_MOVES + below(MAX_MOVES - MIN_MOVES); left > 0; left--) {
      longestDelayMs = Math.max(longestDelayMs, end.outcome.timers.at(-1)?.dueInMs ?? 0);
      const canWait = model.adapter ? model.adapter.wait !== undefined : longestDelayMs > 0;
      const offers = [
        ...explorer.options(end, 'all').filter(({ label }) => canWait || label !== NEXT_TIMER),
        ...(canWait ? [{ label: '', isHeard: longestDelayMs > 0 }] : []),
      ].map(({ label, isHeard }) => ({ label, weight: liking(label) * (isHeard ? HEARD_WEIGHT : 1) }));
      let ticket = random() * offers.reduce((sum, { weight }) => sum + weight, 0);
      const drawn = offers.find(({ weight }) => (ticket -= weight) <= 0);
      if (!drawn) break;
      const choice = drawn.label === '' ? anyWaitMs(end) : drawn.label;
      const next = choose(explorer, end, choice);
      if (next) choices.push(choice);
      end = next ?? end;
      // A machine that has finished has little more to show.
      if (end.outcome.snapshot.status !== 'active') left = Math.min(left, 3);
    }
    yield { start, choices, end };
  }
}
