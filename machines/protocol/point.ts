import * as z from 'zod/mini';

export const coordinateSchema = z.number().check(z.gte(-1e9), z.lte(1e9));

/** A place in the world, given at run time. */
export const pointSchema = z.tuple([coordinateSchema, coordinateSchema, coordinateSchema]);
