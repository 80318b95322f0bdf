import { randomLcg } from 'd3-random';
import { DEFAULT_TRANSFER_MS, type TrafficDemand } from '../../../machines/bank/traffic';
import type { Building, LiftDefinition } from '../../../machines/building/building';
import { listOf, quote, suggest } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { findStop, pointAt } from '../../../machines/lift/shaft';
import { passengers, type Passenger } from './passengers';

export interface Plan {
  readonly bank: { readonly name: string; readonly bucket: number };
  readonly cars: readonly LiftDefinition[];
  readonly transferMs: number;
  /** The same people each time, arriving without end. */
  people(start: number, rate?: number): Generator<Passenger, never>;
}

function pickCars(lifts: readonly LiftDefinition[], { bank, bucket }: TrafficDemand): LiftDefinition[] {
  const banked = lifts.filter((lift) => lift.bank !== null && (bucket ?? lift.bucket) === lift.bucket);
  const names = [...new Set(banked.map((lift) => lift.bank ?? ''))];
  if (names.length === 0)
    throw new InputError('There is no bank. Give the lifts that share hall buttons the same "bank".');
  if (bank === undefined && names.length > 1)
    throw new InputError(`There are the banks ${listOf(names, 'and')}. Choose one with --bank.`);
  const first = banked.find((lift) => lift.bank === (bank ?? names[0]));
  if (!first) throw new InputError(`There is no bank ${quote(bank ?? '')}. ${suggest(bank ?? '', names)}`);
  return banked.filter((lift) => lift.bank === first.bank && lift.bucket === first.bucket);
}

function entranceOf(cars: readonly LiftDefinition[]): number {
  const stops = cars.flatMap(({ shaft, floors }) =>
    floors.map(({ floor, height }) => ({ floor, away: Math.abs(pointAt(shaft, height)[2]) })),
  );
  return stops.reduce((best, next) => (next.away < best.away ? next : best)).floor;
}

/** Checks a demand against a building. Throws an `InputError` that says what cannot be simulated. */
export function planTraffic(
  { lifts, profiles }: Pick<Building, 'lifts' | 'profiles'>,
  demand: TrafficDemand,
): Plan {
  const cars = pickCars(lifts, demand);
  const { pattern, seed, entrance = entranceOf(cars), transferMs = DEFAULT_TRANSFER_MS } = demand;
  const canTravel = (from: number, to: number): boolean =>
    cars.some(({ floors }) => findStop(floors, from) && findStop(floors, to));
  if (!canTravel(entrance, entrance))
    throw new InputError(`No car of the bank stops at the entrance, floor ${entrance}.`);
  const floors = [...new Set(cars.flatMap((car) => car.floors.map(({ floor }) => floor)))].filter(
    (floor) => floor !== entrance,
  );
  if (!floors.some((floor) => canTravel(entrance, floor)))
    throw new InputError(`No car goes anywhere from the entrance, floor ${entrance}.`);
  const hasty =
    transferMs > 0 ? cars.find(({ profile }) => profiles.get(profile)?.doorDwellMs === 0) : undefined;
  if (hasty)
    throw new InputError(
      `Nobody can hold the doors of lift ${quote(hasty.id)}, whose doorDwellMs is 0. Raise that, or set the transfer time to 0.`,
    );
  return {
    bank: { name: cars[0]?.bank ?? '', bucket: cars[0]?.bucket ?? 0 },
    cars,
    transferMs,
    people: (start, rate = demand.rate) =>
      passengers({ pattern, per5Minutes: rate, entrance, floors, canTravel }, seededRandom(seed), start),
  };
}

/** Neighbouring seeds start a linear generator on nearly the same number, so its first few are thrown away. */
export function seededRandom(seed: number): () => number {
  const random = randomLcg(seed);
  for (let thrown = 0; thrown < 8; thrown++) random();
  return random;
}
