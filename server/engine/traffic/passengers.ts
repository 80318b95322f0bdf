import type { TrafficDemand, TrafficSummary } from '../../../machines/bank/traffic';
import type { Direction } from '../../../machines/lift/cabinContext';

export interface Passenger {
  readonly arrivesAt: number;
  readonly from: number;
  readonly to: number;
}

export interface Journey extends Passenger {
  readonly direction: Direction;
  readonly lift: string;
  /** When the doors began to open for the car that the passenger took, or on arrival if they already had. */
  readonly answeredAt: number;
  readonly deliveredAt: number;
}

type Pattern = TrafficDemand['pattern'];

/** The shares that come in at the entrance and that leave by it. The rest go between other floors. */
const PATTERNS: Record<Pattern, { readonly incoming: number; readonly outgoing: number }> = {
  'up-peak': { incoming: 1, outgoing: 0 },
  'down-peak': { incoming: 0, outgoing: 1 },
  interfloor: { incoming: 0, outgoing: 0 },
  lunch: { incoming: 0.45, outgoing: 0.45 },
};

export interface Demand {
  readonly pattern: Pattern;
  readonly per5Minutes: number;
  readonly entrance: number;
  /** The floors other than the entrance. */
  readonly floors: readonly number[];
  readonly canTravel: (from: number, to: number) => boolean;
}

/** Poisson arrivals without end. They depend on the demand and `random` alone, so every dispatcher meets the same people. */
export function* passengers(
  { pattern, per5Minutes, entrance, floors, canTravel }: Demand,
  random: () => number,
  start = 0,
): Generator<Passenger, never> {
  const { incoming, outgoing } = PATTERNS[pattern];
  const pick = (among: readonly number[]): number => among[Math.floor(random() * among.length)] ?? entrance;
  const served = floors.filter((floor) => canTravel(entrance, floor));
  for (let arrivesAt = start; ;) {
    arrivesAt -= (Math.log(1 - random()) * 300_000) / per5Minutes;
    const [kind, floor] = [random(), pick(served)];
    if (kind < incoming) yield { arrivesAt, from: entrance, to: floor };
    else if (kind < incoming + outgoing) yield { arrivesAt, from: floor, to: entrance };
    else
      yield {
        arrivesAt,
        from: floor,
        to: pick(floors.filter((other) => other !== floor && canTravel(floor, other))),
      };
  }
}

export const waitS = ({ arrivesAt, answeredAt }: Journey): number => (answeredAt - arrivesAt) / 1000;

/** From arriving at the landing to the doors opening at the destination, so it includes the wait. */
export const journeyS = ({ arrivesAt, deliveredAt }: Journey): number => (deliveredAt - arrivesAt) / 1000;

function spread(values: readonly number[]): [mean: number, p95: number, longest: number] {
  const sorted = values.toSorted((a, b) => a - b);
  const mean = sorted.reduce((sum, value) => sum + value, 0) / (sorted.length || 1);
  return [mean, sorted[Math.ceil(sorted.length * 0.95) - 1] ?? 0, sorted.at(-1) ?? 0];
}

export function summarise(journeys: readonly Journey[]): TrafficSummary {
  const [meanWaitS, p95WaitS, longestWaitS] = spread(journeys.map(waitS));
  const [meanJourneyS, p95JourneyS, longestJourneyS] = spread(journeys.map(journeyS));
  return {
    delivered: journeys.length,
    meanWaitS,
    p95WaitS,
    longestWaitS,
    meanJourneyS,
    p95JourneyS,
    longestJourneyS,
  };
}
