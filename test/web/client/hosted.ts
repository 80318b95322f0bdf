import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { Server } from 'socket.io';
import { onTestFinished } from 'vitest';
import { startServer } from '../../support/server';

/** Hoistway on a host's own Socket.IO server, whose TCP connections the test can break. */
export async function startHosted(options = {}, ioOptions = {}) {
  const http = createHttpServer();
  const io = new Server(http, ioOptions);
  const wires = new Set();
  let isDown = false;
  http.on('connection', (wire) => {
    if (isDown) wire.destroy();
    else wires.add(wire.on('close', () => wires.delete(wire)));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => io.close());

  const startAgain = (more = {}) => startServer({ io, port: undefined, ...options, ...more });

  /** Destroys the transport with no goodbye, and keeps it down until `mend`. */
  function drop() {
    isDown = true;
    for (const wire of wires) wire.destroy();
  }
  const mend = () => void (isDown = false);
  return { ...(await startAgain()), io, startAgain, drop, mend };
}

export const reaches = (client, state) =>
  new Promise((resolve) => {
    if (client.connection === state) resolve();
    client.on('connection', (next) => next === state && resolve());
  });

/** Every lift event from now on, as `name id`. */
export function liftEvents(client) {
  const events = [];
  for (const name of ['streamedIn', 'updated', 'streamedOut'])
    client.on(name, ({ id }) => events.push(`${name} ${id}`));
  return events;
}
