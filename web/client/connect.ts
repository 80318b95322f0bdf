import type { Clock } from '../../machines/clock';
import type { Subscription } from '../../machines/protocol/messages';
import type { Client } from './api';
import { explainFirstContact } from './firstContact';
import { LinkedClient } from './linkedClient';
import { checkFields, type Kinds } from './misuse';
import type { OpenLink } from './link';
import { dialPlainSocket, type OpenSocket } from './plainLink';
import { reconnectingLink, type TokenSource } from './reconnectingLink';
import { socketLink } from './socketLink';

export interface ConnectOptions {
  /** A function is asked again for each connection, so a token may expire. */
  readonly token?: TokenSource;
  /** What an operator or viewer follows. Default: everything. */
  readonly subscription?: Subscription | undefined;
  /** Gets what a listener or projection throws. Default: `console.error`. */
  readonly onError?: ((error: unknown) => void) | undefined;
  readonly clock?: Clock | undefined;
}

const OPTIONS: Kinds<ConnectOptions> = {
  token: ['string', 'function'],
  subscription: ['object'],
  onError: ['function'],
  clock: ['object'],
};

export const monotonicClock: Clock = {
  now: () => performance.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

export const randomPrefix = (): string =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(9))));

// Links run on the monotonic clock: the network takes real time, whatever clock the lifts run on.
function linkTo(server: string | OpenSocket, token: TokenSource): OpenLink {
  if (typeof server === 'function')
    return reconnectingLink(dialPlainSocket(server, monotonicClock), token, monotonicClock);
  // A path alone is on the page's own server, so it needs a page.
  if (
    typeof server !== 'string' ||
    !(/^(http|ws)s?:\/\//i.test(server) || (/^(\/|$)/.test(server) && 'location' in globalThis))
  )
    throw new TypeError(
      'connect needs a URL first, such as "http://127.0.0.1:3000/hoistway", or a function that opens a socket.',
    );
  // Socket.IO would take a last slash for a part of the namespace's name.
  const address = server.replace(/^([^?]*[^/?]\/[^/?]+)\/(?=\?|$)/, '$1');
  return explainFirstContact(server, token, monotonicClock, (source) =>
    socketLink(address, source, monotonicClock),
  );
}

/**
 * Connects to a URL over Socket.IO, or over each socket that a function opens. Resolves once the first snapshots
 * are in. From then on the client reconnects by itself.
 */
export async function connect(server: string | OpenSocket, options: ConnectOptions = {}): Promise<Client> {
  checkFields('connect option', options, OPTIONS);
  const { token, subscription, onError, clock = monotonicClock } = options;
  const openLink = linkTo(server, token);
  const clockKind = options.clock ? 'injected' : 'real';
  const client = new LinkedClient({
    openLink,
    clock,
    clockKind,
    requestPrefix: randomPrefix(),
    subscription,
    onError,
  });
  await client.ready;
  return client;
}
