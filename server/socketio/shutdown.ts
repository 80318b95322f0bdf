import type { Server as HttpServer } from 'node:http';
import type { Socket as TcpSocket } from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Socket, Server as SocketServer } from 'socket.io';

/** How long clients get to read their last answers. It is real time, because it waits on the network. */
const GRACE_MS = 2000;
const CHECK_MS = 5;

/**
 * Returns the function that closes both servers without losing an answer. By itself `io.close()` discards
 * what is not yet written, and then waits 30 s for a client that never replies; `closeAllConnections()`
 * cuts responses short, and misses WebSockets.
 */
export function gracefulClose(http: HttpServer, io: SocketServer): () => Promise<void> {
  const connections = new Set<TcpSocket>();
  http.on('connection', (connection) => {
    connections.add(connection.once('close', () => connections.delete(connection)));
  });

  const unwritten = new Set<object>();
  io.engine.on('connection', (client: Socket['conn']) => {
    client.on('packetCreate', () => unwritten.add(client));
    for (const event of ['drain', 'close']) client.on(event, () => unwritten.delete(client));
  });

  return async () => {
    const deadline = performance.now() + GRACE_MS;
    const isInTime = (): boolean => performance.now() < deadline;
    // Socket.IO hands over a message a tick after reading it.
    await nextTurn();
    // The port stays open meanwhile, since a polling client has to come back for its answers.
    while (unwritten.size > 0 && isInTime()) await sleep(CHECK_MS);
    const closed = io.close();
    do {
      await sleep(CHECK_MS);
      http.closeIdleConnections();
      // Browsers open spare connections that never send a request, and Node does not count those as idle.
      for (const connection of connections) if (connection.bytesRead === 0) connection.destroy();
    } while (connections.size > 0 && isInTime());
    for (const connection of connections) connection.destroy();
    await closed;
  };
}
