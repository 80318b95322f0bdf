import * as z from 'zod/mini';
import { ROLES, type Identity } from '../../../machines/protocol/identity';
import { refuse, type Result } from '../../../machines/protocol/result';
import { withoutToken } from '../logs';

type AnyHeaders = Readonly<Record<string, string | string[] | undefined>>;

export interface Credentials<Headers = AnyHeaders> {
  readonly token: string | undefined;
  /** Of the request that opened the connection. Empty if there was none, or `accept` was not given it. */
  readonly headers: Headers;
}

/** Says who is connecting, or returns null to refuse them. */
export type Authenticate<Headers = AnyHeaders> = (
  credentials: Credentials<Headers>,
) => Identity | null | undefined | Promise<Identity | null | undefined>;

export type SignIn = (credentials: Credentials) => Promise<Result<{ identity: Identity }>>;

/** Whoever holds the operator token, or the engine itself. */
export const OPERATOR: Identity = { id: 'operator', role: 'operator' };

const identitySchema = z.object({
  id: z.string().check(z.minLength(1)),
  role: z.enum(ROLES),
  permissions: z.optional(z.array(z.string())),
});

/** Turns a host's hook into an answer, whatever it returns or throws. */
export const signInBy =
  (authenticate: Authenticate, onError: (error: unknown) => void): SignIn =>
  async (credentials) => {
    try {
      const identity = await authenticate(credentials);
      if (identity) return { ok: true, identity: identitySchema.parse(identity) };
      return refuse('unauthorized', credentials.token ? 'That token is not valid.' : 'A token is needed.');
    } catch (error) {
      onError(withoutToken(error, credentials.token));
      return refuse('unavailable', 'The server could not check who you are.');
    }
  };
