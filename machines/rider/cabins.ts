import { subtract, type Vec3 } from '../math';

export interface CabinPose {
  /** The middle of the cabin's floor. */
  readonly position: Vec3;
  /** Metres a second. */
  readonly velocity: Vec3;
  /** Degrees anticlockwise about z. */
  readonly yaw: number;
}

/** Cabins at any instant of the last 1.5 s, or ahead on their present legs. Asking changes nothing. */
export interface Cabins {
  now(): number;
  pose(lift: string, at?: number): CabinPose | undefined;
  /** How far the cabin moved between two instants, across stops, pauses and teleports too. */
  displacement(lift: string, from: number, to?: number): Vec3 | undefined;
}

export const cabinsFrom = (
  now: () => number,
  pose: (lift: string, at: number) => CabinPose | undefined,
): Cabins => ({
  now,
  pose: (lift, at = now()) => pose(lift, at),
  displacement(lift, from, to = now()) {
    const [before, after] = [pose(lift, from), pose(lift, to)];
    return before && after && subtract(after.position, before.position);
  },
});
