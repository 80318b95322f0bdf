import { add, dot, scale, subtract, type Vec3 } from '../math';

/** A straight axis. A cabin's height is its distance from `base` along `up`, a unit vector. */
export interface Shaft {
  readonly base: Vec3;
  readonly up: Vec3;
  readonly length: number;
}

/** With no yaw, front faces -y, rear +y, left -x and right +x. */
export const SIDES = ['front', 'left', 'right', 'rear'] as const;
export type Side = (typeof SIDES)[number];

/** Where the cabin stops for a floor. The number is only a label. */
export interface Stop {
  readonly floor: number;
  readonly height: number;
}

export interface Floor extends Stop {
  /** The floor's number as text, unless the building names it. */
  readonly name: string;
  /** The part of `height` that is fine adjustment. */
  readonly align: number;
  readonly sides: readonly Side[];
}

export const pointAt = (shaft: Shaft, height: number): Vec3 => add(shaft.base, scale(shaft.up, height));

export const heightOf = (shaft: Shaft, position: Vec3): number =>
  dot(subtract(position, shaft.base), shaft.up);

/** The floor's place in the list, or -1. */
export function stopIndex(stops: readonly Stop[], floor: number): number {
  // Most lifts number their floors one by one.
  const likely = floor - (stops[0]?.floor ?? 0);
  if (likely >= 0 && stops[likely]?.floor === floor) return likely;
  // A lift's floors are frozen, and on a frozen list `findIndex` is several times slower.
  for (let index = 0; index < stops.length; index++) if (stops[index]?.floor === floor) return index;
  return -1;
}

export function findStop<T extends Stop>(stops: readonly T[], floor: number): T | undefined {
  const index = stopIndex(stops, floor);
  return index < 0 ? undefined : stops[index];
}

/** For a floor that is known to exist. */
export function stopHeight(stops: readonly Stop[], floor: number): number {
  const stop = findStop(stops, floor);
  if (!stop) throw new RangeError(`The lift has no floor ${floor}.`);
  return stop.height;
}

export const nearestStop = <T extends Stop>(stops: readonly T[], height: number): T =>
  stops.reduce((a, b) => (Math.abs(b.height - height) < Math.abs(a.height - height) ? b : a));
