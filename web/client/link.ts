import type { ClientMessages, Handshake } from '../../machines/protocol/messages';
import type { Reason, Refusal } from '../../machines/protocol/result';

/** The client's end of a connection that comes back by itself, so that the client need not know Socket.IO. */
export interface ClientLink {
  /** What is sent while the link is down is dropped, never queued. */
  send<Name extends keyof ClientMessages>(
    name: Name,
    payload: ClientMessages[Name]['payload'],
    onAnswer?: (answer: unknown) => void,
  ): void;
  close(): void;
}

interface LinkListener {
  /** Asked for each handshake. */
  wishes(): Pick<Handshake, 'subscription' | 'timelines'>;
  message(name: string, payload: unknown): void;
  /** The link is down. Unless `final`, it tries again by itself. */
  lost(cause: Refusal, final: boolean): void;
}

export type OpenLink = (listener: LinkListener) => ClientLink;

/** Why `connect` failed. */
export class ConnectError extends Error {
  override readonly name = 'ConnectError';
  readonly reason: Reason;

  constructor({ reason, message }: Refusal) {
    super(`${message} (${reason})`);
    this.reason = reason;
  }
}
