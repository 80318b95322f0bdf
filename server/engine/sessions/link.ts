import type { ServerMessages } from '../../../machines/protocol/messages';
import type { Limits } from '../world/limits';

/** The most that a transport reads, with room for its envelope. Each session holds its sender to the exact limit. */
export const maxFrameBytes = (limits: Limits): number =>
  Math.max(limits.maxMessageBytes, limits.maxOperatorMessageBytes) + 1024;

/** The server's end of one connection, so that sessions need not know Socket.IO. */
export interface ServerLink {
  send<Name extends keyof ServerMessages>(name: Name, payload: ServerMessages[Name]): void;
  /** The client asked for its syncs in the packed form. */
  readonly packed?: boolean;
  /** Its packed syncs carry the lifts' timelines. */
  readonly timelines?: boolean;
  /** Earlier messages have not left yet. */
  readonly congested: boolean;
  /** Counts a read against all that this identity asks for, and says whether it is allowed. */
  allowsRead?(): boolean;
  /** Ends the connection over a malformed message. */
  close(fault: string): void;
}
