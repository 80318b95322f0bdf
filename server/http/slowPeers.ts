import type { RequestListener, Server } from 'node:http';
import type { Socket } from 'node:net';

const MAX_PIPELINED = 256;
/** In real time, because it waits on the network. */
const CHECK_MS = 250;
const MAX_STALL_MS = 60_000;
const MAX_UNSENT_BYTES = 128 * 1024 * 1024;
/** Libraries answer some input by themselves, as `ws` does a ping. */
const MAX_READ_WHILE_STALLED = 4 * 1024 * 1024;

/** Node starts all of a connection's pipelined requests at once. This starts each when the answer before it has left. */
export function oneAtATime(listener: RequestListener): RequestListener {
  const lines = new WeakMap<Socket, (() => void)[]>();
  return (request, response) => {
    const { socket } = request;
    const line = lines.get(socket) ?? [];
    lines.set(socket, line);
    function start(): void {
      response.once('close', () => {
        line.shift();
        if (!socket.destroyed) line[0]?.();
      });
      listener(request, response);
    }
    if (line.length >= MAX_PIPELINED) socket.destroy();
    else if (line.push(start) === 1) start();
  };
}

interface Stall {
  readonly sent: number;
  readonly read: number;
  forMs: number;
}

/** Ends connections that take nothing of what waits for them: after a minute, or sooner when memory is short. */
export function dropStalledPeers(server: Server): void {
  const peers = new Map<Socket, Stall | null>();
  server.on('connection', (socket) => {
    peers.set(socket, null);
    socket.once('close', () => peers.delete(socket));
  });

  function check(): void {
    const stalled: [Socket, Stall][] = [];
    let unsent = 0;
    for (const [socket, stall] of peers) {
      const waiting = socket.writableLength;
      const sent = waiting && socket.bytesWritten - waiting;
      unsent += waiting;
      if (waiting === 0) peers.set(socket, null);
      else if (stall?.sent === sent) stalled.push([socket, stall]);
      else peers.set(socket, { sent, read: socket.bytesRead, forMs: 0 });
    }
    for (const [socket, stall] of stalled.sort(([, a], [, b]) => b.forMs - a.forMs)) {
      stall.forMs += CHECK_MS;
      // A lone answer may be larger than the whole allowance.
      const crowdsOthers = unsent - socket.writableLength > MAX_UNSENT_BYTES;
      const keepsAsking = socket.bytesRead - stall.read > MAX_READ_WHILE_STALLED;
      if (stall.forMs < MAX_STALL_MS && !crowdsOthers && !keepsAsking) continue;
      unsent -= socket.writableLength;
      socket.destroy();
    }
  }
  server.once('listening', () => {
    const timer = setInterval(check, CHECK_MS).unref();
    server.once('close', () => clearInterval(timer));
  });
}
