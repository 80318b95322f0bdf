import type { Direction, HallCall } from '../lift/cabinContext';
import { stopHeight } from '../lift/shaft';
import type { LiftSnapshot } from '../protocol/lift';

/** What would come of giving a car the call, by its own scheduling, motion and door times. */
export interface Estimate {
  /** Until it answers the call. */
  readonly arrivalMs: number;
  /** What that adds, in all, to its other calls and to the journeys of those aboard. */
  readonly delayMs: number;
}

export interface Candidate {
  readonly lift: LiftSnapshot;
  /** Metres along its shaft to the call's floor. */
  readonly distance: number;
  estimate(): Estimate;
}

export interface DispatchQuestion {
  readonly bank: string;
  readonly call: HallCall;
  /** The cars that can serve the call now. There are at least two. */
  readonly cars: readonly Candidate[];
  /** The car that has the call so far. A dispatcher is asked again whenever the bank changes. */
  readonly current: string | null;
  readonly now: number;
}

/** Returns the id of one of `cars`. */
export type Dispatcher = (question: DispatchQuestion) => string;

export type DispatcherName = keyof typeof DISPATCHERS;

export const sameCall = (a: { floor: number; direction: Direction }, b: HallCall): boolean =>
  a.floor === b.floor && a.direction === b.direction;

/** A call changes cars only for a gain of more than `margin`, so that it does not flit between equals. */
function cheapest(
  { cars, current }: DispatchQuestion,
  costOf: (car: Candidate) => number,
  margin: number,
): string {
  let [best, least] = [cars[0]?.lift.id ?? '', Infinity];
  for (const car of cars) {
    const { id } = car.lift;
    const cost = costOf(car) - (id === current ? margin : 0);
    if (cost < least) [best, least] = [id, cost];
  }
  return best;
}

const LAST_RESORT = 1e9;

/** A car that has just left is the closest of all, and no use. Counting it would make the baseline a straw man. */
const isLeaving = ({ phase, direction, floors, height }: LiftSnapshot, { floor }: HallCall): boolean =>
  phase !== 'idle' && (stopHeight(floors, floor) - height) * (direction === 'up' ? 1 : -1) <= 0;

export const DISPATCHERS = {
  eta: (question) =>
    cheapest(
      question,
      (car) => {
        const { arrivalMs, delayMs } = car.estimate();
        return arrivalMs + delayMs;
      },
      500,
    ),
  nearest: (question) =>
    cheapest(
      question,
      ({ lift, distance }) => distance + (isLeaving(lift, question.call) ? LAST_RESORT : 0),
      0.01,
    ),
} satisfies Record<string, Dispatcher>;
