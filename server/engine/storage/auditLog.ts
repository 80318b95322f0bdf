import { boundedJson } from '../../../machines/protocol/boundedJson';
import type { AuditEntry } from '../../../machines/protocol/reports';
import type { Command } from '../../../machines/protocol/command';
import type { Result } from '../../../machines/protocol/result';

/** The newest commands of operators. */
export class AuditLog {
  private readonly entries: AuditEntry[];

  constructor(
    private readonly maxEntries: number,
    earlier: readonly AuditEntry[] = [],
  ) {
    this.entries = earlier.slice(-maxEntries);
  }

  get newestNumber(): number {
    return this.entries.at(-1)?.number ?? 0;
  }

  /** Oldest first. */
  after(number: number): AuditEntry[] {
    return this.entries.slice(Math.max(0, this.entries.length - (this.newestNumber - number)));
  }

  add(who: string, command: Command, result: Result, at: number): AuditEntry {
    const entry: AuditEntry = {
      number: this.newestNumber + 1,
      at,
      who,
      what: boundedJson(command),
      result: result.ok ? 'ok' : result.reason,
    };
    if (this.entries.push(entry) > this.maxEntries) this.entries.shift();
    return entry;
  }

  /** For a command that was taken back because it could not be stored. */
  markUnavailable(entry: AuditEntry): void {
    const index = this.entries.lastIndexOf(entry);
    if (index >= 0) this.entries[index] = { ...entry, result: 'unavailable' };
  }

  /** Newest first. */
  latest(count: number, before = Infinity): AuditEntry[] {
    return this.entries
      .filter(({ number }) => number < before)
      .slice(-count)
      .reverse();
  }
}
