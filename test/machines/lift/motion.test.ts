import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canStopAt, heightAt, planLeg, retargetLeg, speedAt, travelTimeMs } from '../../../machines/lift/leg';
import { DEFAULT_PROFILE } from '../../../machines/lift/profile';
import { between, integratedMs, speedLaws, statedSpeed } from './speedLaws';

const lengths = fc.oneof(fc.constantFrom(0.01, 3.5, 7), between(0.01, 10), between(10, 400));

const legs = fc
  .tuple(speedLaws, between(-20, 100), lengths, fc.constantFrom(1, -1))
  .map(([law, from, length, sign]) =>
    planLeg({ from, to: from + sign * length, startedAt: 0, law, timedMs: null, pausedAt: null }),
  );

const forAll = (...args) => fc.assert(fc.property(...args), { numRuns: 500 });

describe.each([
  [0.5, [0.826, 2.3655, 3.3906, 19.1406]],
  [1, [1.9837, 5.389, 6.602, 22.352]],
  [2, [2, 10.5, 12.25, 28]],
])('with both exponents at %d', (exponent, seconds) => {
  const law = { ...DEFAULT_PROFILE, accelExponent: exponent, brakeExponent: exponent };
  test.each([0.5, 3.5, 7, 70].map((metres, index) => [metres, seconds[index]]))(
    '%d m takes %d s',
    (metres, expected) => expect(travelTimeMs(law, metres) / 1000).toBeCloseTo(expected, 4),
  );
});

test('a leg takes the integral of the speed law, within 0.1 ms', () => {
  forAll(speedLaws, lengths, (law, length) => {
    expect(Math.abs(travelTimeMs(law, length) - integratedMs(law, length))).toBeLessThan(0.1);
  });
});

test('the cabin passes each height when the integral says, at the stated speed', () => {
  forAll(legs, between(0.001, 0.999), (leg, share) => {
    const now = share * leg.durationMs;
    const length = Math.abs(leg.to - leg.from);
    const travelled = Math.abs(heightAt(leg, now) - leg.from);
    const speed = Math.sign(leg.to - leg.from) * statedSpeed(leg.law, travelled, length - travelled);
    expect(Math.abs(integratedMs(leg.law, length, travelled) - now)).toBeLessThan(0.1);
    expect(speedAt(leg, now)).toBeCloseTo(speed, 6);
  });
});

test('height never goes back, never leaves the leg, and is exact at both stops', () => {
  forAll(legs, (leg) => {
    const shares = [-1, 0, 1e-17, ...Array.from({ length: 99 }, (_, step) => (step + 1) / 100), 1, 2];
    const heights = shares.map((share) => heightAt(leg, share * leg.durationMs));
    expect(heights).toEqual(heights.toSorted((a, b) => (a - b) * (leg.to - leg.from)));
    expect([...heights.slice(0, 2), ...heights.slice(-2)]).toEqual([leg.from, leg.from, leg.to, leg.to]);
  });
});

test('a timed leg is the same curve, stretched', () => {
  forAll(legs, between(100, 3_600_000), between(0.001, 0.999), (leg, timedMs, share) => {
    const timed = planLeg({ ...leg, timedMs });
    expect(timed.durationMs).toBe(timedMs);
    expect(heightAt(timed, share * timedMs)).toBeCloseTo(heightAt(leg, share * leg.durationMs), 8);
    expect(speedAt(timed, share * timedMs) * (timedMs / leg.durationMs)).toBeCloseTo(
      speedAt(leg, share * leg.durationMs),
      6,
    );
  });
});

test('there is room to brake just when the shorter leg would so far have been the same motion', () => {
  const verdicts = { true: 0, false: 0 };
  forAll(legs, between(0.001, 0.999), between(0.001, 0.999), (leg, timeShare, placeShare) => {
    const now = timeShare * leg.durationMs;
    const here = heightAt(leg, now);
    const stop = here + placeShare * (leg.to - here);
    const travelled = Math.abs(here - leg.from);
    const slowing =
      statedSpeed(leg.law, travelled, Infinity) - statedSpeed(leg.law, travelled, Math.abs(stop - here));
    fc.pre(slowing === 0 || slowing > 1e-9);
    verdicts[slowing === 0]++;
    expect(canStopAt(leg, stop, now)).toBe(slowing === 0);
    if (slowing === 0) expect(heightAt(retargetLeg(leg, stop), now)).toBeCloseTo(here, 7);
  });
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(40);
});

test('curves are ignored until useCurves is set, and an empty one falls back to its exponent', () => {
  const straight = [
    [0, 0],
    [1, 1],
  ];
  const timeWith = (changes) => travelTimeMs({ ...DEFAULT_PROFILE, ...changes }, 7);
  expect(timeWith({ accelCurve: straight })).toBe(timeWith({}));
  expect(timeWith({ accelCurve: straight, useCurves: true })).toBeCloseTo(timeWith({ accelExponent: 1 }), 6);
});
