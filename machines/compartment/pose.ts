import type { Timing } from '../deadline';
import { lerp, progress } from '../math';

export interface BoxSettings {
  /** Metres that the box lowers. */
  readonly boxTravel: number;
  readonly boxSpeed: number;
  /** Degrees that the door swings. */
  readonly doorSwing: number;
  readonly doorSpeed: number;
  /** A vehicle at this speed or less is parked. */
  readonly parkedSpeed: number;
}

export const DEFAULT_BOX: BoxSettings = {
  boxTravel: 1.2,
  boxSpeed: 0.6,
  doorSwing: 90,
  doorSpeed: 90,
  parkedSpeed: 0.03,
};

/** A state's place in this list is its mode number. */
export const COMPARTMENT_STATES = [
  'closed',
  'lowering',
  'doorOpening',
  'open',
  'doorClosing',
  'raising',
] as const;
export type CompartmentState = (typeof COMPARTMENT_STATES)[number];

export interface BoxPose {
  /** From 0 down to `-boxTravel`. */
  readonly boxHeight: number;
  /** From 0 to `doorSwing`. */
  readonly doorAngle: number;
}

/** The box goes from one pose to another between `since` and `dueAt`. */
export interface BoxMotion extends Timing {
  readonly from: BoxPose;
  readonly to: BoxPose;
}

export const STOWED: BoxPose = { boxHeight: 0, doorAngle: 0 };

export const lowered = (box: BoxSettings): BoxPose => ({ boxHeight: -box.boxTravel, doorAngle: 0 });

export const swungOpen = (box: BoxSettings): BoxPose => ({
  boxHeight: -box.boxTravel,
  doorAngle: box.doorSwing,
});

export function poseAt({ from, to, since, dueAt }: BoxMotion, now: number): BoxPose {
  const share = dueAt === null ? 1 : progress(since, dueAt, now);
  return {
    boxHeight: lerp(from.boxHeight, to.boxHeight, share),
    doorAngle: lerp(from.doorAngle, to.doorAngle, share),
  };
}

/** Starts from wherever the box is now, which is what makes every move reversible. */
export function moveTo(current: BoxMotion, to: BoxPose, box: BoxSettings, now: number): BoxMotion {
  const from = poseAt(current, now);
  const seconds =
    Math.abs(to.boxHeight - from.boxHeight) / box.boxSpeed +
    Math.abs(to.doorAngle - from.doorAngle) / box.doorSpeed;
  return { from, to, since: now, dueAt: now + seconds * 1000 };
}

export const restAt = (pose: BoxPose, now: number): BoxMotion => ({
  from: pose,
  to: pose,
  since: now,
  dueAt: null,
});
