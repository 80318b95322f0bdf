import type { Curve } from '../../../../machines/lift/profile';
import { clamp, tidy } from '../../../../machines/math';

const MIN_GAP = 0.01;
const share = (value: number): number => Math.round(value * 100) / 100;

/** Points close to the ramp that an exponent gives, to start drawing from. */
export const curveLike = (exponent: number): Curve =>
  [0.05, 0.2, 0.45, 0.75].map((x) => [x, share(x ** exponent)]);

/** A point stays between its neighbours, so the curve always rises. One that ends the curve stays put. */
export function movePoint(curve: Curve, index: number, x: number, y: number): Curve {
  const [leftX, leftY] = curve[index - 1] ?? [-MIN_GAP, 0];
  const [rightX, rightY] = curve[index + 1] ?? [1, 1];
  const [low, high, from] = [tidy(leftX + MIN_GAP), tidy(rightX - MIN_GAP), curve[index]?.[0] ?? 1];
  if (from === 1) return curve;
  return curve.with(index, [low > high ? from : clamp(share(x), low, high), clamp(share(y), leftY, rightY)]);
}

/** The curve with a new point and that point's place, or undefined where there is no room for one. */
export function addPoint(curve: Curve, x: number, y: number): { curve: Curve; index: number } | undefined {
  const at = clamp(share(x), MIN_GAP, 1 - MIN_GAP);
  if (curve.some(([other]) => tidy(Math.abs(other - at)) < MIN_GAP)) return undefined;
  const index = curve.filter(([other]) => other < at).length;
  return { curve: movePoint(curve.toSpliced(index, 0, [at, y]), index, at, y), index };
}

/** The middle of the widest stretch between points. */
export function widestGap(curve: Curve): readonly [x: number, y: number] {
  const points: Curve = [[0, 0], ...curve, [1, 1]];
  const gaps = points.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = points[index] ?? [0, 0];
    return { width: x - fromX, middle: [(x + fromX) / 2, (y + fromY) / 2] as const };
  });
  return gaps.reduce((widest, gap) => (gap.width > widest.width ? gap : widest)).middle;
}
