import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { isRecord } from '../../machines/building/reader/scalars';
import { quote, suggest } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';
import { refuse, type Result } from '../../machines/protocol/result';

const { localeError } = en();

const compiled = new WeakMap<z.ZodMiniType, z.ZodMiniType>();

/** Compiling on first use spares the start. A value that fails is read again by the schema, for its words. */
function fast<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value> {
  if (!compiled.has(schema)) compiled.set(schema, z.compile(schema));
  return compiled.get(schema) as z.ZodMiniType<Value>;
}

/** Checks a value from outside. The refusal names the first field at fault. */
export function parse<Value>(schema: z.ZodMiniType<Value>, input: unknown): Result<{ value: Value }> {
  const parsed = fast(schema).safeParse(input, { error: localeError });
  if (parsed.success) return { ok: true, value: parsed.data };
  const [issue] = parsed.error.issues;
  const field = issue?.path.map(String).join('.');
  return refuse('invalid', `${field ? `${field}: ` : ''}${issue?.message.slice(0, 200) ?? 'Invalid input'}.`);
}

/** An option that zod has no type for, or no good words. `wanted` ends the sentence "It must be…". */
export const option = <Value>(
  wanted: string,
  fits: (value: unknown) => boolean,
): z.ZodMiniOptional<z.ZodMiniType<Value>> => z.optional(z.custom<Value>(fits, `must be ${wanted}`));

export const hook = <Hook>(): ReturnType<typeof option<Hook>> =>
  option('a function', (value) => typeof value === 'function');

/**
 * Reads an object that the host's code gave, and throws if it is wrong. An undefined field counts as left out.
 * A misspelt key is an error, since it would leave a default silently in force.
 */
export function readOptions<Schema extends z.ZodMiniObject>(
  owner: string,
  schema: Schema,
  given: unknown,
): z.infer<Schema> {
  const keys = Object.keys(schema.shape);
  if (!isRecord(given)) throw new InputError(`${owner}: give an object, such as { ${keys[0] ?? ''}: … }.`);
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const [unknown] = defined.find(([key]) => !keys.includes(key)) ?? [];
  if (unknown !== undefined)
    throw new InputError(`${owner}: ${quote(unknown)} is not a known key. ${suggest(unknown, keys)}`);
  const parsed = parse(schema, Object.fromEntries(defined));
  if (parsed.ok) return parsed.value as z.infer<Schema>;
  throw new InputError(`${owner}: ${parsed.message.replace(': must be', ' must be')}`);
}
