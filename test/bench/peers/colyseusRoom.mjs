import { createServer } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

/** Socket.IO's default. Colyseus's own is 3 s, which would cost it more. */
const PING_MS = 25_000;

/** Serves one room on loopback, and gives its URL. */
export async function serveRoom(name, Room) {
  const http = createServer();
  const transport = new WebSocketTransport({ server: http, pingInterval: PING_MS });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define(name, Room);
  await server.listen(0, '127.0.0.1');
  await matchMaker.createRoom(name, {});
  return `http://127.0.0.1:${http.address().port}`;
}
