import type { Clock } from '../../machines/clock';

/** Reads the wall clock once, at start-up, and is monotonic from then on. */
export const systemClock: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  after(delayMs, callback) {
    // Node cuts a fraction off, which would wake us just before the deadline.
    const timer = setTimeout(callback, Math.min(Math.ceil(delayMs), 2 ** 31 - 1));
    return () => clearTimeout(timer);
  },
};
