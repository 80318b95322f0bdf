import type { Clock } from '../../machines/clock';

/** A clock that is ahead stands still for at most this long at each correction. */
const MAX_SETBACK_MS = 2;

/** The service's time, so that a deadline means the same instant on every node. It never goes back. */
export class SharedClock implements Clock {
  private offset: number | null = null;
  private latest = -Infinity;

  constructor(private readonly local: Clock) {}

  now(): number {
    if (this.offset === null) return this.local.now();
    return (this.latest = Math.max(this.latest, this.local.now() + this.offset));
  }

  after(delayMs: number, callback: () => void): () => void {
    return this.local.after(delayMs, callback);
  }

  /**
   * Redis read `time` between two readings of the local clock. The offset moves only as far as that proves it
   * wrong.
   */
  correct(time: number, askedAt: number, answeredAt: number): void {
    const [least, most] = [time - answeredAt, time - askedAt];
    const { offset } = this;
    if (offset === null || offset < least) this.offset = least;
    else if (offset > most) this.offset = Math.max(most, offset - MAX_SETBACK_MS);
  }

  /** Jumps forward to a stored time, since the previous owner's clock may have been a little ahead. */
  reach(time: number): void {
    this.offset = Math.max(this.offset ?? 0, time - this.local.now());
  }
}
