import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Building, BuildingLimits } from '../../machines/building/building';
import { checkFileSize, DEFAULT_MAX_FILE_BYTES } from '../../machines/building/reader/limits';
import { fileError, formatWarning } from '../../machines/building/reader/problem';
import { parseBuilding } from '../../machines/building/parseBuilding';
import { resolveBuilding } from '../../machines/building/resolveBuilding';
import type { BuildingFile } from '../../machines/building/schema';

const NO_SUCH_FILE = 'There is no such file. Check the path.';
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: NO_SUCH_FILE,
  ENOTDIR: NO_SUCH_FILE,
  EISDIR: 'This is a folder. Name a YAML or JSON file in it.',
  EACCES: 'The file may not be read. Check its permissions.',
};

/** A user's file. Reading stops one byte past the limit, so even an endless pipe is refused quickly. */
export async function readInput(path: string, maxFileBytes = DEFAULT_MAX_FILE_BYTES): Promise<Uint8Array> {
  let bytes: Uint8Array;
  try {
    bytes = await buffer(createReadStream(path, { end: maxFileBytes }));
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw fileError(path, CAUSES[code] ?? `The file cannot be read: ${message}`);
  }
  checkFileSize(bytes.length, maxFileBytes, path);
  return bytes;
}

export interface LoadedBuilding {
  readonly building: Building;
  /** Lines that are ready to print. */
  readonly warnings: string[];
}

/** Reads a building from a path, or from an object in the file's shape. Throws a `DocumentError`. */
export async function loadBuilding(
  source: string | BuildingFile,
  limits: BuildingLimits = {},
): Promise<LoadedBuilding> {
  const path = typeof source === 'string' ? source : undefined;
  const { building, warnings } =
    path === undefined
      ? resolveBuilding(source, limits)
      : parseBuilding(await readInput(path, limits.maxFileBytes), path, limits);
  return { building, warnings: warnings.map((warning) => formatWarning(warning, path)) };
}
