import type { AdoptionAnswer } from '../../../machines/building/adoption';
import { linesOf, subjectOf } from '../../../machines/building/changes/wording';
import type { Outcome } from '../../../machines/protocol/changes';
import { boundedJson } from '../../../machines/protocol/boundedJson';
import type { AuditEntry } from '../../../machines/protocol/reports';
import type { Command } from '../../../machines/protocol/command';
import type { Result } from '../../../machines/protocol/result';
import { SUMMARY_LINES } from '../world/changes/changeSets';

/** A command, or another order of an operator's that reads like one. */
export interface Audited {
  readonly do: string;
}

/** An adoption that found its lift or box there already took none of its values, so they are left out. */
const asDone = (command: Audited, result: Result<Partial<AdoptionAnswer>>): object =>
  result.ok && result.kept ? { do: command.do, definition: { id: result.id }, kept: result.kept } : command;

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

  /** A set is logged by what it changes, which its entries would bury. A dry run changes nothing. */
  addCommand(who: string, command: Command, result: Result, at: number): AuditEntry | undefined {
    if (command.do !== 'apply') return this.add(who, command, result, at);
    if (command.dryRun) return undefined;
    const outcome = result.ok ? (result as Result & Outcome) : undefined;
    const changes = outcome ? linesOf(outcome, SUMMARY_LINES) : command.changes.map(subjectOf);
    const waiting = outcome?.set !== undefined && { set: outcome.set, waitsFor: outcome.waitsFor };
    const what = { do: 'apply', ...waiting, changes };
    return this.add(who, what, result, at);
  }

  add(who: string, command: Audited, result: Result, at: number): AuditEntry {
    const entry: AuditEntry = {
      number: this.newestNumber + 1,
      at,
      who,
      what: boundedJson(asDone(command, result)),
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
