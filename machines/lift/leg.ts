import { clamp } from '../math';
import type { SpeedLaw } from './profile';
import { rampsOf } from './ramp';

/** What was decided about one run between two stops. */
export interface LegOrder {
  readonly from: number;
  readonly to: number;
  /** Moves later by the length of each pause. */
  readonly startedAt: number;
  readonly law: SpeedLaw;
  /** Set for a timed trip, which is the same curve stretched to this length. */
  readonly timedMs: number | null;
  readonly pausedAt: number | null;
}

/** An order with its timing worked out. Height at any instant follows from this alone. */
export interface Leg extends LegOrder {
  readonly durationMs: number;
  /** Share of the duration after which speed falls. */
  readonly taperShare: number;
  /** The duration before any stretching. */
  readonly naturalMs: number;
}

/** How far into a leg the braking ramp becomes the slower of the two. */
function taperDistance(law: SpeedLaw, length: number): number {
  if (length >= law.accelDistance + law.brakeDistance) return length - law.brakeDistance;
  const { accel, brake } = rampsOf(law);
  let [low, high] = [0, length];
  // The two speeds meet here, so an error in the place costs time only to second order.
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (accel.speedAt(middle) <= brake.speedAt(length - middle)) low = middle;
    else high = middle;
  }
  return low;
}

export function planLeg({ from, to, startedAt, law, timedMs, pausedAt }: LegOrder): Leg {
  const { accel, brake } = rampsOf(law);
  const length = Math.abs(to - from);
  const taper = taperDistance(law, length);
  const untilTaper = accel.timeTo(taper);
  const seconds = untilTaper + brake.timeTo(length - taper);
  const naturalMs = seconds * 1000;
  const taperShare = seconds > 0 ? untilTaper / seconds : 0;
  const durationMs = timedMs ?? naturalMs;
  return { from, to, startedAt, law, timedMs, pausedAt, durationMs, taperShare, naturalMs };
}

/** The time that a run of this many metres takes, from stop to stop. */
export const travelTimeMs = (law: SpeedLaw, metres: number): number =>
  planLeg({ from: 0, to: metres, startedAt: 0, law, timedMs: null, pausedAt: null }).durationMs;

export const arrivalAt = (leg: Leg): number => leg.startedAt + leg.durationMs;

export const remainingMs = (leg: Leg, now: number): number =>
  clamp(arrivalAt(leg) - (leg.pausedAt ?? now), 0, leg.durationMs);

export function heightAt(leg: Leg, now: number): number {
  const instant = leg.pausedAt ?? now;
  if (instant >= arrivalAt(leg)) return leg.to;
  const share = Math.max(0, instant - leg.startedAt) / leg.durationMs;
  const { accel, brake } = rampsOf(leg.law);
  const seconds = leg.naturalMs / 1000;
  const sign = Math.sign(leg.to - leg.from);
  const height =
    share <= leg.taperShare
      ? leg.from + sign * accel.distanceAfter(share * seconds)
      : leg.to - sign * brake.distanceAfter(Math.max(0, 1 - share) * seconds);
  // Rounding must not put the cabin behind its origin, which would then count as a floor ahead.
  return clamp(height, Math.min(leg.from, leg.to), Math.max(leg.from, leg.to));
}

/** Metres a second along the shaft: negative going down, and 0 while paused or outside the leg. */
export function speedAt(leg: Leg, now: number): number {
  if (leg.pausedAt !== null || now < leg.startedAt || now >= arrivalAt(leg)) return 0;
  const { accel, brake } = rampsOf(leg.law);
  const height = heightAt(leg, now);
  const speed = Math.min(
    accel.speedAt(Math.abs(height - leg.from)),
    brake.speedAt(Math.abs(leg.to - height)),
  );
  return (Math.sign(leg.to - leg.from) * speed * leg.naturalMs) / leg.durationMs;
}

/** Whether a cabin this far from its origin would not yet be braking for a stop this far ahead. */
function hasRoomToBrake(law: SpeedLaw, travelled: number, ahead: number): boolean {
  const { accel, brake } = rampsOf(law);
  return ahead >= law.brakeDistance || brake.speedAt(ahead) >= accel.speedAt(travelled);
}

/** Whether `height` lies ahead, short of the target, and a leg to it would so far have been the same motion. */
export function canStopAt(leg: Leg, height: number, now: number): boolean {
  const sign = Math.sign(leg.to - leg.from);
  const here = heightAt(leg, now);
  const ahead = sign * (height - here);
  if (ahead <= 0 || sign * (leg.to - height) <= 0) return false;
  return hasRoomToBrake(leg.law, Math.abs(here - leg.from), ahead);
}

/** Whether an untimed leg to `height`, short of the target or beyond it, would so far have been the same motion. */
export function isSameMotion(leg: Leg, height: number, now: number): boolean {
  if (leg.timedMs !== null) return false;
  if ((height - leg.to) * (leg.to - leg.from) <= 0) return canStopAt(leg, height, now);
  const here = heightAt(leg, now);
  return hasRoomToBrake(leg.law, Math.abs(here - leg.from), Math.abs(leg.to - here));
}

/** Heights closer than this differ only by rounding. */
const SAME_HEIGHT_METRES = 1e-9;

/** The same motion, ended at the nearest height that leaves room to brake. A leg that is braking already is kept. */
export function brakeLeg(leg: Leg, now: number): Leg {
  const here = heightAt(leg, now);
  const [travelled, left] = [Math.abs(here - leg.from), Math.abs(leg.to - here)];
  let [tooNear, ahead] = [0, hasRoomToBrake(leg.law, travelled, 0) ? 0 : leg.law.brakeDistance];
  for (let step = 0; step < 60 && ahead > 0; step++) {
    const middle = (tooNear + ahead) / 2;
    if (hasRoomToBrake(leg.law, travelled, middle)) ahead = middle;
    else tooNear = middle;
  }
  if (ahead >= left - SAME_HEIGHT_METRES) return leg;
  const braked = retargetLeg({ ...leg, timedMs: null }, here + Math.sign(leg.to - leg.from) * ahead);
  // A timed trip stays stretched as much as it was.
  return leg.timedMs === null
    ? braked
    : planLeg({ ...braked, timedMs: (braked.naturalMs * leg.timedMs) / leg.naturalMs });
}

// The origin and the start stay: restarting the ramp would make the cabin lurch.
export const retargetLeg = (leg: Leg, to: number): Leg => planLeg({ ...leg, to });

export const pauseLeg = (leg: Leg, now: number): Leg => ({ ...leg, pausedAt: now });

export const resumeLeg = (leg: Leg, now: number): Leg => ({
  ...leg,
  startedAt: leg.startedAt + (now - (leg.pausedAt ?? now)),
  pausedAt: null,
});
