import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { Server } from 'socket.io';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { createServer } from '../../server';
import { createEngine } from '../../server/engine';

// Each link starts a host, and gives: `target`, for `connect`; `cut`, which ends its connections with no goodbye;
// and `raw`, a connection whose messages the test writes by hand.

async function listening(http) {
  const wires = new Set();
  http.on('connection', (wire) => wires.add(wire));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const cut = () => wires.forEach((wire) => wire.destroy());
  onTestFinished(() => (cut(), void http.close()));
  return { port: http.address().port, cut };
}

/** Keeps all that a plain socket hears. It sends nothing by itself. */
export async function watchFrames(socket) {
  const frames = [];
  const answers = new Map();
  const ended = new Promise((resolve) => socket.addEventListener('close', resolve));
  socket.addEventListener('message', ({ data }) => {
    const [name, payload, number] = JSON.parse(data);
    if (name === 'answer') answers.get(number)(payload);
    else frames.push({ name, payload });
  });
  if (socket.readyState === 0) await once(socket, 'open');
  onTestFinished(() => socket.close());
  const send = (...frame) => socket.send(JSON.stringify(frame));
  const ask = (name, payload) =>
    new Promise((resolve) => send(name, payload, answers.set(answers.size, resolve).size - 1));
  return { socket, heard: frames, ended, send, ask };
}

const rawOver = (open) => async (handshake) => {
  const line = await watchFrames(open());
  line.send('hello', handshake);
  return line;
};

export const LINKS = {
  async 'Socket.IO'(options) {
    const http = createHttpServer();
    const sockets = new Server(http);
    const { cut } = await listening(http);
    const host = await createServer({ ...options, io: sockets });
    async function raw(auth) {
      const socket = io(host.url, { auth, forceNew: true, reconnection: false, transports: ['websocket'] });
      onTestFinished(() => void socket.close());
      const heard = [];
      socket.onAny((name, payload) => heard.push({ name, payload }));
      socket.on('connect_error', ({ data }) => heard.push({ name: 'refused', payload: data }));
      const ended = new Promise((resolve) => socket.on('disconnect', resolve).on('connect_error', resolve));
      return { heard, ended, ask: (name, payload) => socket.emitWithAck(name, payload) };
    }
    return { host, target: host.url, cut, raw };
  },

  async WebSocket(options, start = createEngine) {
    const http = createHttpServer();
    const [host, { port, cut }] = [await start(options), await listening(http)];
    const sockets = new WebSocketServer({ server: http });
    sockets.on('connection', (socket, request) => host.accept(socket, request));
    const target = (headers) => new WebSocket(`ws://127.0.0.1:${port}`, { headers });
    return { host, target: () => target(), open: target, sockets, cut, raw: rawOver(target) };
  },

  async 'in-process'(options) {
    const host = await createEngine(options);
    const opened = [];
    const target = () => opened[opened.push(host.open()) - 1];
    return { host, target, cut: () => opened.forEach((socket) => socket.close()), raw: rawOver(target) };
  },
};
