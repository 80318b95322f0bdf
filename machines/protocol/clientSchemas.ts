import * as z from 'zod/mini';
import { commandSchema } from './command';
import { MAX_WATCHED, type ClientMessages, type Handshake } from './messages';

export const handshakeSchema: z.ZodMiniType<Handshake> = z.object({
  token: z.optional(z.string().check(z.maxLength(8192))),
  protocol: z.optional(z.int()),
});

/** How the server checks each message from a client. */
export const clientSchemas: {
  [Name in keyof ClientMessages]: z.ZodMiniType<ClientMessages[Name]['payload']>;
} = {
  request: z.strictObject({ id: z.optional(z.string().check(z.maxLength(64))), command: commandSchema }),
  clock: z.null(),
  'xstate.inspecting': z.strictObject({
    channel: z.int(),
    subjects: z
      .array(z.strictObject({ kind: z.enum(['lift', 'compartment']), id: z.string() }))
      .check(z.maxLength(MAX_WATCHED)),
  }),
};
