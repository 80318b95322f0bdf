import type { Sample } from '../../machines/rider/track';
import { add, magnitude, scale, subtract, type Vec3 } from '../../machines/math';

const EASE_RATE = 12;
const SNAP_METRES = 2;
const NONE: Vec3 = [0, 0, 0];

/** Places one rider in the world from frame to frame, smoothing sudden corrections. */
export class Figure {
  private offset = NONE;
  private last: {
    readonly at: number;
    readonly lift: string | null;
    readonly life: number;
    readonly lead: Vec3;
  } | null = null;

  /** The rider's true place has moved by this much. It is drawn where it was, and glides to the new place. */
  absorb(correction: Vec3): void {
    const offset = subtract(this.offset, correction);
    this.offset = magnitude(offset) > SNAP_METRES ? NONE : offset;
  }

  /** `origin` is where the sample's frame is drawn now, which for a moving cabin is ahead of the sample. */
  place({ stance, life, origin: sampled }: Sample, origin: Vec3, at: number): Vec3 {
    const lead = subtract(origin, sampled);
    const { last } = this;
    this.offset =
      last?.life === life
        ? scale(this.offset, Math.exp((-EASE_RATE * Math.max(0, at - last.at)) / 1000))
        : NONE;
    if (last?.life === life && last.lift !== stance.lift)
      this.offset = add(this.offset, subtract(last.lead, lead));
    // Feet that are on a cabin's floor are drawn on it, even while a correction is being smoothed.
    if (stance.grounded && stance.lift !== null) this.offset = [this.offset[0], this.offset[1], 0];
    this.last = { at, lift: stance.lift, life, lead };
    return add(add(stance.position, origin), this.offset);
  }
}
