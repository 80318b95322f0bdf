/** Share of cruise speed (y) over share of the ramp's distance (x), rising to [1, 1]. */
export type Curve = readonly (readonly [x: number, y: number])[];

/** The part of a profile that shapes a leg. */
export interface SpeedLaw {
  readonly cruiseSpeed: number;
  readonly accelDistance: number;
  readonly brakeDistance: number;
  readonly minSpeed: number;
  readonly accelExponent: number;
  readonly brakeExponent: number;
  readonly useCurves: boolean;
  readonly accelCurve: Curve;
  readonly brakeCurve: Curve;
}

export interface DoorTimes {
  readonly doorOpenMs: number;
  readonly doorDwellMs: number;
  readonly doorCloseMs: number;
  readonly doorHoldLimitMs: number;
}

/** Nudging doors take this many times `doorCloseMs`. */
export const NUDGE_SLOWNESS = 2;

export const SOUND_NAMES = [
  'working',
  'travel',
  'departure',
  'braking',
  'doorOpen',
  'doorClose',
  'arrival',
  'box',
  'boxDoor',
  'refusal',
  'buzzer',
  'alarm',
] as const;
export type SoundName = (typeof SOUND_NAMES)[number];

/** All of a lift's tuning. Lifts share profiles by name. */
export interface Profile extends SpeedLaw, DoorTimes {
  readonly doorPushSpeed: number;
  readonly doorPushClearance: number;
  readonly displayEaseRate: number;
  readonly displaySnapDistance: number;
  /** A rider in the doorway obstructs the doors, and is not pushed. */
  readonly doorSensor?: boolean | undefined;
  /** Doors that have been obstructed for this long close anyway, if another floor waits. */
  readonly doorNudgeMs?: number | undefined;
  /** The doors stay open while the load is over the capacity. */
  readonly holdOnOverload?: boolean | undefined;
  /** Sample files that replace synthesised sounds, as paths from the building file's folder. */
  readonly sounds?: Readonly<Partial<Record<SoundName, string>>> | undefined;
}

/** A resolved profile has these only if they were given, so that stored profiles compare as they did. */
export const UNSET_PROFILE: Partial<Profile> = {
  doorSensor: undefined,
  doorNudgeMs: undefined,
  holdOnOverload: undefined,
  sounds: undefined,
};

export const DEFAULT_PROFILE: Profile = {
  cruiseSpeed: 4,
  accelDistance: 3,
  brakeDistance: 4,
  minSpeed: 0.25,
  accelExponent: 0.5,
  brakeExponent: 0.5,
  useCurves: false,
  accelCurve: [],
  brakeCurve: [],
  doorOpenMs: 1000,
  doorDwellMs: 3000,
  doorCloseMs: 1000,
  doorHoldLimitMs: 20000,
  doorPushSpeed: 1.5,
  doorPushClearance: 0.4,
  displayEaseRate: 10,
  displaySnapDistance: 2,
};
