import { boundedJson } from '../../machines/inspection/boundedJson';
import type { AuditEntry } from '../../machines/protocol/audit';
import type { Command } from '../../machines/protocol/command';
import type { Result } from '../../machines/protocol/result';

/** The newest commands of operators. */
export class AuditLog {
  private readonly entries: AuditEntry[];

  constructor(
    private readonly maxEntries: number,
    earlier: readonly AuditEntry[] = [],
  ) {
    this.entries = earlier.slice(-maxEntries);
  }

  add(who: string, command: Command, result: Result, at: number): AuditEntry {
    const number = (this.entries.at(-1)?.number ?? 0) + 1;
    const entry: AuditEntry = {
      number,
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
