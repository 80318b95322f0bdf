import * as z from 'zod/mini';
import { trafficRequestSchema } from '../bank/traffic';
import { rideRequestSchema } from '../rider/messages';
import { commandSchema } from './command';
import { compartmentInfoSchema, compartmentStatusSchema } from './compartmentSchemas';
import { flag, number, text } from './fields';
import { ROLES } from './identity';
import { liftInfoSchema, liftStatusSchema } from './liftSchemas';
import { fitsAFeed, MAX_WATCHED, type ClientMessages, type Handshake, type ServerMessages } from './messages';
import { auditPageSchema } from './reports';

const requestId = z.optional(z.string().check(z.maxLength(64)));

const subscription = z.strictObject({
  buckets: z.optional(z.array(z.int())),
  lifts: z.optional(z.array(z.string())),
});

export const handshakeSchema: z.ZodMiniType<Handshake> = z.object({
  token: z.optional(z.string().check(z.maxLength(8192))),
  protocol: z.optional(z.int()),
  subscription: z.optional(subscription),
  packing: z.optional(z.int()),
  timelines: z.optional(z.string()),
  dialled: z.optional(z.string()),
});

/** How the server checks each message from a client. */
export const clientSchemas: {
  [Name in keyof ClientMessages]: z.ZodMiniType<ClientMessages[Name]['payload']>;
} = {
  request: z.strictObject({ id: requestId, command: commandSchema }),
  exec: z.strictObject({ id: requestId, line: z.string() }),
  report: z.extend(auditPageSchema, {
    name: z.enum(['audit', 'players', 'profiles', 'scripts', 'vehicles', 'changes']),
  }),
  subscribe: subscription,
  traffic: trafficRequestSchema,
  ride: rideRequestSchema,
  clock: z.null(),
  'xstate.inspecting': z.strictObject({
    channel: z.int(),
    subjects: z
      .array(z.strictObject({ kind: z.enum(['lift', 'compartment', 'rider', 'charts']), id: z.string() }))
      .check(z.refine(fitsAFeed, `A feed has at most ${MAX_WATCHED} subjects.`)),
  }),
};

const packed = z.union([text, z.tuple([text], z.unknown())]);

/** How the client checks each message from the server. */
export const serverSchemas: { [Name in keyof ServerMessages]: z.ZodMiniType<ServerMessages[Name]> } = {
  welcome: z.object({
    protocol: number,
    identity: z.object({ id: text, role: z.enum(ROLES), permissions: z.optional(z.array(text)) }),
    building: text,
    now: number,
  }),
  sync: z.object({
    now: number,
    full: z.optional(flag),
    packed: z.optional(packed),
    goneLifts: z.optional(z.array(text)),
    goneCompartments: z.optional(z.array(text)),
    lifts: z.optional(
      z.array(z.object({ id: text, info: z.optional(liftInfoSchema), status: liftStatusSchema })),
    ),
    compartments: z.optional(
      z.array(
        z.object({ id: text, info: z.optional(compartmentInfoSchema), status: compartmentStatusSchema }),
      ),
    ),
  }),
  p: packed,
  // `hoistway/riders` checks these itself, so that a client without riders does not carry their schema.
  riders: z.unknown(),
  inspection: z.object({ channel: number, frames: z.array(z.unknown()) }),
};
