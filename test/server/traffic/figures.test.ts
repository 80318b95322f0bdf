import { expect, test } from 'vitest';
import { travelTimeMs } from '../../../machines';
import { DEFAULT_PROFILE } from '../../../machines/lift/profile';
import { summarise } from '../../../server/engine/traffic/passengers';
import { journeysUnder, OFFICES } from '../../traffic/dispatchers';
import { formulaRoundTrip, measureRoundTrip, UP_PEAK_BUILDINGS } from '../../traffic/roundTrip';
import { playChallenge, SAGA_PROFILE } from '../../traffic/saga';
import { CHALLENGES } from '../../traffic/sagaChallenges';

test('the formula gives its worked example', () => {
  expect(formulaRoundTrip({ floors: 10, people: 8, floorS: 2, stopS: 8, transferS: 1.2 })).toBeCloseTo(
    110.05,
    2,
  );
});

test('a saturated up-peak round trip is within 5% of the formula', () => {
  const { formulaS, measuredS } = measureRoundTrip(UP_PEAK_BUILDINGS[1], 60);
  expect(Math.abs(measuredS / formulaS - 1)).toBeLessThan(0.05);
});

test.each([
  [1, 1.317],
  [2, 1.867],
  [5, 3.05],
  [20, 8.817],
])("a flight of %i floors takes the game's %f s, within two of its frames", (floors, seconds) => {
  expect(
    Math.abs(travelTimeMs({ ...DEFAULT_PROFILE, ...SAGA_PROFILE }, floors) - seconds * 1000),
  ).toBeLessThan(34);
});

test('a challenge passes as it stands, and fails under each kind of limit that cannot be met', () => {
  const [first] = CHALLENGES;
  const outcomes = [{}, { seconds: 45 }, { moves: 5 }, { wait: 3 }].map((limit) =>
    playChallenge({ ...first, ...limit }, 1),
  );
  expect(outcomes).toEqual([true, false, false, false]);
});

test('both dispatchers meet the same people, and eta keeps them waiting a fifth less', () => {
  const [eta, nearest] = ['eta', 'nearest'].map((name) =>
    ['lunch', 'down-peak'].flatMap((pattern) => journeysUnder(name, OFFICES[1], pattern, 1, 15)),
  );
  const people = (journeys) => journeys.map(({ arrivesAt, from, to }) => `${arrivesAt} ${from} ${to}`).sort();
  expect(people(eta)).toEqual(people(nearest));
  expect(summarise(eta).meanWaitS).toBeLessThan(0.8 * summarise(nearest).meanWaitS);
  expect(summarise(eta).p95WaitS).toBeLessThanOrEqual(summarise(nearest).p95WaitS);
});
