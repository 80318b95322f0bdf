/** One program on the shared clock. It can be frozen, when all that it is given waits in order, or killed. */
export class Process {
  alive = true;
  stalled = false;
  waiting = [];

  constructor(sharedClock, skewMs = 0, afterTurn = () => {}) {
    Object.assign(this, { sharedClock, afterTurn });
    this.clock = {
      now: () => sharedClock.now() + skewMs,
      after: (delayMs, callback) => {
        let cancelled = false;
        const cancel = sharedClock.after(delayMs, () => this.run(() => cancelled || callback()));
        return () => ((cancelled = true), cancel());
      },
    };
  }

  run(turn) {
    if (this.stalled) this.waiting.push(turn);
    else if (this.alive) {
      turn();
      this.afterTurn();
    }
  }

  stall(ms) {
    if (this.stalled) return false;
    this.stalled = true;
    this.sharedClock.after(ms, () => {
      this.stalled = false;
      for (const turn of this.waiting.splice(0)) this.run(turn);
    });
    return true;
  }
}
