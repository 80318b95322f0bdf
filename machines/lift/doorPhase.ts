import type { Timing } from '../deadline';
import { lerp, progress } from '../math';
import type { DoorTimes } from './profile';

/** The panels go from `doorFrom` to `doorTo` between `since` and `dueAt`. 0 is shut and 1 is open. */
export interface DoorPhase extends Timing {
  readonly doorFrom: number;
  readonly doorTo: number;
}

export const opennessAt = ({ doorFrom, doorTo, since, dueAt }: DoorPhase, now: number): number =>
  dueAt === null ? doorTo : lerp(doorFrom, doorTo, progress(since, dueAt, now));

export function openingPhase(current: DoorPhase, times: DoorTimes, now: number): DoorPhase {
  const doorFrom = opennessAt(current, now);
  return { doorFrom, doorTo: 1, since: now, dueAt: now + (1 - doorFrom) * times.doorOpenMs };
}

export const dwellPhase = (times: DoorTimes, now: number): DoorPhase => ({
  doorFrom: 1,
  doorTo: 1,
  since: now,
  dueAt: now + times.doorDwellMs,
});

export function closingPhase(current: DoorPhase, times: DoorTimes, now: number): DoorPhase {
  const doorFrom = opennessAt(current, now);
  return { doorFrom, doorTo: 0, since: now, dueAt: now + doorFrom * times.doorCloseMs };
}

export const shutPhase = (now: number): DoorPhase => ({ doorFrom: 0, doorTo: 0, since: now, dueAt: null });
