import type { Dispatcher } from '../../machines/bank/dispatcher';
import type { Building } from '../../machines/building/building';
import { World } from '../world/world';
import { Crowd } from './crowd';
import type { Journey, Passenger } from './passengers';

export interface TrafficRun {
  readonly building: Building;
  readonly bank: { readonly name: string; readonly bucket: number };
  readonly dispatcher: Dispatcher;
  readonly passengers: Iterable<Passenger>;
  readonly transferMs: number;
}

export interface Running {
  readonly world: World;
  readonly crowd: Crowd;
  readonly journeys: readonly Journey[];
}

/** Puts passengers into a new world at time 0. The caller moves it on with `world.advance`. */
export function startTraffic({
  building,
  bank: { name, bucket },
  dispatcher,
  passengers,
  transferMs,
}: TrafficRun): Running {
  const world = World.of(building, 0, undefined, { dispatcher });
  const bank = world.banks.get(name, bucket);
  if (!bank) throw new RangeError(`There is no bank "${name}".`);
  const journeys: Journey[] = [];
  const crowd = new Crowd(world, bank, passengers[Symbol.iterator](), transferMs, (journey) =>
    journeys.push(journey),
  );
  return { world, crowd, journeys };
}
