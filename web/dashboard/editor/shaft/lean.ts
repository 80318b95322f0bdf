import { tidy, type Vec3 } from '../../../../machines/math';

export const RADIANS = Math.PI / 180;

/** Degrees: `tilt` from upright, towards `bearing`, which runs anticlockwise from +x. */
export interface Lean {
  readonly tilt: number;
  readonly bearing: number;
}

export const snap = (value: number, step: number): number => tidy(Math.round(value / step) * step);

export function leanOf([x, y, z]: Vec3): Lean {
  const tilt = snap(Math.atan2(Math.hypot(x, y), z) / RADIANS, 0.001);
  return { tilt, bearing: snap((Math.atan2(y, x) / RADIANS + 360) % 360, 0.001) };
}

export function upOf({ tilt, bearing }: Lean): Vec3 {
  const out = Math.sin(tilt * RADIANS);
  const [x, y] = [out * Math.cos(bearing * RADIANS), out * Math.sin(bearing * RADIANS)];
  return [tidy(x), tidy(y), tidy(Math.cos(tilt * RADIANS))];
}

/** The same lean as the drawing shows it: looking across the plane of tilt, with a tilt to the left negative. */
export function sideView(up: Vec3): Lean {
  const { tilt, bearing } = leanOf(up);
  return bearing > 90 && bearing <= 270 ? { tilt: -tilt, bearing: bearing - 180 } : { tilt, bearing };
}
