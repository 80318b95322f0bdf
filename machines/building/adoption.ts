import * as z from 'zod/mini';
import { xyz } from '../protocol/fields';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { isRecord } from './reader/scalars';
import type { Switches } from '../lift/cabinContext';
import type { Vec3 } from '../math';
import type { LiftDefinition } from './building';
import { entityKey, resolveEngineEntity } from './engineEntity';
import { resolveLift, type LiftSetting } from './resolveLift';
import { label, type BuildingFile } from './schema';

type FileLift = BuildingFile['lifts'][number];

/** A snapshot's own `flags` fit. `doorsClosed` is ignored, since only the doors decide it. */
export type Flags = Partial<Switches & { readonly doorsClosed: boolean }>;

/** A lift that already exists in the host's game. */
export interface Adoption extends Partial<
  Pick<
    FileLift,
    | 'floors'
    | 'bucket'
    | 'initialFloor'
    | 'recallFloor'
    | 'script'
    | 'profile'
    | 'cabin'
    | 'capacity'
    | 'bank'
    | 'park'
  >
> {
  /** The lift's id. By default it is made from `engineEntity` and the bucket. */
  readonly id?: string;
  /** A 64-bit value, as hex text. Give this, `id`, or both. */
  readonly engineEntity?: string;
  /** The base of the shaft. */
  readonly position: Vec3;
  /** The shaft's direction. Default: straight up. */
  readonly up?: Vec3;
  /** Floors 0 to count - 1. Give this or `floors`. */
  readonly floorCount?: number;
  readonly spacing?: number;
  readonly flags?: Partial<Switches>;
}

/** What an adoption answers. */
export interface AdoptionAnswer {
  readonly id: string;
  /** Only if it was adopted already, with other values: the fields that were given and not taken. */
  readonly kept?: readonly string[];
}

export interface ResolvedAdoption {
  readonly definition: LiftDefinition;
  readonly flags: Partial<Switches>;
  /** Otherwise the id was made from the entity, which may be known under another. */
  readonly hasOwnId: boolean;
}

const passed = z.optional(z.unknown());
const flag = z.optional(z.boolean());

const switchesSchema = z.strictObject({ powered: flag, locked: flag, interactionAllowed: flag });
export const flagsSchema = z.extend(switchesSchema, { doorsClosed: flag });

const adoptionSchema = z.strictObject({
  id: z.optional(label),
  engineEntity: z.optional(z.string()),
  position: xyz(z.number()),
  floorCount: z.optional(z.int().check(z.gte(1))),
  flags: z.optional(switchesSchema),
  up: passed,
  spacing: passed,
  floors: passed,
  bucket: passed,
  initialFloor: passed,
  recallFloor: passed,
  script: passed,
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
  const engineEntity =
    entry.engineEntity === undefined ? undefined : resolveEngineEntity(entry.engineEntity, report);
  if ((entry.id ?? entry.engineEntity) === undefined) report.fail('Give an id, an engineEntity, or both.');
  // A count that was refused has been given all the same.
  const hasCount = isRecord(value) && value.floorCount !== undefined;
  if ((floors !== undefined) === hasCount) report.fail('Give either floorCount or floors.');
  if (!report.isClean) return undefined;
  const asInFile = {
    ...rest,
    id: entry.id ?? engineEntity,
    shaft: { base: position, up },
    floors: floors ?? { count: floorCount, spacing },
  };
  const definition = resolveLift(asInFile, setting, report);
  if (!definition) return undefined;
  // A cluster does not reserve the ids that are made from entities, so none may be taken from another bucket.
  const bucketInId = /^[\da-f]{1,16}@(-?\d+)$/.exec(entry.id ?? '')?.[1];
  if (bucketInId !== undefined && Number(bucketInId) !== definition.bucket) {
    report.fail(
      `The id "${definition.id}" is kept for an engineEntity in bucket ${bucketInId}. Choose another.`,
    );
    return undefined;
  }
  const id = entry.id ?? entityKey(definition.id, definition.bucket);
  return { definition: { ...definition, id }, flags, hasOwnId: entry.id !== undefined };
}
