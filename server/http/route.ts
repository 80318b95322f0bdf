import * as z from 'zod/mini';
import type { Identity } from '../../machines/protocol/identity';
import type { Reply } from './replies';

export const idempotencyKeySchema = z.string().check(z.minLength(1), z.maxLength(64));

export interface Call {
  readonly identity: Identity;
  /** The path's `:id`, decoded. */
  readonly id: string;
  readonly query: URLSearchParams;
  readonly body: unknown;
  readonly idempotencyKey: string | undefined;
}

/** All but `handle` goes into the OpenAPI description. */
export type Route = {
  readonly name: string;
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly summary: string;
  readonly query?: Readonly<Record<string, z.ZodMiniType>>;
  readonly body?: z.ZodMiniType;
  readonly answer: z.ZodMiniType;
  readonly answerType?: string;
} & (
  | { readonly isPublic: true; readonly handle: () => Reply }
  | { readonly isPublic?: false; readonly handle: (call: Call) => Reply | Promise<Reply> }
);
