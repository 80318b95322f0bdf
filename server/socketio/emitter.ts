import type { Socket } from 'socket.io';
import { SOCKET_IO_EVENT } from './directFrames';

/**
 * With a host's connection recovery on, `socket.emit` goes through the adapter, which keeps each message for minutes.
 * One that keeps them in a database also sends them late, behind answers and direct frames. We never resume a
 * connection, so there we write to Engine.IO as `emit` otherwise does.
 */
export function emitterOf(socket: Socket): (name: string, payload: unknown) => void {
  const { name: nsp, server } = socket.nsp;
  if (!server._opts.connectionStateRecovery) return (name, payload) => void socket.emit(name, payload);
  const encoder: { encode(packet: object): unknown[] } = server.encoder;
  return (name, payload) => {
    if (!socket.connected) return;
    for (const part of encoder.encode({ type: SOCKET_IO_EVENT, nsp, data: [name, payload] }))
      socket.conn.write(part);
  };
}
