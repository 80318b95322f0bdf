import type { Server as SocketServer } from 'socket.io';
import { InputError } from '../../machines/errors';

/** Throws for a Socket.IO that cannot work, and warns of one that may not. A server does not tell its version. */
export function hostVersionWarnings(io: SocketServer): string[] {
  const needed = 'Hoistway needs Socket.IO 4.6 or later';
  if (!(io.of('/').sockets instanceof Map))
    throw new InputError(`${needed}, and io is of version 2 or older. Upgrade socket.io.`);
  // This method came with 4.6.
  return 'serverSideEmitWithAck' in io
    ? []
    : [`${needed}, and io is older, so it may fail. Upgrade socket.io.`];
}
