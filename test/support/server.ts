import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { createServer } from '../../server';
import { VirtualClock } from './virtualClock';
import { connect } from '../../web/client';

export const TOWER = {
  name: 'Tower',
  lifts: [{ id: 'A', floors: { count: 10, spacing: 3.5 } }],
  compartments: [{ id: 'van', position: [20, 0, 0] }],
};

export const TOKEN = 'operator-token';

export const apiAt =
  (url) =>
  async (path, { token = TOKEN, body, ...init } = {}) => {
    const response = await fetch(url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      ...init,
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...init.headers },
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };

/** A real server on real sockets, with a virtual clock that its clients share. */
export async function startServer(options = {}) {
  const clock = options.clock ?? new VirtualClock(1_000_000);
  const server = await createServer({ building: TOWER, port: 0, token: TOKEN, ...options, clock });
  onTestFinished(() => server.close());

  async function join(token, clientOptions = {}) {
    const client = await connect(server.url, { token, clock, ...clientOptions });
    onTestFinished(() => client.close());
    return client;
  }

  /** A plain Socket.IO client, and everything that it has heard. */
  async function plainSocket(auth = { token: TOKEN }, socketOptions = {}) {
    const socket = io(server.url, {
      auth,
      forceNew: true,
      reconnection: false,
      transports: ['websocket'],
      ...socketOptions,
    });
    onTestFinished(() => void socket.close());
    const heard = [];
    socket.onAny((name, payload) => heard.push({ name, payload }));
    await new Promise((resolve, reject) => socket.once('sync', resolve).once('connect_error', reject));
    return { socket, heard };
  }

  return { server, clock, join, plainSocket, api: apiAt(server.url) };
}
