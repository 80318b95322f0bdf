import { DISPATCHERS } from '../../machines/bank/dispatcher';
import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { planTraffic } from '../../server/engine/traffic/plan';
import { finish, study } from '../../server/engine/traffic/study';

/** Each rate is about half of what the bank carries in up-peak. */
export const OFFICES = [
  { floors: 8, cars: 2, capacity: 8, speed: 1.6, rate: 22 },
  { floors: 12, cars: 4, capacity: 13, speed: 2.5, rate: 55 },
  { floors: 20, cars: 6, capacity: 17, speed: 4, rate: 80 },
];

export function journeysUnder(dispatcher, { floors, cars, capacity, speed, rate }, pattern, seed, minutes) {
  const lifts = Array.from({ length: cars }, (_, car) => ({
    id: `${car}`,
    bank: 'b',
    capacity,
    floors: { count: floors },
  }));
  const ramp = speed ** 2 / 2;
  const { building } = resolveBuilding({
    profiles: { default: { cruiseSpeed: speed, accelDistance: ramp, brakeDistance: ramp } },
    lifts,
  });
  const running = study(
    building,
    planTraffic(building, { pattern, rate, seed }),
    DISPATCHERS[dispatcher],
    minutes,
  );
  const { overloaded, journeys } = finish(running);
  if (overloaded) throw new Error(overloaded);
  return journeys;
}
