import * as z from 'zod/mini';
import { commandSchema } from './command';
import type { ClientMessages, Handshake } from './messages';

const MAX_WATCHED_CHARTS = 64;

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
  watchCharts: z
    .array(z.strictObject({ kind: z.enum(['lift', 'compartment']), id: z.string() }))
    .check(z.maxLength(MAX_WATCHED_CHARTS)),
};
