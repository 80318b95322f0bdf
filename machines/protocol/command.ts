import * as z from 'zod/mini';
import { pointSchema } from './fields';

export const MIN_TRAVEL_MS = 100;
export const MAX_TRAVEL_MS = 3_600_000;

const id = z.string().check(z.minLength(1), z.maxLength(256));
/** The server checks these as it would in a building file. */
const fields = z.record(z.string(), z.unknown());
const floor = z.int();
export const travelMs = z.optional(z.number().check(z.gte(MIN_TRAVEL_MS), z.lte(MAX_TRAVEL_MS)));
export const hallButton = { floor, direction: z.enum(['up', 'down']), bucket: z.optional(z.int()) };

/** Every change that can be asked of a lift or box. Sockets, routes and scenarios all use this one shape. */
export const commandSchema = z.discriminatedUnion('do', [
  z.strictObject({ do: z.enum(['call', 'goto']), lift: id, floor, travelMs }),
  z.strictObject({ do: z.enum(['cancel', 'teleport']), lift: id, floor }),
  z.strictObject({ do: z.enum(['pause', 'resume']), lift: id }),
  z.strictObject({ do: z.literal('hall'), bank: id, ...hallButton }),
  z.strictObject({ do: z.literal('load'), lift: id, value: z.int().check(z.gte(0)) }),
  z.strictObject({ do: z.literal('remove'), lift: id }),
  z.strictObject({ do: z.literal('adopt'), definition: fields }),
  z.strictObject({ do: z.literal('define'), definition: fields }),
  z.strictObject({ do: z.literal('adoptCompartment'), definition: fields }),
  z.strictObject({ do: z.literal('removeCompartment'), compartment: id }),
  z.strictObject({ do: z.literal('driver'), compartment: id, player: z.optional(id) }),
  z.strictObject({
    do: z.literal('place'),
    compartment: id,
    position: pointSchema,
  }),
  z.strictObject({ do: z.enum(['power', 'lock', 'interaction']), lift: id, value: z.boolean() }),
  z.strictObject({ do: z.literal('toggle'), compartment: id }),
  z.strictObject({ do: z.literal('speed'), compartment: id, value: z.number() }),
  z.strictObject({ do: z.literal('retune'), profile: id, values: fields }),
]);

export type Command = z.infer<typeof commandSchema>;
export type PressKind = 'call' | 'goto';
