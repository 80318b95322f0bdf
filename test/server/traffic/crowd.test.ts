import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DISPATCHERS } from '../../../machines/bank/dispatcher';
import { DISPATCHER_NAMES, PATTERN_NAMES } from '../../../machines/bank/traffic';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { planTraffic } from '../../../server/engine/traffic/plan';
import { study } from '../../../server/engine/traffic/study';

const cars = fc.array(
  fc.record({
    upper: fc.subarray([1, 2, 3, 4, 5], { minLength: 1 }),
    capacity: fc.integer({ min: 1, max: 6 }),
    parks: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);
const profiles = fc.record({
  doorOpenMs: fc.constantFrom(0, 1000),
  doorDwellMs: fc.constantFrom(300, 3000),
  doorCloseMs: fc.constantFrom(0, 1000),
  doorHoldLimitMs: fc.constantFrom(0, 2000, 20_000),
});
const demands = fc.record({
  pattern: fc.constantFrom(...PATTERN_NAMES),
  rate: fc.constantFrom(10, 60),
  seed: fc.nat(),
  transferMs: fc.constantFrom(0, 1200),
});

test('everyone is delivered, whatever floors the cars skip and however their doors are set, and no car is overfilled', () => {
  let delivered = 0;
  fc.assert(
    fc.property(
      cars,
      profiles,
      demands,
      fc.constantFrom(...DISPATCHER_NAMES),
      (shapes, profile, demand, dispatcher) => {
        const lifts = shapes.map(({ upper, capacity, parks }, index) => ({
          id: `${index}`,
          bank: 'b',
          capacity,
          park: parks ? { floor: 0, afterMs: 0 } : undefined,
          floors: [0, ...upper].map((floor) => ({ floor, height: floor * 3 })),
        }));
        const { building } = resolveBuilding({ profiles: { default: profile }, lifts });
        const running = study(building, planTraffic(building, demand), DISPATCHERS[dispatcher], 3);
        let step = running.next();
        while (!step.done) step = running.next();
        const { overloaded, arrived, journeys } = step.value;
        expect([overloaded, journeys.length]).toEqual([null, arrived]);
        for (const { lift, answeredAt } of journeys) {
          const aboard = journeys.filter(
            (one) => one.lift === lift && one.answeredAt <= answeredAt && answeredAt < one.deliveredAt,
          );
          expect(aboard.length).toBeLessThanOrEqual(shapes[lift].capacity);
        }
        delivered += arrived;
      },
    ),
    { numRuns: 60, endOnFailure: true },
  );
  expect(delivered).toBeGreaterThan(500);
});
