import * as z from 'zod/mini';
import type { DeepReadonly } from '../readonly';

/** The object that these fields' schemas describe. Each field keeps its doc comment. */
export type ValuesOf<Fields extends z.core.$ZodShape> = DeepReadonly<z.infer<z.ZodMiniObject<Fields>>>;

export const coordinateSchema = z.number().check(z.gte(-1e9), z.lte(1e9));

export const xyz = (part: z.ZodMiniNumber): z.ZodMiniTuple<[typeof part, typeof part, typeof part], null> =>
  z.tuple([part, part, part], 'must be the array [x, y, z], with z up');

/** A place in the world, given at run time. */
export const pointSchema = xyz(coordinateSchema);

// Unknown keys are dropped rather than refused, so a newer server may add fields.

export const [number, text, flag] = [z.number(), z.string(), z.boolean()];
export const vectorSchema = z.tuple([number, number, number]);
export const direction = z.enum(['up', 'down']);
export const curve = z.array(z.tuple([number, number]));
export const timing = { since: number, dueAt: z.nullable(number) };

export const numbers = <Key extends string>(...keys: Key[]): Record<Key, typeof number> =>
  Object.fromEntries(keys.map((key) => [key, number])) as Record<Key, typeof number>;

/** Copies the fields that the schemas name, in their order. */
export function pick<Key extends string, Source extends Record<Key, unknown>>(
  fields: Record<Key, z.ZodMiniType>,
  source: Source,
): Pick<Source, Key> {
  const picked = {} as Pick<Source, Key>;
  for (const key in fields) picked[key] = source[key];
  return picked;
}
