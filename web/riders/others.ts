import { clamp, type Vec3 } from '../../machines/math';
import type { RiderNews, Vitals } from '../../machines/rider/messages';
import { Track, type Sample } from '../../machines/rider/track';
import type { ShownRider } from './api';
import { Figure } from './figure';

/** Two update intervals, so that there is nearly always a later sample to draw towards. */
const BUFFER_MS = 100;
const MAX_DELAY_MS = 600;
/** The delay adapts by at most this share of the time that passes, so nobody is seen to speed up. */
const MAX_DELAY_SLEW = 0.05;

export interface Seen {
  readonly shown: ShownRider;
  readonly sample: Sample;
}

/** The other riders, drawn a little in the past between the server's samples. */
export class Others {
  private readonly riders = new Map<
    string,
    { readonly track: Track; readonly figure: Figure; vitals: Vitals }
  >();
  private lagMs: number | null = null;
  private delayMs: number | null = null;
  private shownAt = 0;

  take({ at, others }: RiderNews, now: number): void {
    this.lagMs = (this.lagMs ?? now - at) * 0.9 + (now - at) * 0.1;
    for (const id of this.riders.keys()) if (!others.some((other) => other.id === id)) this.riders.delete(id);
    for (const { stance, origin, ...vitals } of others) {
      const rider = this.riders.get(vitals.id) ?? { track: new Track(), figure: new Figure(), vitals };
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
    return [...this.riders.values()].flatMap(({ track, figure, vitals }) => {
      const then = track.at(at - delayMs);
      // After a respawn the health is new, so it must not be drawn at the old place.
      const sample = then?.life === vitals.life ? then : track.latest;
      if (!sample) return [];
      const position = figure.place(sample, originOf(sample.stance.lift) ?? sample.origin, at);
      return [{ sample, shown: { ...sample.stance, ...vitals, position } }];
    });
  }
}
