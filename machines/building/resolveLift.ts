import type { Shaft } from '../lift/shaft';
import { magnitude, normalise, tidy } from '../math';
import { DEFAULT_CABIN, DEFAULT_CAPACITY, DEFAULT_PARK_AFTER_MS, type LiftDefinition } from './building';
import { resolveEngineEntity } from './engineEntity';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { listOf, quote, suggest } from './reader/wording';
import { resolveFloors } from './resolveFloors';
import { liftSchema, MAX_METRES, type LiftEntry } from './schema';
import { withSharedParts } from './shared';

export interface LiftSetting {
  readonly profileNames: readonly string[];
  readonly maxFloors: number;
}

/** A shaft with no given length is as long as any may be, until its top stop is known. */
function resolveShaft(entry: LiftEntry['shaft'], report: Report): Shaft {
  const { base = [0, 0, 0], up = [0, 0, 1], length = MAX_METRES } = entry ?? {};
  if (tidy(magnitude(up)) > 0) return { base, up: normalise(up), length: tidy(length) };
  report.at('up').fail('shaft.up has no direction. Give one, such as [0, 0, 1].');
  return { base, up: [0, 0, 1], length };
}

/** Checks one lift, and fills in its defaults. */
export function resolveLift(
  value: unknown,
  { profileNames, maxFloors }: LiftSetting,
  report: Report,
): LiftDefinition | undefined {
  const entry = readShape(liftSchema, value, report);
  if (!entry) return undefined;
  const { id, bucket = 0, bank = null, capacity = DEFAULT_CAPACITY, profile = 'default' } = entry;
  if (!profileNames.includes(profile)) {
    report.at('profile').fail(`there is no profile ${quote(profile)}. ${suggest(profile, profileNames)}`);
  }

  const engineEntity =
    entry.engineEntity && resolveEngineEntity(entry.engineEntity, report.at('engineEntity'));
  const shaft = resolveShaft(entry.shaft, report.at('shaft'));
  if (!report.at('shaft').isClean) return undefined;
  const floors = resolveFloors(entry.floors, shaft, maxFloors, report.at('floors')) ?? [];
  const [lowest, top] = [floors[0], floors.at(-1)];
  if (!lowest || !top) return undefined;

  const { initialFloor = lowest.floor, recallFloor } = entry;
  const numbers = floors.map(({ floor }) => floor);
  for (const [key, floor] of Object.entries({ initialFloor, recallFloor })) {
    if (floor !== undefined && !numbers.includes(floor))
      report.at(key).fail(`${key} ${floor} is not one of its floors. Use ${listOf(numbers, 'or')}.`);
  }
  const { park } = entry;
  if (park && bank === null) report.at('park').fail('only a car of a bank parks. Give it a bank.');
  if (park && !numbers.includes(park.floor)) {
    report
      .at('park', 'floor')
      .fail(`it has no floor ${park.floor} to park at. Use ${listOf(numbers, 'or')}.`);
  }
  if (!report.isClean) return undefined;
  return withSharedParts({
    id,
    bucket,
    engineEntity: engineEntity ?? null,
    bank,
    ...(park && { park: { afterMs: DEFAULT_PARK_AFTER_MS, ...park } }),
    capacity,
    profile,
    initialFloor,
    recallFloor,
    initialScript: entry.script,
    shaft: entry.shaft?.length === undefined ? { ...shaft, length: top.height } : shaft,
    cabin: { ...DEFAULT_CABIN, ...entry.cabin },
    floors,
  });
}
