import type { Clock } from '../../../machines/clock';
import type { Identity } from '../../../machines/protocol/identity';
import { RateLimit } from '../rateLimit';
import { senderKey } from '../world/senders';

const MAX_UNREAD_BYTES = 64 * 1024 * 1024;
const SWEEP_MS = 10_000;

export interface Backlog {
  /** Sent, and not yet taken by the network. */
  readonly unreadBytes: number;
}

/** Viewers are often strangers who share one identity, as guests do, so their addresses tell them apart. */
export const readerKey = (identity: Identity, address = ''): string =>
  `${identity.role === 'viewer' ? address : ''} ${senderKey(identity)}`;

/** What each reader asks for and leaves unread, over all its connections and routes. */
export class Readers {
  private readonly rates = new RateLimit();
  private readonly backlogs = new Map<string, Set<Backlog>>();
  private sweptAt = -Infinity;

  constructor(
    private readonly readsPerS: number,
    private readonly clock: Clock,
  ) {}

  /** Counts one read, if it is allowed. */
  allows(reader: string): boolean {
    return !this.isBehind(reader) && this.rates.allows(reader, this.readsPerS, this.clock.now());
  }

  /** A backlog counts until it is empty, which may be after its session has ended. */
  note(reader: string, backlog: Backlog): void {
    if (!this.backlogs.get(reader)?.add(backlog)) this.backlogs.set(reader, new Set([backlog]));
  }

  isBehind(reader: string): boolean {
    const now = this.clock.now();
    if (now - this.sweptAt >= SWEEP_MS) {
      this.sweptAt = now;
      for (const other of this.backlogs.keys()) this.recount(other);
    }
    return this.recount(reader) > MAX_UNREAD_BYTES;
  }

  /** Returns the reader's unread bytes, and forgets its empty backlogs. */
  private recount(reader: string): number {
    const backlogs = this.backlogs.get(reader) ?? new Set();
    let total = 0;
    for (const backlog of backlogs) {
      if (backlog.unreadBytes === 0) backlogs.delete(backlog);
      total += backlog.unreadBytes;
    }
    if (total === 0) this.backlogs.delete(reader);
    return total;
  }
}
