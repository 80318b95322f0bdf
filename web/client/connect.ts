import type { Clock } from '../../machines/clock';
import { PROTOCOL_VERSION } from '../../machines/protocol/messages';
import type { Client } from './api';
import { LinkedClient } from './linkedClient';
import { socketLink } from './socketLink';

export interface ConnectOptions {
  readonly token?: string | undefined;
  readonly clock?: Clock | undefined;
}

const monotonicClock: Clock = {
  now: () => performance.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

const randomPrefix = (): string => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(9))));

/** Resolves once the first snapshots are in. From then on the client reconnects by itself. */
export async function connect(
  url: string,
  { token, clock = monotonicClock }: ConnectOptions = {},
): Promise<Client> {
  const openLink = socketLink(url, { token, protocol: PROTOCOL_VERSION });
  const client = new LinkedClient({ openLink, clock, requestPrefix: randomPrefix() });
  await client.ready;
  return client;
}
