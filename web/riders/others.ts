import { add, clamp, dot, magnitude, scale, subtract, type Vec3 } from '../../machines/math';
import type { RiderNews, Vitals } from '../../machines/rider/messages';
import { Track, type Sample } from '../../machines/rider/track';
import type { ShownRider } from './api';

/** Two update intervals, so that there is nearly always a later sample to draw towards. */
const BUFFER_MS = 100;
const MAX_DELAY_MS = 600;
/** The delay adapts by at most this share of the time that passes, so nobody is seen to speed up. */
const MAX_DELAY_SLEW = 0.05;

/** A lead is taken up, and given back, over so many delays. Any faster, and a rider who leaves is seen to turn back. */
const FADE_DELAYS = { boarding: 3, leaving: 4 };
/** A longer lead comes of a teleport, which is not glided after. */
const MAX_FADE_METRES = 12;
/** A cabin's place is sent to the millimetre, so one that seems to be nearer than this has not moved. */
const ROUNDING_METRES = 0.001;
const NONE: Vec3 = [0, 0, 0];
const CROSSING = Symbol('crossing');

/** A lift's id, null for the world, or the way between the two. */
type Frame = string | null | typeof CROSSING;

/**
 * A rider in a cabin is drawn on its floor as it is now, and one outside as it was a delay ago. So boarding a
 * moving cabin gains a lead and leaving one loses it. Either is spread out, so that no jump is seen.
 */
class Lead {
  /** `lead` is the one that the next frame of reference takes over. */
  private last: {
    readonly frame: Frame;
    readonly life: number;
    readonly lead: Vec3;
    readonly at: number;
  } | null = null;
  private fade = { gap: NONE, from: 0, ms: 1 };

  place(
    { stance, life, origin: sampled, crossing }: Sample,
    origin: Vec3,
    at: number,
    delayMs: number,
  ): Vec3 {
    const frame = crossing ? CROSSING : stance.lift;
    const gained = subtract(origin, sampled);
    const ahead = magnitude(gained) < ROUNDING_METRES ? NONE : gained;
    const { last } = this;
    if (last?.life !== life) this.fade = { gap: NONE, from: at, ms: 1 };
    else if (last.frame !== frame) {
      const gap = crossing ? last.lead : subtract(last.lead, ahead);
      const ms = delayMs * FADE_DELAYS[typeof frame === 'string' ? 'boarding' : 'leaving'];
      this.fade = { gap: magnitude(gap) > MAX_FADE_METRES ? NONE : gap, from: last.at, ms };
    }
    const done = clamp((at - this.fade.from) / this.fade.ms, 0, 1);
    const left = scale(this.fade.gap, 1 - done * done * (3 - 2 * done));
    // Only a slip along the cabin's travel comes of the cabin. One at rest has none.
    const due = crossing ? scale(ahead, -dot(crossing.slip, ahead) / (dot(ahead, ahead) || 1)) : ahead;
    this.last = { frame, life, lead: add(due, left), at };
    return add(add(stance.position, crossing ? add(sampled, scale(due, crossing.share)) : origin), left);
  }
}

export interface Seen {
  readonly shown: ShownRider;
  readonly sample: Sample;
}

/** The other riders, drawn a little in the past between the server's samples. */
export class Others {
  private readonly riders = new Map<string, { readonly track: Track; readonly lead: Lead; vitals: Vitals }>();
  private lagMs: number | null = null;
  private delayMs: number | null = null;
  private shownAt = 0;

  take({ at, others }: RiderNews, now: number): void {
    this.lagMs = (this.lagMs ?? now - at) * 0.9 + (now - at) * 0.1;
    for (const id of this.riders.keys()) if (!others.some((other) => other.id === id)) this.riders.delete(id);
    for (const { stance, origin, ...vitals } of others) {
      const rider = this.riders.get(vitals.id) ?? { track: new Track(), lead: new Lead(), vitals };
      rider.vitals = vitals;
      rider.track.add({ at, stance, origin, life: vitals.life });
      this.riders.set(vitals.id, rider);
    }
  }

  show(at: number, originOf: (lift: string | null) => Vec3 | undefined): Seen[] {
    const wanted = clamp((this.lagMs ?? 0) + BUFFER_MS, BUFFER_MS, MAX_DELAY_MS);
    const slew = Math.abs(at - this.shownAt) * MAX_DELAY_SLEW;
    const delayMs = this.delayMs === null ? wanted : clamp(wanted, this.delayMs - slew, this.delayMs + slew);
    [this.delayMs, this.shownAt] = [delayMs, at];
    return [...this.riders.values()].flatMap(({ track, lead, vitals }) => {
      const then = track.at(at - delayMs);
      // After a respawn the health is new, so it must not be drawn at the old place. It waits at the new one.
      const sample = then?.life === vitals.life ? then : track.firstOf(vitals.life);
      if (!sample) return [];
      const position = lead.place(sample, originOf(sample.stance.lift) ?? sample.origin, at, delayMs);
      return [{ sample, shown: { ...sample.stance, ...vitals, position } }];
    });
  }
}
