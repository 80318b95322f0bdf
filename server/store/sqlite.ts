import type Database from 'libsql';
import { ANSWER_KEEP_MS, MAX_ANSWERS } from '../world/answers';
import { closeDatabase } from './database';
import { inTransaction } from './format';
import { readStored } from './rows';
import type { Store, Stored, StoredLift } from './store';

export class SqliteStore implements Store {
  private readonly statements = new Map<string, Database.Statement>();
  /** A lift's floors can be a thousand times the size of its state, so they are written only after an edit. */
  private readonly writtenInfo = new Map<string, StoredLift['info']>();

  /** Takes over a database from `openDatabase`. */
  constructor(
    private readonly db: Database.Database,
    private readonly maxAuditEntries: number,
  ) {}

  load(): Stored | null {
    return readStored(this.db);
  }

  write({ time, revisionFloor, lifts, compartments, profiles, answers, audit }: Stored<null>): void {
    try {
      inTransaction(this.db, () => {
        this.put('world', 'world', { time, revisionFloor });
        for (const [id, lift] of lifts) this.putLift(id, lift);
        for (const [id, box] of compartments) this.put('compartments', id, box);
        for (const [name, profile] of profiles) this.put('profiles', name, profile);
        this.addAnswers(answers, time);
        this.addAudit(audit);
      });
    } catch (error) {
      // libsql does not reset a statement that has failed.
      this.statements.clear();
      throw error;
    }
    for (const [id, lift] of lifts) {
      if (lift) this.writtenInfo.set(id, lift.info);
      else this.writtenInfo.delete(id);
    }
  }

  close(): void {
    closeDatabase(this.db);
  }

  private putLift(id: string, lift: StoredLift | null): void {
    if (!lift || this.writtenInfo.get(id) !== lift.info)
      this.put('lifts', id, lift && { info: lift.info, inFile: lift.inFile });
    this.put('lift_records', id, lift && { record: lift.record, removed: lift.removed });
  }

  private addAnswers(answers: Stored['answers'], time: number): void {
    if (answers.length === 0) return;
    for (const answer of answers)
      this.run('INSERT INTO store.answers (at, value) VALUES (?, ?)', answer.at, JSON.stringify(answer));
    // Keys rise with time, so the search ends at the first answer that stays.
    this.run(
      `DELETE FROM store.answers WHERE key < max(
         (SELECT key FROM store.answers WHERE at > ? ORDER BY key LIMIT 1),
         (SELECT max(key) FROM store.answers) + 1 - ?)`,
      time - ANSWER_KEEP_MS,
      MAX_ANSWERS,
    );
  }

  private addAudit(audit: Stored['audit']): void {
    for (const entry of audit)
      this.run('INSERT OR REPLACE INTO store.audit VALUES (?, ?)', entry.number, JSON.stringify(entry));
    const newest = audit.at(-1);
    if (newest) this.run('DELETE FROM store.audit WHERE key <= ?', newest.number - this.maxAuditEntries);
  }

  private put(table: string, key: string, value: object | null): void {
    if (value === null) this.run(`DELETE FROM store.${table} WHERE key = ?`, JSON.stringify(key));
    else {
      this.run(
        `INSERT INTO store.${table} VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value`,
        JSON.stringify(key),
        JSON.stringify(value),
      );
    }
  }

  private run(sql: string, ...values: (string | number)[]): void {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    statement.run(values);
  }
}
