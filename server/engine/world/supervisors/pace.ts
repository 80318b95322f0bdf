const MAX_ACTS_AT_ONCE = 1000;
const MAX_TIMERS_PER_S = 500;
/** After a long stop, a script that repeats for ever does only this much of what it missed. */
const MAX_LATE_TIMERS = 10_000;
const LATE_MS = 60_000;

/** Tells a script that loops from one that is busy. Each count throws once it is over its limit. */
export class Pace {
  private acts = { at: NaN, cause: NaN, count: 0 };
  private timers = { since: -Infinity, count: 0 };
  private lateTimers = 0;

  /** Steps and commands. `cause` numbers the world's requests, each of which may give a script new work. */
  countActs(count: number, at: number, cause: number): void {
    if (at !== this.acts.at || cause !== this.acts.cause) this.acts = { at, cause, count: 0 };
    this.acts.count += count;
    if (this.acts.count > MAX_ACTS_AT_ONCE)
      throw new RangeError(`It took over ${MAX_ACTS_AT_ONCE} steps and commands at one instant.`);
  }

  countTimer(at: number): void {
    if (at - this.timers.since >= 1000) this.timers = { since: at, count: 0 };
    if (++this.timers.count > MAX_TIMERS_PER_S)
      throw new RangeError(`It fired over ${MAX_TIMERS_PER_S} timers in a second.`);
  }

  /** Whether the script should skip from this timer to the present. */
  isTooFarBehind(at: number, present: number): boolean {
    this.lateTimers = present - at > LATE_MS ? this.lateTimers + 1 : 0;
    return this.lateTimers > MAX_LATE_TIMERS;
  }
}
