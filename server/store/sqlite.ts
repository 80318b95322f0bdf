import type Database from 'libsql';
import { ANSWER_KEEP_MS, MAX_ANSWERS } from '../engine/storage/answers';
import { worldRows } from '../engine/storage/rows';
import type { Store, Stored, StoredLift } from '../engine/storage/store';
import { closeDatabase, readStored, takeChecked } from './database';
import { inTransaction } from './format';

const ROWS_A_CALL = 16;

type Value = string | number;
/** Null deletes it. */
type Row = readonly [key: string, value: object | null];

function* recordsOf(lifts: Stored<null>['lifts']): Iterable<Row> {
  for (const [id, lift] of lifts) yield [id, lift && { record: lift.record, removed: lift.removed }];
}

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
    return takeChecked(this.db) ?? readStored(this.db);
  }

  write(changes: Stored<null>): void {
    const { time, lifts, compartments, profiles, answers, audit } = changes;
    takeChecked(this.db);
    try {
      inTransaction(this.db, () => {
        this.put('world', worldRows(changes));
        this.put('lifts', this.editedInfo(lifts));
        this.put('lift_records', recordsOf(lifts));
        this.put('compartments', compartments);
        this.put('profiles', profiles);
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

  private *editedInfo(lifts: Stored<null>['lifts']): Iterable<Row> {
    for (const [id, lift] of lifts) {
      if (!lift || this.writtenInfo.get(id) !== lift.info)
        yield [id, lift && { info: lift.info, inFile: lift.inFile }];
    }
  }

  private addAnswers(answers: Stored['answers'], time: number): void {
    if (answers.length === 0) return;
    this.insert(
      'INSERT INTO store.answers (at, value)',
      answers.flatMap((answer) => [answer.at, JSON.stringify(answer)]),
    );
    // Keys rise with time, so the search ends at the first answer that stays.
    this.run(
      `DELETE FROM store.answers WHERE key < max(
         (SELECT key FROM store.answers WHERE at > ? ORDER BY key LIMIT 1),
         (SELECT max(key) FROM store.answers) + 1 - ?)`,
      [time - ANSWER_KEEP_MS, MAX_ANSWERS],
    );
  }

  private addAudit(audit: Stored['audit']): void {
    this.insert(
      'INSERT OR REPLACE INTO store.audit',
      audit.flatMap((entry) => [entry.number, JSON.stringify(entry)]),
    );
    const newest = audit.at(-1);
    if (newest) this.run('DELETE FROM store.audit WHERE key <= ?', [newest.number - this.maxAuditEntries]);
  }

  private put(table: string, rows: Iterable<Row>): void {
    const values: Value[] = [];
    const upsert = (): void =>
      this.insert(
        `INSERT INTO store.${table}`,
        values.splice(0),
        'ON CONFLICT (key) DO UPDATE SET value = excluded.value',
      );
    for (const [key, value] of rows) {
      if (value === null) this.run(`DELETE FROM store.${table} WHERE key = ?`, [JSON.stringify(key)]);
      else if (values.push(JSON.stringify(key), JSON.stringify(value)) === 2 * ROWS_A_CALL) upsert();
    }
    upsert();
  }

  /** Takes two values a row. A call into libsql costs more than a row does, so rows share one. */
  private insert(head: string, values: readonly Value[], tail = ''): void {
    for (let start = 0; start < values.length; start += 2 * ROWS_A_CALL) {
      const some = values.slice(start, start + 2 * ROWS_A_CALL);
      this.run(`${head} VALUES (?, ?)${', (?, ?)'.repeat(some.length / 2 - 1)} ${tail}`, some);
    }
  }

  private run(sql: string, values: Value[]): void {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    statement.run(values);
  }
}
