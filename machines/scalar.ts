export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** Exact at both ends, which `from + (to - from) * share` is not. */
export const lerp = (from: number, to: number, share: number): number =>
  share >= 1 ? to : from + (to - from) * share;

/** How much of a timed phase has passed, from 0 to 1. A phase that takes no time is over at once. */
export const progress = (since: number, dueAt: number, now: number): number =>
  now >= dueAt ? 1 : clamp((now - since) / (dueAt - since), 0, 1);
