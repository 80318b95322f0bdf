import { add, lerp, scale, subtract, type Vec3 } from '../math';
import type { Stance } from './body';
import { angleBetween } from './facing';
import { HISTORY_MS } from './space/liftHistory';

export interface Sample {
  readonly at: number;
  readonly stance: Stance;
  /** Where the stance's frame was at that instant. */
  readonly origin: Vec3;
  /** Rises with each respawn or other jump, which is never interpolated across. */
  readonly life: number;
  /**
   * Set between a sample in one frame and a sample in another. `slip` is the part of the way between them that
   * the rider's velocity does not explain: a cabin is sampled as it is now, and a body as of its last input.
   */
  readonly crossing?: { readonly slip: Vec3; readonly share: number };
}

const mix = (a: Vec3, b: Vec3, share: number): Vec3 => [
  lerp(a[0], b[0], share),
  lerp(a[1], b[1], share),
  lerp(a[2], b[2], share),
];

export function between(a: Sample, b: Sample, at: number): Sample {
  if (a.life !== b.life) return a;
  const share = (at - a.at) / (b.at - a.at);
  const turn = (key: 'yaw' | 'pitch' | 'bodyYaw'): number =>
    a.stance[key] + angleBetween(a.stance[key], b.stance[key]) * share;
  const angles = { yaw: turn('yaw'), pitch: turn('pitch'), bodyYaw: turn('bodyYaw') };
  if (a.stance.lift === b.stance.lift) {
    const [position, velocity] = [
      mix(a.stance.position, b.stance.position, share),
      mix(a.stance.velocity, b.stance.velocity, share),
    ];
    return {
      ...a,
      at,
      origin: mix(a.origin, b.origin, share),
      stance: { ...a.stance, ...angles, position, velocity },
    };
  }
  // Across a change of frame, stay in the cabin's: that keeps the feet on its floor whatever it does next.
  const aboard = a.stance.lift === null ? b : a;
  const [from, to] = [add(a.stance.position, a.origin), add(b.stance.position, b.origin)];
  const { velocity } = (aboard === a ? b : a).stance;
  const slip = subtract(subtract(to, from), scale(velocity, (b.at - a.at) / 1000));
  const world = mix(from, to, share);
  return {
    ...aboard,
    at,
    crossing: { slip, share },
    stance: { ...aboard.stance, ...angles, position: subtract(world, aboard.origin) },
  };
}

/** One rider's recent poses. An observer draws from it, and the server rewinds with it. */
export class Track {
  private readonly samples: Sample[] = [];

  constructor(private readonly keptMs = HISTORY_MS) {}

  get latest(): Sample | undefined {
    return this.samples.at(-1);
  }

  add(sample: Sample): void {
    if (sample.at <= (this.latest?.at ?? -Infinity)) return;
    this.samples.push(sample);
    while ((this.samples[1]?.at ?? Infinity) < sample.at - this.keptMs) this.samples.shift();
  }

  firstOf(life: number): Sample | undefined {
    return this.samples.find((sample) => sample.life === life);
  }

  /** Outside what is kept, it gives the nearer end. It never guesses ahead. */
  at(instant: number): Sample | undefined {
    const index = this.samples.findLastIndex(({ at }) => at <= instant);
    const [before, after] = [this.samples[index], this.samples[index + 1]];
    return before && after ? between(before, after, instant) : (before ?? after);
  }
}
