import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../machines/errors';
import { closeDatabase, openDatabase } from '../../../server/store/database';
import { MIGRATIONS, pragma } from '../../../server/store/format';
import { folderWith } from '../../support/files';
import { Site } from './site';

const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);

/** A used store after `sql`, as a clean stop leaves it or, with its log still beside it, as a crash does. */
function usedFolder(sql = '', crashed = false) {
  const site = new Site();
  site.must({ do: 'goto', lift: 'A', floor: 2 });
  site.db.exec(sql);
  const copy = folderWith({})();
  cpSync(site.folder, copy, { recursive: true });
  site.authority.stop();
  return crashed ? copy : site.folder;
}

function expectRefusal(folder, cause, migrations = undefined) {
  const before = contents(folder);
  expect(() => openDatabase(folder, migrations)).toThrow(InputError);
  expect(() => openDatabase(folder, migrations)).toThrow(cause);
  expect(contents(folder)).toEqual(before);
}

describe.each([
  ['a clean stop', false],
  ['a crash', true],
])('after %s', (_, crashed) => {
  test.each([
    ['is newer', 'PRAGMA store.user_version = 99', /newer Hoistway.*99/],
    ['is foreign', 'PRAGMA store.application_id = 7', /another program/],
    ['lacks a table', 'DROP TABLE audit', /damaged.*audit/],
    ["lacks a lift's state", 'DELETE FROM lift_records', /damaged.*"A"/],
    ['holds bytes that are not text', "UPDATE lifts SET value = CAST(x'ff' AS TEXT)", /damaged.*lifts/],
    [
      'holds an impossible state',
      "UPDATE lift_records SET value = replace(value, 'moving', 'idle')",
      /damaged.*lift_records/,
    ],
  ])('a store that %s is refused and left untouched', (_, sql, cause) => {
    expectRefusal(usedFolder(sql, crashed), cause);
  });
});

test.each([
  ['overwritten', (file) => writeFileSync(file, 'Not a database. '.repeat(99))],
  ['cut short', (file) => truncateSync(file, statSync(file).size / 2)],
  ['zeroed in part', (file) => writeFileSync(file, readFileSync(file).fill(0, 8192, 16_384))],
])('a file that was %s is refused and left untouched', (_, harm) => {
  const folder = usedFolder();
  harm(join(folder, 'hoistway.db'));
  expectRefusal(folder, /damaged/);
});

test('a log whose database was emptied is not thrown away', () => {
  const folder = usedFolder('', true);
  truncateSync(join(folder, 'hoistway.db'));
  expectRefusal(folder, /damaged/);
});

test('a store in use is refused, goes on working, and opens once it is closed', () => {
  const site = new Site();
  expectRefusal(site.folder, /locked/);
  site.must({ do: 'lock', lift: 'A', value: true });
  site.restart();
  expect(site.view().flags.locked).toBe(true);
});

test('a data path that is a file, or that cannot be written, is refused by name', () => {
  const path = folderWith({ notes: 'mine' });
  for (const folder of [path('notes'), path('notes/data')])
    expect(() => openDatabase(folder)).toThrow(`${folder} cannot be the data folder`);
  expect(readFileSync(path('notes'), 'utf8')).toBe('mine');
  // Permissions do not stop root, but a folder in the file's place stops everyone.
  mkdirSync(path('data/hoistway.db'), { recursive: true });
  expect(() => openDatabase(path('data'))).toThrow(`Cannot write to the data folder ${path('data')}`);
});

test('migrations run once and in order', () => {
  const folder = usedFolder();
  const later = [
    ...MIGRATIONS,
    'CREATE TABLE store.notes (n)',
    (db) => db.exec('INSERT INTO notes VALUES (1)'),
  ];
  closeDatabase(openDatabase(folder, later));
  const db = openDatabase(folder, later);
  expect(pragma(db, 'user_version')).toBe(later.length);
  expect(db.prepare('SELECT n FROM notes').all()).toEqual([{ n: 1 }]);
  closeDatabase(db);
});

test('a migration that fails changes nothing', () => {
  expectRefusal(usedFolder(), /absent/, [...MIGRATIONS, 'DELETE FROM lifts', 'DROP TABLE absent']);
});
