import type { ServerMessages } from '../../machines/protocol/messages';

/** The server's end of one connection, so that sessions need not know Socket.IO. */
export interface ServerLink {
  send<Name extends keyof ServerMessages>(name: Name, payload: ServerMessages[Name]): void;
  /** Earlier messages have not left yet. */
  readonly congested: boolean;
  /** Ends the connection over a malformed message. */
  close(fault: string): void;
}
