import { io } from 'socket.io-client';
import type { Clock } from '../../machines/clock';
import { pathIn, type Redirect } from '../../machines/protocol/messages';
import { refusal, type Refusal } from '../../machines/protocol/result';
import { passed } from '../../machines/protocol/check';
import { resultCheck } from '../../machines/protocol/checks.generated';
import type { OpenLink } from './link';
import { reconnectingLink, type Dial, type TokenSource } from './reconnectingLink';

/** After this many in a row the nodes disagree, and the client stays with the last. */
const MAX_REDIRECTS = 3;
const REDIRECT_TIMEOUT_MS = 2000;

/** A web server that has no Socket.IO at the path answers 404, or with its app's page, which Engine.IO cannot parse. */
function causeOf(url: string, error: Error & { description?: unknown }): string {
  if (error.description !== 404 && error.message !== 'server error') return `${error.message}.`;
  return `no Socket.IO server answers at ${pathIn(url)}. If it has another path, end the URL in ?path=/that/path.`;
}

/**
 * Each try has a socket of its own. Socket.IO's reconnection gives up when the server ends the namespace or
 * refuses a handshake, and it would carry buffered messages and a host's recovery session into the next try.
 */
function dialSocketIo(url: string): Dial {
  /** The node that the last connection named, or the one that could not be reached. */
  let next: { readonly node?: string | undefined; readonly unreachable?: string } = {};
  let redirects = 0;
  return (handshake, listener) => {
    const { node, unreachable } = next;
    next = {};
    const socket = io(node ?? url, {
      auth: { ...handshake, dialled: redirects < MAX_REDIRECTS ? (node ?? unreachable ?? url) : undefined },
      path: pathIn(node ?? url),
      forceNew: true,
      reconnection: false,
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      ...(node !== undefined && { timeout: REDIRECT_TIMEOUT_MS }),
    });
    function lost(cause: Refusal): void {
      redirects = 0;
      listener.lost(cause);
    }
    socket.onAny((name: string, payload: unknown) => {
      if (name === 'welcome') redirects = 0;
      if (name !== 'redirect') {
        listener.message(name, payload);
        return;
      }
      redirects++;
      next = { node: (payload as Redirect | null)?.url };
      listener.redial();
    });
    socket.on('disconnect', (cause) => lost(refusal('unavailable', `The connection ended: ${cause}.`)));
    socket.on('connect_error', (error: Error & { data?: unknown }) => {
      const said = passed(resultCheck, error.data);
      if (node !== undefined) {
        // No client is sent to where it has dialled, so the first node serves it until the bucket moves on.
        next = { unreachable: node };
        listener.redial();
      } else
        lost(
          said?.ok === false ? said : refusal('unavailable', `Cannot reach ${url}: ${causeOf(url, error)}`),
        );
    });
    return {
      send(name, payload, onAnswer) {
        if (socket.connected) socket.emit(name, payload, ...(onAnswer ? [onAnswer] : []));
      },
      close: () => void socket.offAny().off().close(),
    };
  };
}

export const socketLink =
  (url: string, token: TokenSource, clock: Clock): OpenLink =>
  (listener) =>
    reconnectingLink(dialSocketIo(url), token, clock)(listener);
