import type { Clock } from '../../machines/clock';
import type { Subscription } from '../../machines/protocol/messages';
import type { Client } from './api';
import { LinkedClient } from './linkedClient';
import { socketLink, type TokenSource } from './socketLink';

export interface ConnectOptions {
  /** A function is asked again for each connection, so a token may expire. */
  readonly token?: TokenSource;
  /** What an operator or viewer follows. Default: everything. */
  readonly subscription?: Subscription | undefined;
  /** Gets what a listener or projection throws. Default: `console.error`. */
  readonly onError?: ((error: unknown) => void) | undefined;
  readonly clock?: Clock | undefined;
}

export const monotonicClock: Clock = {
  now: () => performance.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

export const randomPrefix = (): string =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(9))));

/** Resolves once the first snapshots are in. From then on the client reconnects by itself. */
export async function connect(
  url: string,
  { token, subscription, onError, clock = monotonicClock }: ConnectOptions = {},
): Promise<Client> {
  // The network takes real time, whatever clock the lifts run on.
  const openLink = socketLink(url, token, monotonicClock);
  const client = new LinkedClient({ openLink, clock, requestPrefix: randomPrefix(), subscription, onError });
  await client.ready;
  return client;
}
