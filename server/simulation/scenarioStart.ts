import * as z from 'zod/mini';
import type { Building } from '../../machines/building/building';
import type { Report } from '../../machines/building/reader/report';
import { coerce } from '../../machines/building/reader/scalars';
import { quote } from '../../machines/building/reader/wording';
import {
  compartmentRecordSchema,
  fitsStops,
  liftRecordSchema,
  type Records,
} from '../../machines/protocol/record';
import { parse } from '../engine/parse';

const recordsById = z.optional(z.record(z.string(), z.unknown()));

export const startSchema = z.strictObject({ lifts: recordsById, compartments: recordsById });

const [FLAG, NUMBER] = [z.boolean(), z.number()];

/** A record holds no free text, so whatever looks like a number or a boolean is one. */
function withPlainScalars(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null), (_, item: unknown) => coerce(FLAG, coerce(NUMBER, item)));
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
    // The file's scalars are still text, and null is a value here, so this is not `readShape`'s job.
    const parsed = parse(schema, withPlainScalars(value));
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
