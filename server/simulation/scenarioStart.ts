import * as z from 'zod/mini';
import type { Building } from '../../machines/building/building';
import type { Report } from '../../machines/building/reader/report';
import { coerce, isRecord } from '../../machines/building/reader/scalars';
import { quote } from '../../machines/building/reader/wording';
import {
  compartmentRecordSchema,
  fitsStops,
  liftRecordSchema,
  storedChartsSchema,
  type Records,
} from '../../machines/protocol/record';
import { parse } from '../engine/parse';

const recordsById = z.optional(z.record(z.string(), z.unknown()));

export const startSchema = z.strictObject({ lifts: recordsById, compartments: recordsById });

/** The file's scalars are still text. Each becomes what its field holds, so a holder named `007` stays text. */
function typed(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodMiniOptional || schema instanceof z.ZodMiniNullable)
    return typed(schema.def.innerType, value);
  if (schema instanceof z.ZodMiniArray && Array.isArray(value))
    return value.map((item) => typed(schema.def.element, item));
  if (schema instanceof z.ZodMiniTuple && Array.isArray(value))
    return value.map((item, index) => typed(schema.def.items[index] ?? z.unknown(), item));
  if (!(schema instanceof z.ZodMiniObject) || !isRecord(value)) return coerce(schema, value);
  return Object.fromEntries(
    Object.entries(schema.shape).flatMap(([key, field]) => {
      if (value[key] === undefined) return [];
      return [[key, key in storedChartsSchema.shape ? fromJson(value[key]) : typed(field, value[key])]];
    }),
  );
}

/** A stored chart's context has no schema, so it is written as JSON text. The record's check refuses any other text. */
function fromJson(text: unknown): unknown {
  try {
    return JSON.parse(text as string);
  } catch {
    return text;
  }
}

function checkRecords<Definition extends { id: string }, Kept>(
  given: Record<string, unknown> | undefined,
  definitions: readonly Definition[],
  schema: z.ZodMiniType<Kept>,
  fits: (record: Kept, definition: Definition) => boolean,
  report: Report,
): Map<string, Kept> {
  const records = new Map<string, Kept>();
  for (const [id, value] of Object.entries(given ?? {})) {
    const fail = (fault: string): void =>
      report.at(id).fail(`the start of ${quote(id)}: ${fault} Export the stretch again.`);
    const definition = definitions.find((one) => one.id === id);
    // Null is a value here, so this is not `readShape`'s job.
    const parsed = parse(schema, typed(schema, value));
    if (!definition) fail('The building has nothing with that id.');
    else if (!parsed.ok) fail(parsed.message);
    else if (!fits(parsed.value, definition)) fail('It does not fit the floors.');
    else records.set(id, parsed.value);
  }
  return records;
}

/** The states in which an exported stretch finds its lifts and boxes. */
export const checkStart = (
  start: z.infer<typeof startSchema>,
  building: Building,
  report: Report,
): Records => ({
  lifts: checkRecords(
    start.lifts,
    building.lifts,
    liftRecordSchema,
    (record, lift) => fitsStops(record, lift.floors),
    report.at('lifts'),
  ),
  compartments: checkRecords(
    start.compartments,
    building.compartments,
    compartmentRecordSchema,
    () => true,
    report.at('compartments'),
  ),
});
