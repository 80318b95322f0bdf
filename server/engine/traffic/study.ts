import type { Dispatcher } from '../../../machines/bank/dispatcher';
import type { Building } from '../../../machines/building/building';
import { World } from '../world/world';
import { Crowd } from './crowd';
import type { Journey, Passenger } from './passengers';
import type { Plan } from './plan';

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

const SAMPLE_MS = 10_000;
/** Past either of these the bank cannot carry the rate, and running on would only take time. */
export const MAX_WAITING = 3000;
const MAX_DRAIN_MS = 6 * 3_600_000;

export interface Study {
  readonly arrived: number;
  readonly journeys: readonly Journey[];
  /** People not yet delivered, every ten seconds. */
  readonly inSystem: readonly (readonly [at: number, people: number])[];
  /** Why the run was given up, or null if everyone was delivered. */
  readonly overloaded: string | null;
}

function* until(people: Iterable<Passenger>, end: number): Generator<Passenger> {
  for (const person of people) {
    if (person.arrivesAt >= end) return;
    yield person;
  }
}

/** Moves the world on to `end` an instant at a time, so that no step is long however busy the bank. */
function* instantsUntil(world: World, end: number): Generator<number> {
  for (let at = world.nextDueAt; at !== null && at <= end; at = world.nextDueAt) {
    world.advance(at);
    yield at;
  }
}

/** Runs until all who arrive within `minutes` are delivered. It yields its share done, so a caller can show progress or take turns. */
export function* study(
  building: Building,
  plan: Plan,
  dispatcher: Dispatcher,
  minutes: number,
): Generator<number, Study> {
  const end = minutes * 60_000;
  const { world, crowd, journeys } = startTraffic({
    ...plan,
    building,
    dispatcher,
    passengers: until(plan.people(0), end),
  });
  const inSystem: [number, number][] = [[0, 0]];
  let overloaded: string | null = null;
  for (let now = SAMPLE_MS; !crowd.isDone && overloaded === null; now += SAMPLE_MS) {
    const deliveredShare = journeys.length / (journeys.length + crowd.count || 1);
    for (const at of instantsUntil(world, now)) yield Math.min(1, at / end) * deliveredShare;
    const { count } = crowd;
    inSystem.push([now, count]);
    if (count > MAX_WAITING || now > end + MAX_DRAIN_MS)
      overloaded = `${count} people were still waiting after ${Math.ceil(now / 60_000)} minutes`;
  }
  return { arrived: journeys.length + crowd.count, journeys, inSystem, overloaded };
}

const [FILL_MS, FLOOD_MS] = [300_000, 900_000];

/** People delivered in five minutes while the queues never run out: ten minutes of it, after five to fill up. */
export function* handlingCapacity(
  building: Building,
  plan: Plan,
  dispatcher: Dispatcher,
): Generator<number, number> {
  // Enough to fill every car every 20 s, which no bank keeps up with.
  const flood = Math.min(MAX_WAITING, 15 * plan.cars.reduce((sum, { capacity }) => sum + capacity, 0));
  const { world, journeys } = startTraffic({
    ...plan,
    building,
    dispatcher,
    passengers: plan.people(0, flood),
  });
  let before = 0;
  for (const at of instantsUntil(world, FLOOD_MS)) {
    if (at <= FILL_MS) before = journeys.length;
    yield at / FLOOD_MS;
  }
  return (journeys.length - before) / 2;
}

/** Runs a study to its end. */
export function finish<Value>(
  running: Generator<number, Value>,
  onProgress?: (share: number) => void,
): Value {
  let step = running.next();
  for (; !step.done; step = running.next()) onProgress?.(step.value);
  return step.value;
}
