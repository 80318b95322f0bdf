/** The longest that a finished program stays alive for an inspector that does not answer. */
export const LINGER_MS = 2000;
const TICK_MS = 100;

/** Keeps a program alive for a while. It counts ticks, so the time that the program is busy does not count. */
export class Linger {
  private leftMs = 0;
  private ticker: ReturnType<typeof setInterval> | undefined;

  renew(): void {
    this.leftMs = LINGER_MS;
    this.ticker ??= setInterval(() => {
      this.leftMs -= TICK_MS;
      if (this.leftMs <= 0) this.end();
    }, TICK_MS);
  }

  end(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
  }
}
