import * as z from 'zod/mini';
import { isRecord } from '../../machines/building/reader/scalars';
import { quote } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';
import { coordinateSchema } from '../../machines/protocol/fields';
import { blockSchema, FLAT_LEVEL, type Level } from '../../machines/rider/space/level';
import { readOptions } from './parse';

/** A level goes to each of its riders in one message. */
const MAX_BLOCKS = 20_000;
const MAX_LEVELS = 1000;

export const givenLevelSchema = z.partial(
  z.object({
    ground: z.nullable(coordinateSchema),
    blocks: z.array(z.strictObject(blockSchema.shape)),
    landings: z.boolean(),
  }),
);

/** Gives a copy, so the host may go on editing its own. */
export function readLevel(owner: string, given: unknown): Level {
  const blocks = isRecord(given) ? given.blocks : undefined;
  if (Array.isArray(blocks) && blocks.length > MAX_BLOCKS)
    throw new InputError(`${owner}: blocks has ${blocks.length} entries, over the limit of ${MAX_BLOCKS}.`);
  return structuredClone({ ...FLAT_LEVEL, ...readOptions(owner, givenLevelSchema, given) });
}

export function setLevel(owner: string, levels: Map<number, Level>, given: unknown, bucket: number): void {
  if (typeof given === 'number' && typeof bucket === 'object')
    throw new InputError(`${owner}: give the level first, and then the bucket.`);
  if (!Number.isSafeInteger(bucket)) throw new InputError(`${owner}: bucket must be a whole number.`);
  if (given === null) levels.delete(bucket);
  else if (levels.has(bucket) || levels.size < MAX_LEVELS) levels.set(bucket, readLevel(owner, given));
  else throw new InputError(`${owner}: bucket ${bucket} would pass the limit of ${MAX_LEVELS} levels.`);
}

export function readLevels(owner: string, given: unknown): Map<number, Level> {
  if (!isRecord(given) || given instanceof Map)
    throw new InputError(`${owner}: give an object of levels by bucket, such as { 1: { ground: 0 } }.`);
  const levels = new Map<number, Level>();
  for (const [key, level] of Object.entries(given))
    setLevel(`${owner}, at ${quote(key)}`, levels, level ?? null, /^-?\d+$/.test(key) ? Number(key) : NaN);
  return levels;
}
