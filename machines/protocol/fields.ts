import * as z from 'zod/mini';

export const coordinateSchema = z.number().check(z.gte(-1e9), z.lte(1e9));

/** A place in the world, given at run time. */
export const pointSchema = z.tuple([coordinateSchema, coordinateSchema, coordinateSchema]);

// Unknown keys are dropped rather than refused, so a newer server may add fields.

export const [number, text, flag] = [z.number(), z.string(), z.boolean()];
export const vectorSchema = z.tuple([number, number, number]);
export const direction = z.enum(['up', 'down']);
export const curve = z.array(z.tuple([number, number]));
export const timing = { revision: number, since: number, dueAt: z.nullable(number) };

export const numbers = <Key extends string>(...keys: Key[]): Record<Key, typeof number> =>
  Object.fromEntries(keys.map((key) => [key, number])) as Record<Key, typeof number>;
