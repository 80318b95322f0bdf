import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { printable } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';

/** The same for every name of a file, links included. Null for a device or a pipe, which loses nothing. */
async function identityOf(path: string): Promise<string | null> {
  const found = await stat(path, { bigint: true }).catch(() => null);
  if (found === null) return resolve(path);
  return found.isFile() ? `${found.dev}:${found.ino}` : null;
}

/** Refuses a command's files, given by their roles, if one would be written over another. */
export async function checkApart(files: Readonly<Record<string, string | undefined>>): Promise<void> {
  const roles = new Map<string, string>();
  for (const [role, path] of Object.entries(files)) {
    if (path === undefined) continue;
    const identity = await identityOf(path);
    if (identity === null) continue;
    const taken = roles.get(identity);
    if (taken) throw new InputError(`${printable(path)}  This is ${taken}. Choose another for ${role}.`);
    roles.set(identity, role);
  }
}
