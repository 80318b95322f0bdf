import { io, type Socket } from 'socket.io-client';
import type { Clock } from '../../machines/clock';
import {
  PACKING_VERSION,
  pathIn,
  PROTOCOL_VERSION,
  type Handshake,
  type Redirect,
} from '../../machines/protocol/messages';
import { refuse, resultSchema, type Refusal } from '../../machines/protocol/result';
import type { OpenLink } from './link';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** A connection that ends sooner counts as one more failure, so a server that keeps ending them gets no flood. */
const STEADY_AFTER_MS = 5000;
/** After this many in a row the nodes disagree, and the client stays with the last. */
const MAX_REDIRECTS = 3;
const REDIRECT_TIMEOUT_MS = 2000;

type MaybeToken = string | null | undefined;
export type TokenSource = MaybeToken | (() => MaybeToken | Promise<MaybeToken>);

/** From half to all of a delay that doubles, so that the clients of a restarted server do not return as one. */
export const retryDelayMs = (failures: number, chance: number): number =>
  (Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (1 + chance)) / 2;

/** A web server that has no Socket.IO at the path answers 404, or with its app's page, which Engine.IO cannot parse. */
function causeOf(url: string, error: Error & { description?: unknown }): string {
  if (error.description !== 404 && error.message !== 'server error') return `${error.message}.`;
  return `no Socket.IO server answers at ${pathIn(url)}. If it has another path, end the URL in ?path=/that/path.`;
}

/**
 * Each try has a socket of its own. Socket.IO's reconnection gives up when the server ends the namespace or
 * refuses a handshake, and it would carry buffered messages and a host's recovery session into the next try.
 */
export const socketLink =
  (url: string, tokenSource: TokenSource, clock: Clock): OpenLink =>
  (listener) => {
    let socket: Socket | undefined;
    let cancelRetry: (() => void) | undefined;
    let isClosed = false;
    let failures = 0;
    let redirects = 0;

    function hangUp(): void {
      socket?.offAny().off().close();
      socket = undefined;
    }

    function lose(cause: Refusal): void {
      if (isClosed) return;
      hangUp();
      redirects = 0;
      const final = cause.reason !== 'unavailable';
      if (!final) cancelRetry = clock.after(retryDelayMs(failures++, Math.random()), dial);
      listener.lost(cause, final);
    }

    function open(token: MaybeToken, node?: string, unreachable?: string): void {
      if (isClosed) return;
      const auth: Handshake = {
        token: token ?? undefined,
        protocol: PROTOCOL_VERSION,
        subscription: listener.subscription(),
        packing: PACKING_VERSION,
        dialled: redirects < MAX_REDIRECTS ? (node ?? unreachable ?? url) : undefined,
      };
      let welcomedAt = Infinity;
      const isSteady = (): boolean => clock.now() - welcomedAt >= STEADY_AFTER_MS;
      socket = io(node ?? url, {
        auth,
        path: pathIn(node ?? url),
        forceNew: true,
        reconnection: false,
        transports: ['websocket', 'polling'],
        tryAllTransports: true,
        ...(node !== undefined && { timeout: REDIRECT_TIMEOUT_MS }),
      });
      socket.onAny((name: string, payload: unknown) => {
        if (name === 'welcome') welcomedAt = clock.now();
        if (name !== 'redirect') {
          listener.message(name, payload);
          return;
        }
        hangUp();
        redirects = welcomedAt < Infinity ? 1 : redirects + 1;
        dial((payload as Redirect | null)?.url);
        if (welcomedAt < Infinity)
          listener.lost(refuse('unavailable', 'The server moved the player on.'), false);
      });
      socket.on('disconnect', (cause) => {
        if (isSteady()) failures = 0;
        lose(refuse('unavailable', `The connection ended: ${cause}.`));
      });
      socket.on('connect_error', (error: Error & { data?: unknown }) => {
        const said = resultSchema.safeParse(error.data).data;
        if (node !== undefined) {
          // No client is sent to where it has dialled, so the first node serves it until the bucket moves on.
          hangUp();
          dial(undefined, node);
        } else
          lose(
            said?.ok === false ? said : refuse('unavailable', `Cannot reach ${url}: ${causeOf(url, error)}`),
          );
      });
    }

    function dial(node?: string, unreachable?: string): void {
      Promise.resolve()
        .then(() => (typeof tokenSource === 'function' ? tokenSource() : tokenSource))
        .then(
          (token) => open(token, node, unreachable),
          (error: unknown) => lose(refuse('unavailable', `No token could be had: ${String(error)}`)),
        )
        .catch((error: unknown) => lose(refuse('invalid', `Cannot connect to ${url}: ${String(error)}`)));
    }

    dial();
    return {
      send(name, payload, onAnswer) {
        if (socket?.connected) socket.emit(name, payload, ...(onAnswer ? [onAnswer] : []));
      },
      close() {
        isClosed = true;
        cancelRetry?.();
        hangUp();
      },
    };
  };
