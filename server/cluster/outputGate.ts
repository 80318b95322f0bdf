import type { Clock } from '../../machines/clock';

/**
 * Holds a node's answers and updates until Redis has confirmed the writes before them, and drops them once the
 * lease may have expired.
 */
export class OutputGate {
  private sent = 0;
  private confirmed = 0;
  private readonly waiting = new Map<number, (() => void)[]>();
  private leasedUntil = -Infinity;
  private isClosed = false;

  constructor(
    private readonly clock: Clock,
    private readonly onFailure: (cause: unknown) => void,
  ) {}

  /** Count `until` from when the renewal was sent, so that the lease ends here no later than in Redis. */
  extend(until: number): void {
    this.leasedUntil = Math.max(this.leasedUntil, until);
  }

  /** Reads the clock each time, because a process that was frozen wakes before its timers fire. */
  isOpen(): boolean {
    if (!this.isClosed && this.clock.now() >= this.leasedUntil) this.fail(new Error('The lease ran out'));
    return !this.isClosed;
  }

  /** Writes share a connection, so they settle in order. */
  awaitWrite(write: Promise<unknown>): void {
    const number = ++this.sent;
    write.then(
      () => {
        for (const output of this.waiting.get(number) ?? []) this.release(output);
        this.waiting.delete(number);
        this.confirmed = number;
      },
      (cause: unknown) => this.fail(cause),
    );
  }

  /** Runs `output` once every write sent so far is confirmed, or never. Outputs keep their order. */
  pass(output: () => void): void {
    if (this.confirmed === this.sent) this.release(output);
    else if (!this.isClosed && !this.waiting.get(this.sent)?.push(output))
      this.waiting.set(this.sent, [output]);
  }

  close(): void {
    this.isClosed = true;
    this.waiting.clear();
  }

  private release(output: () => void): void {
    if (this.isOpen()) output();
  }

  private fail(cause: unknown): void {
    if (this.isClosed) return;
    this.close();
    this.onFailure(cause);
  }
}
