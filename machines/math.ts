export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** Exact at both ends, which `from + (to - from) * share` is not. */
export const lerp = (from: number, to: number, share: number): number =>
  share >= 1 ? to : from + (to - from) * share;

/** How much of a timed phase has passed, from 0 to 1. A phase that takes no time is over at once. */
export const progress = (since: number, dueAt: number, now: number): number =>
  now >= dueAt ? 1 : clamp((now - since) / (dueAt - since), 0, 1);

/** Rounds to nine decimals, so three floors of 3.3 m make 9.9 and no length is too small to divide by. Never -0. */
export const tidy = (value: number): number => Math.round(value * 1e9) / 1e9 + 0;

/** A point or direction in metres, with z up. */
export type Vec3 = readonly [x: number, y: number, z: number];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];

export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

// Math.hypot is many times slower, and only guards against sizes that no building has.
export const magnitude = (a: Vec3): number => Math.sqrt(dot(a, a));

export const distance = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

export function normalise(a: Vec3): Vec3 {
  const length = Math.hypot(a[0], a[1], a[2]);
  return [a[0] / length, a[1] / length, a[2] / length];
}

/** In x and y only, the distance from the point `off` to the line segment from the origin to `along`. */
export function groundDistance(offX: number, offY: number, alongX: number, alongY: number): number {
  const squared = alongX * alongX + alongY * alongY;
  const share = squared === 0 ? 0 : clamp((offX * alongX + offY * alongY) / squared, 0, 1);
  return Math.sqrt((offX - alongX * share) ** 2 + (offY - alongY * share) ** 2);
}
