import fc from 'fast-check';
import { DEFAULT_PROFILE } from '../../../machines/lift/profile';

/** Evenly spread, unlike `fc.double`, which crowds towards 0. */
export const between = (low, high) =>
  fc.integer({ min: 0, max: 10_000 }).map((step) => low + ((high - low) * step) / 10_000);

const exponents = fc.oneof(fc.constantFrom(0, 1e-9, 0.003, 1 - 1e-12, 1, 1 + 1e-12, 2, 8), between(0, 3));
const rampDistances = fc.oneof(fc.constantFrom(0, 0.01, 3), between(0, 12));
const rising = (values) => values.toSorted((a, b) => a - b);

// Few heights to choose from, so that flat stretches and starts above 0 are common.
const curves = fc
  .tuple(
    fc.uniqueArray(fc.integer({ min: 1, max: 19 }), { maxLength: 4 }),
    fc.array(fc.constantFrom(0, 0.02, 0.3, 0.7, 1), { minLength: 5, maxLength: 5 }),
  )
  .map(([xs, ys]) => [...[0, ...rising(xs)].map((x, index) => [x / 20, rising(ys)[index]]), [1, 1]]);
const curvesOrNone = fc.oneof({ arbitrary: curves, weight: 4 }, fc.constant([]));

export const speedLaws = fc
  .record({
    cruiseSpeed: fc.oneof(fc.constant(4), between(0.5, 12)),
    minSpeed: fc.oneof({ arbitrary: between(0.05, 1), weight: 4 }, fc.constantFrom(0.01, 4, 15)),
    accelDistance: rampDistances,
    brakeDistance: rampDistances,
    accelExponent: exponents,
    brakeExponent: exponents,
    useCurves: fc.boolean(),
    accelCurve: curvesOrNone,
    brakeCurve: curvesOrNone,
  })
  .map((law) => ({ ...DEFAULT_PROFILE, ...law }));

function shareOfCruise(law, ramp, metres) {
  const [distance, curve] = [law[`${ramp}Distance`], law[`${ramp}Curve`]];
  if (metres >= distance) return 1;
  const x = Math.max(0, metres) / distance;
  if (!law.useCurves || curve.length === 0) return x ** law[`${ramp}Exponent`];
  const next = curve.findIndex(([pointX]) => pointX > x);
  const [[x0, y0], [x1, y1]] = [curve[next - 1], curve[next]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** The law as the manual states it. It shares no code with the closed forms. */
export const statedSpeed = (law, travelled, remaining) =>
  Math.max(
    law.minSpeed,
    law.cruiseSpeed *
      Math.min(shareOfCruise(law, 'accel', travelled), shareOfCruise(law, 'brake', remaining)),
  );

function adaptiveSimpson(f, a, b, depth = 0) {
  const rule = (from, to) => ((to - from) * (f(from) + 4 * f((from + to) / 2) + f(to))) / 6;
  const middle = (a + b) / 2;
  const halves = rule(a, middle) + rule(middle, b);
  if (depth > 40 || (depth > 5 && Math.abs(halves - rule(a, b)) < 1e-9)) return halves;
  return adaptiveSimpson(f, a, middle, depth + 1) + adaptiveSimpson(f, middle, b, depth + 1);
}

/** Milliseconds to cover the first `metres` of a leg, by numerical integration. */
export const integratedMs = (law, length, metres = length) =>
  1000 * adaptiveSimpson((x) => 1 / statedSpeed(law, x, length - x), 0, metres);
