import type { Building } from '../../machines/building/building';
import type { BuildingLimits } from '../../machines/building/defaults';
import { parseBuilding, resolveBuilding } from '../../machines/building/resolveBuilding';
import type { BuildingFile } from '../../machines/building/schema';
import { formatWarning } from '../../machines/document/problem';
import { readInput } from './readInput';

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
