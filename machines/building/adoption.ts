import * as z from 'zod/mini';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { isRecord } from './reader/values';
import type { Switches } from '../lift/cabinContext';
import type { Vec3 } from '../math';
import type { LiftDefinition } from './building';
import { entityKey, resolveEngineEntity } from './engineEntity';
import { resolveLift, type LiftSetting } from './resolveLift';
import type { BuildingFile } from './schema';

type FileLift = BuildingFile['lifts'][number];

/** A lift that already exists in the host's game. */
export interface Adoption extends Partial<
  Pick<FileLift, 'floors' | 'bucket' | 'initialFloor' | 'profile' | 'cabin' | 'capacity' | 'bank' | 'park'>
> {
  /** A 64-bit value, as hex text. */
  readonly engineEntity: string;
  /** The base of the shaft. */
  readonly position: Vec3;
  /** The shaft's direction. Default: straight up. */
  readonly up?: Vec3;
  /** Floors 0 to count - 1. Give this or `floors`. */
  readonly floorCount?: number;
  readonly spacing?: number;
  readonly flags?: Partial<Switches>;
}

export interface ResolvedAdoption {
  readonly definition: LiftDefinition;
  readonly flags: Partial<Switches>;
}

const passed = z.optional(z.unknown());
const flag = z.optional(z.boolean());

export const flagsSchema = z.strictObject({ powered: flag, locked: flag, interactionAllowed: flag });

const adoptionSchema = z.strictObject({
  engineEntity: z.string(),
  position: z.tuple([z.number(), z.number(), z.number()]),
  floorCount: z.optional(z.int().check(z.gte(1))),
  flags: z.optional(flagsSchema),
  up: passed,
  spacing: passed,
  floors: passed,
  bucket: passed,
  initialFloor: passed,
  profile: passed,
  cabin: passed,
  capacity: passed,
  bank: passed,
  park: passed,
});

/** Checks an adoption by the same rules as a building file's lift. */
export function resolveAdoption(
  value: unknown,
  setting: LiftSetting,
  report: Report,
): ResolvedAdoption | undefined {
  if (isRecord(value) && typeof value.engineEntity === 'number') {
    report.fail('engineEntity is a number, which cannot hold 64 bits. Give it as hex text.');
    return undefined;
  }
  const entry = readShape(adoptionSchema, value, report);
  if (!entry) return undefined;
  const { position, up, floorCount, spacing, floors, flags = {}, ...rest } = entry;
  const engineEntity = resolveEngineEntity(entry.engineEntity, report);
  if ((floors === undefined) === (floorCount === undefined)) report.fail('Give either floorCount or floors.');
  if (engineEntity === undefined || !report.isClean) return undefined;
  const asInFile = {
    ...rest,
    id: engineEntity,
    shaft: { base: position, up },
    floors: floors ?? { count: floorCount, spacing },
  };
  const definition = resolveLift(asInFile, setting, report);
  return (
    definition && { definition: { ...definition, id: entityKey(engineEntity, definition.bucket) }, flags }
  );
}
