import { DISPATCHERS } from '../../machines/bank/dispatcher';
import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { planTraffic } from '../../server/engine/traffic/plan';
import { startTraffic } from '../../server/engine/traffic/study';

/** The lift industry's up-peak formula, in seconds. */
export function formulaRoundTrip({ floors: N, people: P, floorS, stopS, transferS }) {
  const stops = N * (1 - (1 - 1 / N) ** P);
  const highest =
    N - Array.from({ length: N - 1 }, (_, index) => ((index + 1) / N) ** P).reduce((a, b) => a + b, 0);
  return 2 * highest * floorS + (stops + 1) * stopS + 2 * P * transferS;
}

/** Each reaches full speed within one floor, as the formula assumes. */
export const UP_PEAK_BUILDINGS = [
  { floors: 6, cars: 1, people: 6, spacing: 3.3, speed: 1, acceleration: 0.8, transferS: 1.2 },
  { floors: 10, cars: 2, people: 8, spacing: 3.5, speed: 1.75, acceleration: 1, transferS: 1.2 },
  { floors: 16, cars: 4, people: 13, spacing: 4.2, speed: 2, acceleration: 1.1, transferS: 1 },
];

const DOORS = { doorOpenMs: 1800, doorDwellMs: 1500, doorCloseMs: 2700 };

/** The mean time between a car's departures from the entrance while its queue never runs out, beside the formula's. */
export function measureRoundTrip({ floors, cars, people, spacing, speed, acceleration, transferS }, trips) {
  const ramp = speed ** 2 / (2 * acceleration);
  const profile = { cruiseSpeed: speed, accelDistance: ramp, brakeDistance: ramp, minSpeed: 0.01, ...DOORS };
  const lifts = Array.from({ length: cars }, (_, car) => ({
    id: `${car}`,
    bank: 'b',
    capacity: people,
    park: { floor: 0, afterMs: 0 },
    floors: { count: floors + 1, spacing },
  }));
  const { building } = resolveBuilding({ profiles: { default: profile }, lifts });
  // From textbook kinematics, not from our motion code: starting and stopping lose v / a.
  const stopS = speed / acceleration + (DOORS.doorOpenMs + DOORS.doorDwellMs + DOORS.doorCloseMs) / 1000;
  const formulaS = formulaRoundTrip({ floors, people, floorS: spacing / speed, stopS, transferS });
  const plan = planTraffic(building, {
    pattern: 'up-peak',
    rate: (1.5 * 300 * cars * people) / formulaS,
    seed: 1,
    transferMs: transferS * 1000,
  });
  const { world } = startTraffic({
    ...plan,
    building,
    dispatcher: DISPATCHERS.eta,
    passengers: plan.people(0),
  });

  const [leftAt, times] = [new Map(), []];
  world.events.on('changed', (car, at) => {
    const { leg, floor, load } = car.status;
    if (floor !== 0 || leg?.startedAt !== at || leftAt.get(car) === at) return;
    if (leftAt.has(car)) times.push((at - leftAt.get(car)) / 1000);
    // The queue takes a while to build up.
    if (load === people || leftAt.has(car)) leftAt.set(car, at);
  });
  while (times.length < trips) world.advance(world.nextDueAt);
  return { formulaS, measuredS: times.reduce((a, b) => a + b) / times.length };
}
