import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../server/store/database';
import { SqliteStore } from '../../server/store/sqlite';
import { PARTS } from './parts';
import { neverHappened, simulate } from './simulation';

function sqliteDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-system-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return () => new SqliteStore(openDatabase(folder), 100);
}

test('the whole system, on SQLite, keeps its promises through every kind of fault', async () => {
  const counts = new Map();
  for (let seed = 1; seed <= 4; seed++) await simulate(seed, { openStore: sqliteDisk(), counts });
  expect(neverHappened(counts)).toEqual([]);
});

test('a seed plays out the same on SQLite and in memory, so any failure can be replayed', async () => {
  expect(await simulate(6, { openStore: sqliteDisk() })).toBe(await simulate(6));
});

test.each([
  ['a rider who is put down high in a cabin does not end on its roof', 8],
  ["a car that a scope's stop frees takes hall calls at once", 14],
  ['a car whose calls were handed over repeats no revision after a crash on a full disk', 132],
  ['nor does a lift that was retuned while it waited to be adopted', 283],
  ["a bank's choice is not shown while it cannot be stored", 540],
  ["a failed write at start-up loses none of an absent car's hall calls", 7],
])('%s (seed %i, with the parts that found it)', async (_, seed) => {
  await expect(simulate(seed, { parts: PARTS.slice(0, 4) })).resolves.toMatch(/^[0-9a-f]{40}$/);
});

// These run with no parts. A change to the plain workload gives each seed another story. Undo each mend then, and pin a seed that fails.
test.each([
  ['no revision goes back when a crash follows a failed write', 8],
  ['clients learn the new place of a vehicle that stays in view', 11],
  ["a stored box does not wake under another scope's lift", 13],
  ['no revision goes back when a stored lift is stopped and adopted anew', 120],
  ['a store that recovers on a quiet server is written again, so clients converge', 924],
])('%s (seed %i)', async (_, seed) => {
  await expect(simulate(seed, { parts: [] })).resolves.toMatch(/^[0-9a-f]{40}$/);
});
