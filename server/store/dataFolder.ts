import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../machines/errors';
import type { Storage } from '../engine/startAuthority';
import type { Limits } from '../engine/world/limits';

/** SQLite is loaded only here, so a server without a data folder never needs its native library. */
export async function openDataFolder(folder: string, limits: Limits): Promise<Storage> {
  if (typeof folder !== 'string' || folder === '')
    throw new InputError('The data folder needs a path. Leave it out to keep state in memory.');
  await import('libsql').catch((cause: unknown) => {
    throw new InputError(
      `Cannot keep state in ${folder}: SQLite (the package libsql) is not installed, or has no binary for ${process.platform} on ${process.arch}. Use --memory or --redis, or leave out the option data. Loading it gave: ${(cause as Error).message.split('\n')[0]}`,
      { cause },
    );
  });
  const [{ openDatabase }, { SqliteStore }] = await Promise.all([import('./database'), import('./sqlite')]);
  return { store: new SqliteStore(openDatabase(folder), limits.maxAuditEntries), defer: setImmediate };
}

/** The token of earlier runs, so that an open dashboard outlives a restart. Else it keeps `fresh`. */
export function keptToken(folder: string, fresh: string): string {
  const file = join(folder, 'operator-token');
  try {
    const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
    if (kept !== '') return kept;
    writeFileSync(`${file}.new`, `${fresh}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
    return fresh;
  } catch (cause) {
    throw new InputError(`Cannot keep the operator token in ${file}: ${(cause as Error).message}`, { cause });
  }
}
