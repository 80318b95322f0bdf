import type { Backlog } from './readers';

const MAX_BYTES = 16 * 1024 * 1024;
/** For a connection whose reader is far behind on all its connections together. */
const MAX_BYTES_WHEN_BEHIND = 256 * 1024;
/** Roughly what a waiting message costs beyond its text. */
const OVERHEAD_BYTES = 512;

/** Updates wait while a link is congested, but every message is owed an answer, so answers need a bound. */
export class UnreadAnswers {
  private bytes = 0;
  private count = 0;

  constructor(
    private readonly backlog: Backlog,
    private readonly isReaderBehind: () => boolean,
  ) {}

  /** Returns false, with nothing sent, if too many are unread already. */
  send(write: () => void): boolean {
    const before = this.backlog.unreadBytes;
    if (before < this.bytes) [this.bytes, this.count] = [before, (this.count * before) / this.bytes];
    const cost = this.bytes + this.count * OVERHEAD_BYTES;
    if (cost > MAX_BYTES || (cost > MAX_BYTES_WHEN_BEHIND && this.isReaderBehind())) return false;
    write();
    const added = this.backlog.unreadBytes - before;
    if (added > 0) [this.bytes, this.count] = [this.bytes + added, this.count + 1];
    return true;
  }
}
