import * as z from 'zod/mini';
import { REFUSALS, type Reason, type Result } from './result';

export const reasonSchema = z.enum(Object.keys(REFUSALS) as Reason[]);

/** A newer server may have reasons that are not listed here, and its message is still worth showing. */
export const heardReasonSchema = z.union([reasonSchema, z.string()]) as z.ZodMiniType<Reason>;

export const resultSchema: z.ZodMiniType<Result> = z.union([
  z.looseObject({ ok: z.literal(true) }),
  z.looseObject({ ok: z.literal(false), reason: heardReasonSchema, message: z.string() }),
]);
