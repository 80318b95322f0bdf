import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import * as z from 'zod/mini';
import { ROLES, type Identity } from '../../../machines/protocol/identity';
import { refuse, type Result } from '../../../machines/protocol/result';
import { withoutToken } from '../logs';

export interface Credentials {
  readonly token: string | undefined;
  readonly headers: IncomingHttpHeaders;
}

/** Says who is connecting, or returns null to refuse them. */
export type Authenticate = (
  credentials: Credentials,
) => Identity | null | undefined | Promise<Identity | null | undefined>;

export type SignIn = (credentials: Credentials) => Promise<Result<{ identity: Identity }>>;

export interface SignInRules {
  readonly operatorToken: string | null;
  readonly authenticate: Authenticate | undefined;
  /** Without a hook, whether a visitor with no token is a viewer. */
  readonly admitsGuests: boolean;
  readonly onHookError: (error: unknown) => void;
}

const identitySchema = z.object({
  id: z.string().check(z.minLength(1)),
  role: z.enum(ROLES),
  permissions: z.optional(z.array(z.string())),
});

// Hashing first gives both sides one length, which the comparison needs.
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function createSignIn({
  operatorToken,
  authenticate,
  admitsGuests,
  onHookError,
}: SignInRules): SignIn {
  async function identify({ token, headers }: Credentials): Promise<Identity | null> {
    if (token && operatorToken && timingSafeEqual(digest(token), digest(operatorToken))) {
      return { id: 'operator', role: 'operator' };
    }
    if (!authenticate) return !token && admitsGuests ? { id: 'guest', role: 'viewer' } : null;
    const identity = await authenticate({ token, headers });
    return identity ? identitySchema.parse(identity) : null;
  }

  return async (credentials) => {
    try {
      const identity = await identify(credentials);
      if (identity) return { ok: true, identity };
      return refuse('unauthorized', credentials.token ? 'That token is not valid.' : 'A token is needed.');
    } catch (error) {
      onHookError(withoutToken(error, credentials.token));
      return refuse('unavailable', 'The server could not check who you are.');
    }
  };
}
