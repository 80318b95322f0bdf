import type Database from 'libsql';

/** "HOIS", in the file's header. */
export const APPLICATION_ID = 0x484f4953;

/** SQL, or a function for a step that has to rewrite records. Its tables are in the schema `store`. */
export type Migration = string | ((db: Database.Database) => void);

/**
 * Step N turns format N into N + 1, and a new store is format 0. A released step never changes.
 * Every text column holds JSON, keys too, because libsql cuts text at a NUL and replaces lone surrogates.
 */
export const MIGRATIONS: readonly Migration[] = [
  `CREATE TABLE store.world (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE store.lifts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE store.lift_records (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE store.compartments (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE store.profiles (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE store.answers (key INTEGER PRIMARY KEY, at REAL NOT NULL, value TEXT NOT NULL);
   CREATE TABLE store.audit (key INTEGER PRIMARY KEY, value TEXT NOT NULL);`,
];

export function pragma(db: Database.Database, name: string): unknown {
  return (db.prepare(`PRAGMA store.${name}`).raw().all() as unknown[][])[0]?.[0];
}

/** Brings a store to the latest format. The caller holds a transaction, so it happens whole or not at all. */
export function migrate(db: Database.Database, migrations: readonly Migration[]): void {
  const steps = migrations.slice(Number(pragma(db, 'user_version')));
  if (steps.length === 0) return;
  for (const step of steps) {
    if (typeof step === 'string') db.exec(step);
    else step(db);
  }
  db.exec(
    `PRAGMA store.application_id = ${APPLICATION_ID}; PRAGMA store.user_version = ${migrations.length}`,
  );
}

/** libsql's own wrapper hides a full disk behind the error of a needless ROLLBACK. */
export function inTransaction(db: Database.Database, work: () => void): void {
  db.exec('BEGIN IMMEDIATE');
  try {
    work();
    db.exec('COMMIT');
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}
