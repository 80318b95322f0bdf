import * as z from 'zod/mini';
import { compartmentInfoSchema } from '../../../machines/protocol/compartmentSchemas';
import { liftInfoSchema } from '../../../machines/protocol/liftSchemas';
import { compartmentRecordSchema, liftRecordSchema } from '../../../machines/protocol/record';
import { setsSchema } from '../world/changes/changeSets';
import type { Stored, StoredLift } from './store';

/** The message ends the sentence "The store is damaged: …". */
export class Damage extends Error {}

const inFile = z.nullable(z.string());
const removed = z.boolean();

export const worldSchema = z.object({ time: z.number(), revisionFloor: z.int() });
export const storedLiftSchema = z.object({ info: liftInfoSchema, inFile, record: liftRecordSchema, removed });
// A lift is two rows, because its floors can be a thousand times the size of its state.
const liftSchema = z.pick(storedLiftSchema, { info: true, inFile: true });
const recordSchema = z.pick(storedLiftSchema, { record: true, removed: true });
export const storedBoxSchema = z.object({
  info: compartmentInfoSchema,
  record: compartmentRecordSchema,
  driver: z.nullable(z.string()),
  vehicleSpeed: z.number(),
  inFile,
  removed,
});
export const storedProfileSchema = z.object({
  profile: liftInfoSchema.shape.tuning,
  inFile,
  removed: z.optional(removed),
});
export const storedSetsSchema = z.extend(setsSchema, { inFile });
const worldRowSchema = z.extend(worldSchema, { sets: z.optional(storedSetsSchema) });
const answerSchema = z.object({ key: z.string(), at: z.number(), result: z.object({ ok: z.literal(true) }) });
const auditSchema = z.object({ number: z.int(), at: z.number(), who: z.string(), result: z.string() });

const utf8 = new TextDecoder('utf-8', { fatal: true });

export const TABLES = [
  'world',
  'lifts',
  'lift_records',
  'compartments',
  'profiles',
  'answers',
  'audit',
] as const;
export type Table = (typeof TABLES)[number];

/** A table's keys and values, each as JSON, in the order of first writing. */
export type ReadRows = (table: Table) => readonly (readonly (Uint8Array | string)[])[];

/** Values are checked and then used as written, with their keys in order. */
function readTable<Value>(rowsOf: ReadRows, table: Table, schema: z.ZodMiniType): Map<string, Value> {
  return new Map(
    rowsOf(table).map((row, index) => {
      try {
        const [key, value] = row.map((json): unknown =>
          JSON.parse(typeof json === 'string' ? json : utf8.decode(json)),
        );
        schema.parse(value);
        return [String(key), value as Value];
      } catch (cause) {
        throw new Damage(`row ${index + 1} of its table "${table}" cannot be read`, { cause });
      }
    }),
  );
}

function readLifts(rowsOf: ReadRows): Map<string, StoredLift> {
  const lifts = readTable<Pick<StoredLift, 'info' | 'inFile'>>(rowsOf, 'lifts', liftSchema);
  const records = readTable<Pick<StoredLift, 'record' | 'removed'>>(rowsOf, 'lift_records', recordSchema);
  if (records.size > lifts.size) throw new Damage('it has the state of a lift that it does not define');
  return new Map(
    [...lifts].map(([id, lift]) => {
      const record = records.get(id);
      if (!record) throw new Damage(`lift "${id}" has no state`);
      return [id, { ...lift, ...record }];
    }),
  );
}

/** The sets are a row apart, being large and seldom changed. The first release wants a time in every row. */
export function worldRows({ time, revisionFloor, sets }: Stored<null>): [key: string, value: object][] {
  const world: [string, object] = ['world', { time, revisionFloor }];
  return sets ? [world, ['sets', { time, revisionFloor, sets }]] : [world];
}

/** Everything in a store of the latest format, or null if nothing was ever written. Throws `Damage`. */
export function assembleStored(rowsOf: ReadRows): Stored | null {
  const rows = readTable<z.infer<typeof worldRowSchema>>(rowsOf, 'world', worldRowSchema);
  const [world, sets] = [rows.get('world'), rows.get('sets')?.sets];
  const lifts = readLifts(rowsOf);
  if (!world && lifts.size > 0) throw new Damage('its table "world" is empty');
  if (!world) return null;
  return {
    ...world,
    ...(sets && { sets }),
    lifts,
    compartments: readTable(rowsOf, 'compartments', storedBoxSchema),
    profiles: readTable(rowsOf, 'profiles', storedProfileSchema),
    answers: [...readTable<Stored['answers'][number]>(rowsOf, 'answers', answerSchema).values()],
    audit: [...readTable<Stored['audit'][number]>(rowsOf, 'audit', auditSchema).values()],
  };
}
