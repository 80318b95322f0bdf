import { withDefaultLimits, type Building, type BuildingLimits } from './building';
import { checkBuilding } from './checkBuilding';
import { checkOpenRmf, isOpenRmf } from './openRmf';
import type { Document } from './reader/document';
import type { Problem } from './reader/problem';
import { Report } from './reader/report';

export interface ResolvedBuilding {
  readonly building: Building;
  readonly warnings: readonly Problem[];
}

/** Checks a building in either format, which its content tells apart. */
export function checkAnyBuilding(
  value: unknown,
  limits: BuildingLimits,
  report: Report,
): Building | undefined {
  return (isOpenRmf(value) ? checkOpenRmf : checkBuilding)(value, withDefaultLimits(limits), report);
}

export function resolveDocument(document: Document, limits: BuildingLimits): ResolvedBuilding {
  const { value, warnings } = Report.on(document, (given, report) => checkAnyBuilding(given, limits, report));
  return { building: value, warnings };
}

/** Checks an object in the shape of a building file and fills in its defaults, or throws a `DocumentError`. */
export function resolveBuilding(value: unknown, limits: BuildingLimits = {}): ResolvedBuilding {
  return resolveDocument({ value }, limits);
}
