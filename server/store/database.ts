import { accessSync, constants, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Database from 'libsql';
import { InputError } from '../../machines/errors';
import { APPLICATION_ID, inTransaction, migrate, MIGRATIONS, pragma, type Migration } from './format';
import { assembleStored, Damage } from '../engine/storage/rows';
import type { Stored } from '../engine/storage/store';

const ELSEWHERE = 'It was left as it is. Restore a backup, or choose another data folder.';

/** SQLite refuses a URI with a host, so the server of a Windows share (a UNC path) goes into the path. */
function uriOf(file: string): string {
  const { host, pathname } = pathToFileURL(file);
  return `file://${host && `//${host}`}${pathname}`;
}

/**
 * libsql's `close` keeps the file and its lock until every statement has been garbage collected.
 * Detaching lets go at once, so the store is attached to an empty database in memory.
 */
function attach(file: string, mode: 'ro' | 'rwc'): Database.Database {
  const db = new Database(':memory:');
  try {
    // The operating system holds this lock for us, so it ends with the process.
    if (mode === 'rwc') db.exec('PRAGMA locking_mode = EXCLUSIVE');
    db.prepare('ATTACH ? AS store').run([`${uriOf(file)}?mode=${mode}`]);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function closeDatabase(db: Database.Database): void {
  db.exec('DETACH store');
  db.close();
}

/** As bytes, because libsql aborts the process on text that is not UTF-8. */
export const readStored = (db: Database.Database): Stored | null =>
  assembleStored(
    (table) =>
      db
        .prepare(`SELECT CAST(key AS BLOB), CAST(value AS BLOB) FROM store.${table} ORDER BY rowid`)
        .raw()
        .all() as Uint8Array[][],
  );

const checked = new WeakMap<Database.Database, Stored | null>();

/** What the opening check read, once only. It saves a start from reading everything twice. */
export function takeChecked(db: Database.Database): Stored | null {
  const stored = checked.get(db) ?? null;
  checked.delete(db);
  return stored;
}

/** Only reads. */
function check(db: Database.Database, file: string, latest: number): void {
  const [id, version] = [pragma(db, 'application_id'), Number(pragma(db, 'user_version'))];
  if (id === 0 && version === 0 && pragma(db, 'schema_version') === 0) return;
  if (id !== APPLICATION_ID) throw new InputError(`${file} is another program's database. ${ELSEWHERE}`);
  if (version > latest) {
    throw new InputError(
      `${file} was written by a newer Hoistway: its format is ${version}, and this one reads up to ${latest}. It was left as it is. Upgrade Hoistway, or choose another data folder.`,
    );
  }
  if (version < 1) throw new Damage('it has no format version');
  if (pragma(db, 'integrity_check(1)') !== 'ok') throw new Damage("it fails SQLite's integrity check");
  if (version === latest) checked.set(db, readStored(db));
}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** A writer folds a crashed server's log into the file as it leaves, even if all it did was refuse the store. */
function checkWithoutWriting(file: string, latest: number): void {
  if (sizeOf(file) === 0) throw new Damage('it is empty or missing, though its log is there');
  const index = `${file}-shm`;
  const hadIndex = existsSync(index);
  let db: Database.Database | undefined;
  try {
    db = attach(file, 'ro');
    check(db, file, latest);
  } finally {
    if (db) closeDatabase(db);
    if (!hadIndex) rmSync(index, { force: true });
  }
}

function explain(error: unknown, folder: string, file: string): unknown {
  if (error instanceof InputError || !(error instanceof Error)) return error;
  const code = 'code' in error ? String(error.code) : '';
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) {
    return new InputError(
      `The data folder ${folder} is locked: another server or program is using it. Stop that one, or choose another data folder.`,
    );
  }
  if (error instanceof Damage || /^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(code))
    return new InputError(`${file} is damaged: ${error.message}. ${ELSEWHERE}`, { cause: error });
  if (code === 'EEXIST' || code === 'ENOTDIR')
    return new InputError(`${folder} cannot be the data folder: a file is in its way. Choose a folder.`);
  if (code === '') return error;
  return new InputError(
    `Cannot write to the data folder ${folder}: ${error.message}. Check its permissions and free space, or choose another.`,
    { cause: error },
  );
}

/** Locks the folder's store, checks it and brings it to the latest format. One that it refuses is not changed. */
export function openDatabase(
  folder: string,
  migrations: readonly Migration[] = MIGRATIONS,
): Database.Database {
  const file = join(folder, 'hoistway.db');
  let db: Database.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // SQLite would call this a disk I/O error.
    for (const path of [folder, file].filter(existsSync)) accessSync(path, constants.W_OK);
    if (sizeOf(`${file}-wal`) > 0) checkWithoutWriting(file, migrations.length);
    const opened = (db = attach(file, 'rwc'));
    check(opened, file, migrations.length);
    opened.exec('PRAGMA store.journal_mode = WAL; PRAGMA store.synchronous = FULL; PRAGMA fullfsync = ON');
    // Busy lifts dirty the same pages again and again, and a checkpoint copies each only once.
    opened.exec('PRAGMA wal_autocheckpoint = 4000');
    inTransaction(opened, () => migrate(opened, migrations));
    return opened;
  } catch (error) {
    if (db) closeDatabase(db);
    throw explain(error, folder, file);
  }
}
