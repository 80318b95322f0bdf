import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { refuse, type Result } from '../machines/protocol/result';

const { localeError } = en();

/** Checks a value from outside. The refusal names the first field at fault. */
export function parse<Value>(schema: z.ZodMiniType<Value>, input: unknown): Result<{ value: Value }> {
  const parsed = schema.safeParse(input, { error: localeError });
  if (parsed.success) return { ok: true, value: parsed.data };
  const [issue] = parsed.error.issues;
  const field = issue?.path.map(String).join('.');
  return refuse('invalid', `${field ? `${field}: ` : ''}${issue?.message.slice(0, 200) ?? 'Invalid input'}.`);
}
