import type { TrafficSummary } from '../../machines/bank/traffic';
import type { Journey } from './passengers';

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
