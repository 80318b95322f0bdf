import type { AnyMachineSnapshot } from 'xstate';
import { deadlineEventOf, type Timing } from '../../deadline';
import { DEFAULT_PROFILE, type Profile } from '../../lift/profile';
import type { Stop } from '../../lift/shaft';

const INTO_PHASE_MS = 200;
/** Longer than the door hold limit of the sample profile, so a limit counted from too early shows. */
const INTO_REST_MS = 3000;

/** Rounding noise would make a generated file differ between platforms. */
export const rounded = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

export const roundedDeadline = ({ dueAt }: Timing): number | null => (dueAt === null ? null : rounded(dueAt));

/** When samples happen: part of the way through the state, so that a reversal starts from between two poses. */
export const sampleInstant = ({ since, dueAt }: Timing): number =>
  rounded(since + (dueAt === null ? INTO_REST_MS : Math.min(INTO_PHASE_MS, (dueAt - since) / 2)));

/** The event that ends the active state by itself, stamped with its instant. None in a resting state. */
export function deadlineSamples<Event>(snapshot: AnyMachineSnapshot, timing: Timing): Event[] {
  const type = deadlineEventOf(snapshot);
  return type === undefined ? [] : [{ type, at: roundedDeadline(timing) } as Event];
}

/** Every leg takes whole milliseconds, and no two door times are equal, so a mix-up shows. */
export const SAMPLE_PROFILE: Profile = {
  ...DEFAULT_PROFILE,
  cruiseSpeed: 2,
  accelDistance: 1,
  brakeDistance: 2,
  minSpeed: 0.5,
  doorOpenMs: 800,
  doorDwellMs: 1500,
  doorCloseMs: 600,
  doorHoldLimitMs: 2000,
  doorNudgeMs: 7000,
  holdOnOverload: true,
};

export const SAMPLE_STOPS: readonly Stop[] = [0, 1, 2].map((floor) => ({ floor, height: floor * 3.5 }));

export const SAMPLE_CAPACITY = 4;

export const UNKNOWN_FLOOR = 9;
