import type { Clock } from '../../machines/clock';
import { clamp } from '../../machines/math';

const KEPT_SAMPLES = 8;
/** A small error is worked off by running at most this much fast or slow, so time never goes back. */
const MAX_SLEW = 0.05;
const MAX_SLEWED_ERROR_MS = 250;

interface Sample {
  readonly offset: number;
  /** The true offset lies within this of `offset`: half the round trip. */
  readonly doubt: number;
}

/** Estimates the server's clock from the local monotonic one. No wall clock takes part. */
export class ServerTime {
  private samples: Sample[] = [];
  private from = 0;
  private goal = 0;
  private since = 0;

  constructor(
    private readonly clock: Clock,
    /** Told when the estimate is too wrong to slew. */
    private readonly onJump: (before: number, after: number) => void,
  ) {}

  now(): number {
    const local = this.clock.now();
    return local + this.offsetAt(local);
  }

  /** A new connection may lead to another server, so earlier samples no longer count. */
  restart(serverNow: number): void {
    this.samples = [];
    this.aimAt(serverNow - this.clock.now());
  }

  /** A message cannot arrive before it was sent, so its stamp is a floor under the estimate. */
  sawStamp(serverNow: number): void {
    const lowest = serverNow - this.clock.now();
    if (lowest > this.goal) this.aimAt(lowest);
  }

  sawRoundTrip(sentAt: number, serverNow: number): void {
    const doubt = (this.clock.now() - sentAt) / 2;
    const sample = { offset: serverNow - (sentAt + doubt), doubt };
    // A sample that the new one contradicts dates from before a suspend, or has drifted.
    const agreeing = this.samples.filter((old) => Math.abs(old.offset - sample.offset) <= old.doubt + doubt);
    this.samples = [...agreeing.slice(1 - KEPT_SAMPLES), sample];
    this.aimAt(this.samples.reduce((best, next) => (next.doubt <= best.doubt ? next : best)).offset);
  }

  /** Ends the slew. For the moment before anything has been shown. */
  settle(): void {
    this.from = this.goal;
  }

  private offsetAt(local: number): number {
    const reach = (local - this.since) * MAX_SLEW;
    return this.from + clamp(this.goal - this.from, -reach, reach);
  }

  private aimAt(goal: number): void {
    const local = this.clock.now();
    const current = this.offsetAt(local);
    const jumps = Math.abs(goal - current) > MAX_SLEWED_ERROR_MS;
    [this.from, this.goal, this.since] = [jumps ? goal : current, goal, local];
    if (jumps) this.onJump(local + current, local + goal);
  }
}
