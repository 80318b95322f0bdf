import { en } from 'zod/locales';
import * as z from 'zod/mini';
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
