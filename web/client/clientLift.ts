import type { Vec3 } from '../../machines/math';
import type { LiftSnapshot } from '../../machines/protocol/lift';

export interface ShownLift extends LiftSnapshot {
  /** The height to draw. It equals `height`, except while it smooths the jump that an update made. */
  readonly shownHeight: number;
  /** The rate of `shownHeight`, in metres a second. */
  readonly shownSpeed: number;
  /** The middle of the cabin's floor at `shownHeight`. */
  readonly shownPosition: Vec3;
}

export interface ClientLift extends ShownLift {
  /** False only in the snapshot that `streamedOut` gives. */
  readonly streamed: boolean;
  /** The game's own object shows this revision, through the projection. */
  readonly applied: boolean;
}
