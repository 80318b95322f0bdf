import type * as z from 'zod/mini';
import { passed, type Check } from './check';
import { resultCheck } from './checks.generated';
import { refusal, type Result } from './result';

/** Checks an answer that carries more than `ok`. */
export function readAnswer<Extra>(by: z.ZodMiniType<Extra> | Check<Extra>, answer: unknown): Result<Extra> {
  const result = passed(resultCheck, answer);
  if (result?.ok === false) return result;
  const extra = result && (typeof by === 'function' ? passed(by, answer) : by.safeParse(answer).data);
  return extra ? { ok: true, ...extra } : refusal('unavailable', 'The answer could not be read.');
}
