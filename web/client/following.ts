import { pointAt } from '../../machines/lift/shaft';
import { liftHeight, liftSnapshot, type LiftInfo, type LiftStatus } from '../../machines/protocol/lift';
import type { ShownLift } from './clientLift';
import type { Known } from './replica';

/** Taken off every gap, so that the decay reaches zero and the cabin ends exactly on its stop. */
const LAST_GAP_METRES = 0.0001;

export type KnownLift = Known<LiftInfo, LiftStatus>;

/**
 * The shown height is the true one plus a gap that news opened and that dies away. Easing the gap, not the
 * height, leaves no lag at steady speed and makes the result the same at any frame rate.
 */
export class Following {
  private readonly gaps = new WeakMap<KnownLift, { readonly metres: number; readonly since: number }>();

  /** Keeps the cabin where it was shown, when its state or the clock estimate changes under it. */
  carryOver(before: KnownLift, timeBefore: number, after: KnownLift, timeAfter: number): void {
    const shown = liftHeight(before.info, before.status, timeBefore) + this.gapAt(before, timeBefore);
    const metres = shown - liftHeight(after.info, after.status, timeAfter);
    const { displaySnapDistance, displayEaseRate } = after.info.tuning;
    const eases = Math.abs(metres) <= displaySnapDistance && displayEaseRate > 0;
    if (eases && metres !== 0) this.gaps.set(after, { metres, since: timeAfter });
    else this.gaps.delete(after);
  }

  show(lift: KnownLift, now: number, status = lift.status): ShownLift {
    const snapshot = liftSnapshot(lift.info, status, now);
    const gap = this.gapAt(lift, now);
    const shownHeight = snapshot.height + gap;
    return Object.assign(snapshot, {
      shownHeight,
      shownSpeed: snapshot.speed - gap * lift.info.tuning.displayEaseRate,
      shownPosition: pointAt(lift.info.shaft, shownHeight),
    });
  }

  private gapAt(lift: KnownLift, now: number): number {
    const gap = this.gaps.get(lift);
    if (!gap) return 0;
    const decay = Math.exp((-lift.info.tuning.displayEaseRate * Math.max(0, now - gap.since)) / 1000);
    const left = (Math.abs(gap.metres) + LAST_GAP_METRES) * decay - LAST_GAP_METRES;
    return left > 0 ? Math.sign(gap.metres) * left : 0;
  }
}
