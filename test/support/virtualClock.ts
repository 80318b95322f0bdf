import type { Clock } from '../../machines/clock';
import { Deadlines } from '../../server/engine/world/deadlines';

interface Timer {
  readonly callback: () => void;
}

/** A clock that moves only when told to. */
export class VirtualClock implements Clock {
  private readonly timers = new Deadlines<Timer>();

  constructor(private time = 0) {}

  now(): number {
    return this.time;
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer = { callback };
    this.timers.set(timer, this.time + Math.max(0, delayMs));
    return () => this.timers.set(timer, null);
  }

  /** Runs each timer that falls due on the way, at its own time. */
  advance(ms: number): void {
    const end = this.time + ms;
    for (let due = this.timers.takeDue(end); due; due = this.timers.takeDue(end)) {
      this.time = Math.max(this.time, due.dueAt);
      due.owner.callback();
    }
    this.time = end;
  }

  /** Lets time pass with no timer running, as in a frozen process. They run late, at the next `advance`. */
  stall(ms: number): void {
    this.time += ms;
  }
}
