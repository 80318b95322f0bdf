import { DISPATCHERS } from '../../machines/bank/dispatcher';
import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { liftHeight } from '../../machines/protocol/lift';
import { seededRandom } from '../../server/engine/traffic/plan';
import { startTraffic } from '../../server/engine/traffic/study';

const [SPEED, ACCELERATION, BRAKING] = [2.6, 2.1, 2.6];

/** The game's physics, with one floor to the metre. */
export const SAGA_PROFILE = {
  cruiseSpeed: SPEED,
  accelDistance: SPEED ** 2 / (2 * ACCELERATION),
  brakeDistance: SPEED ** 2 / (2 * BRAKING),
  minSpeed: 0.01,
  doorOpenMs: 0,
  doorDwellMs: 1000,
  doorCloseMs: 0,
};

/** One rule for every challenge: half of the cars park at the entrance, and the rest spread evenly above it. */
function parkFloor(car, cars, floors) {
  const [below, above] = [Math.ceil(cars / 2), Math.floor(cars / 2)];
  return car < below ? 0 : Math.round(((car - below + 1) * floors) / (above + 1));
}

function* people({ floors, perSecond }, random) {
  const among = (count) => Math.floor(random() * count);
  for (let index = 0; ; index++) {
    const from = random() < 0.5 ? 0 : among(floors);
    const anyOther = (from + 1 + among(floors - 1)) % floors;
    const to = from === 0 || random() < 1 / 11 ? anyOther : 0;
    yield { arrivesAt: (index * 1000) / perSecond, from, to };
  }
}

function countMoves(world) {
  const floorOf = ({ info, status }, at) => Math.round(liftHeight(info, status, at));
  const last = new Map([...world.lifts.values()].map((lift) => [lift, 0]));
  let moves = 0;
  const look = (lift, at) => {
    moves += Math.abs(floorOf(lift, at) - last.get(lift));
    last.set(lift, floorOf(lift, at));
  };
  world.events.on('changed', look);
  return (at) => (world.lifts.forEach((lift) => look(lift, at)), moves);
}

/** Whether the `eta` dispatcher passes the challenge with these passengers, by the game's scoring. */
export function playChallenge(challenge, seed) {
  const {
    floors,
    cars,
    capacities,
    deliver,
    seconds = Infinity,
    moves = Infinity,
    wait = Infinity,
  } = challenge;
  const lifts = Array.from({ length: cars }, (_, car) => ({
    id: `car ${car}`,
    bank: 'saga',
    capacity: capacities[car % capacities.length],
    floors: { count: floors, spacing: 1 },
    park: { floor: parkFloor(car, cars, floors), afterMs: 0 },
  }));
  const { building } = resolveBuilding({ profiles: { default: SAGA_PROFILE }, lifts });
  const { world, crowd, journeys } = startTraffic({
    building,
    bank: { name: 'saga', bucket: 0 },
    dispatcher: DISPATCHERS.eta,
    passengers: people(challenge, seededRandom(seed)),
    transferMs: 0,
  });
  const [movesAt, random] = [countMoves(world), seededRandom(-seed)];
  // The game's clock on a person runs on while they walk away, for 1 to 1.5 s.
  let [scored, failsAt] = [0, Infinity];
  for (;;) {
    const now = world.nextDueAt;
    world.advance(now);
    for (const { arrivesAt, deliveredAt } of journeys.slice(scored)) {
      if (deliveredAt + 1000 + 500 * random() - arrivesAt > wait * 1000)
        failsAt = Math.min(failsAt, arrivesAt + wait * 1000);
    }
    scored = journeys.length;
    const oldest = Math.min(
      ...[...crowd.waiting.values(), ...crowd.aboard.values()].flat().map(({ arrivesAt }) => arrivesAt),
    );
    if (now > Math.min(seconds * 1000, failsAt, oldest + wait * 1000) || movesAt(now) > moves) return false;
    if (scored >= deliver) return true;
  }
}
