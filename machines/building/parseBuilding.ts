// Apart from resolveBuilding.ts, so that a bundle of the engine holds no YAML parser.
import type { BuildingLimits } from './building';
import { parseDocument } from './reader/document';
import { resolveDocument, type ResolvedBuilding } from './resolveBuilding';

/** As `resolveBuilding`, for the text or bytes of a file. Its problems have lines and columns. */
export function parseBuilding(
  content: string | Uint8Array,
  fileName: string,
  limits: BuildingLimits = {},
): ResolvedBuilding {
  return resolveDocument(parseDocument(content, fileName, limits.maxFileBytes), limits);
}
