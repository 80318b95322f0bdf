import * as z from 'zod/mini';

const MAX_CHANGES = 8192;

const [number, text] = [z.number(), z.string()];
const kind = z.enum(['building', 'profile', 'lift', 'compartment']);
const entry = z.nullable(z.record(text, z.unknown()));

/**
 * One entry of a building file, as it was and as it is to be. Null stands for none, and with no `before` it
 * replaces whatever is there. The building's own entry is `{ name }`, with the id "".
 */
const changeSchema = z.strictObject({
  kind,
  id: text.check(z.maxLength(256)),
  before: z.optional(entry),
  after: entry,
});
export const changesSchema = z.array(changeSchema).check(z.maxLength(MAX_CHANGES));
export type Change = z.infer<typeof changeSchema>;
export type ChangeKind = Change['kind'];
export type Entry = NonNullable<Change['after']>;

/** A floor is found by its number, as in `["floors", 3, "height"]`. An empty path is the whole entry. */
const place = { kind, id: text, path: z.array(z.union([text, number])) };
const value = z.optional(z.unknown());

const differenceSchema = z.object({ ...place, from: value, to: value });
export type Difference = z.infer<typeof differenceSchema>;

const clashSchema = z.object({ ...place, mine: value, theirs: value });
export type Clash = z.infer<typeof clashSchema>;
export const conflictSchema = z.object({ clashes: z.array(clashSchema) });

export const outcomeSchema = z.object({
  differences: z.array(differenceSchema),
  /** How many differences are past the bound on that list. */
  unlisted: number,
  reaches: z.array(text),
  /** The lifts that must stop first. While there are any, nothing has changed. */
  waitsFor: z.array(text),
  /** The id under which it waits. */
  set: z.optional(text),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const setReportSchema = z.object({
  id: text,
  by: text,
  at: number,
  waitsFor: z.array(text),
  summary: z.array(text),
  state: z.enum(['waiting', 'applied', 'withdrawn', 'refused']),
  /** Why it was refused. */
  message: z.optional(text),
});
export type SetReport = z.infer<typeof setReportSchema>;
