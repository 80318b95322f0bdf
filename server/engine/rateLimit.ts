const WINDOW_MS = 1000;

/** Allows each sender so many requests in any second. */
export class RateLimit {
  private readonly recent = new Map<string, number[]>();
  private sweptAt = -Infinity;

  allows(sender: string, perSecond: number, now: number): boolean {
    this.sweep(now);
    const times = this.recent.get(sender) ?? [];
    while (now - (times[0] ?? now) >= WINDOW_MS) times.shift();
    if (times.length >= perSecond) return false;
    times.push(now);
    this.recent.set(sender, times);
    return true;
  }

  private sweep(now: number): void {
    if (now - this.sweptAt < 10 * WINDOW_MS) return;
    this.sweptAt = now;
    for (const [sender, times] of this.recent)
      if (now - (times.at(-1) ?? 0) >= WINDOW_MS) this.recent.delete(sender);
  }
}
