import type { Server as HttpServer } from 'node:http';
import { Server as TlsServer } from 'node:tls';
import type { Namespace, Socket, Server as SocketServer } from 'socket.io';
import { Adapter } from 'socket.io-adapter';
import { InputError } from '../../machines/errors';
import { pathQuery, type Redirect } from '../../machines/protocol/messages';
import { refuse } from '../../machines/protocol/result';
import { admit, serve, type Admitted, type Served } from '../engine/sessions/gateway';
import type { SignIn } from '../engine/sessions/signIn';
import { localUrl } from '../http/listen';
import { backlogOf } from './backlog';

const MAX_UNSENT_MESSAGES = 4;

function serveSocket(socket: Socket, served: Served, admitted: Admitted): void {
  let unsent = 0;
  // Engine.IO drains its buffer only when the transport has taken all that came before.
  const drained = (): void => void (unsent = 0);
  socket.conn.on('drain', drained);
  function sendAway(url?: string): void {
    if (url !== undefined) socket.emit('redirect', { url } satisfies Redirect);
    socket.disconnect();
  }
  const { dialled } = admitted.handshake;
  const connection = serve(served, admitted, {
    send(name, payload) {
      unsent++;
      socket.emit<string>(name, payload);
    },
    get congested() {
      return unsent >= MAX_UNSENT_MESSAGES;
    },
    backlog: backlogOf(socket),
    drop: () => socket.conn.close(true),
    close: () => void socket.disconnect(),
    redirection: dialled === undefined ? undefined : { dialled, sendAway },
  });
  socket.onAny((name: unknown, ...rest: unknown[]) => {
    const acknowledge = typeof rest.at(-1) === 'function' ? (rest.pop() as (answer: unknown) => void) : null;
    if (socket.connected) connection.receive(String(name), rest[0], (answer) => acknowledge?.(answer));
  });
  // Socket.IO also emits a client's event named "error".
  socket.on('error', () => socket.disconnect());
  socket.on('disconnect', (cause) => {
    socket.conn.off('drain', drained);
    connection.end(cause);
  });
}

interface Slot {
  /** Who serves the namespace now. */
  gateway: { readonly served: Served; readonly signIn: SignIn } | null;
  readonly sockets: Set<Socket>;
}

/** Socket.IO cannot take a middleware off again, so each namespace gets ours once, and it asks its slot. */
const slots = new WeakMap<SocketServer, Map<string, Slot>>();

function guard(namespace: Namespace, slot: Slot): void {
  // With a host's connection recovery on, every message goes through the adapter. The host's own would keep each
  // for minutes, and one that uses a database would also send them late, behind the answers. We never resume a
  // connection and never broadcast, so our namespace has the plain one.
  void namespace.adapter.close();
  const adapter = (namespace.adapter = new Adapter(namespace));
  const admitted = new WeakMap<Socket, Admitted>();
  namespace.use((socket, next) => {
    // The host may have given all its namespaces a new one since.
    namespace.adapter = adapter;
    const { auth: handshake, headers, address } = socket.handshake;
    const { gateway } = slot;
    const asked = gateway
      ? admit(gateway.served, gateway.signIn, { handshake, headers, address })
      : refuse('unavailable');
    void Promise.resolve(asked).then((result) => {
      if (result.ok) admitted.set(socket, result);
      next(result.ok ? undefined : Object.assign(new Error(result.message), { data: result }));
    });
  });
  namespace.on('connection', (socket) => {
    const [served, caller] = [slot.gateway?.served, admitted.get(socket)];
    slot.sockets.add(socket.once('disconnect', () => slot.sockets.delete(socket)));
    if (served && caller) serveSocket(socket, served, caller);
    else socket.disconnect();
  });
}

/**
 * If the name fits a pattern of the host's dynamic namespaces, Socket.IO makes ours with the handlers of those,
 * and may delete it when it empties. So each one that is made under the name is taken over.
 */
function claim(io: SocketServer, name: string): Slot {
  const slot: Slot = { gateway: null, sockets: new Set() };
  const guarded = new WeakSet<Namespace>();
  io.sockets.prependListener('new_namespace', (made: Namespace) => {
    if (made.name !== name) return;
    guarded.add(made.removeAllListeners('connect').removeAllListeners('connection'));
    guard(made, slot);
  });
  const namespace = io.of(name);
  if (!guarded.has(namespace)) guard(namespace, slot);
  slots.set(io, (slots.get(io) ?? new Map<string, Slot>()).set(name, slot));
  return slot;
}

/** Turns each socket of a namespace into a session. Returns the function that ends them all. */
export function openGateway(io: SocketServer, name: string, served: Served, signIn: SignIn): () => void {
  const slot = slots.get(io)?.get(name) ?? claim(io, name);
  if (slot.gateway) throw new InputError(`Hoistway already serves ${name}. Give another namespace.`);
  slot.gateway = { served, signIn };
  return () => {
    slot.gateway = null;
    for (const socket of slot.sockets) socket.disconnect();
  };
}

/** One namespace of the host's Socket.IO server. Its other namespaces and its settings are left alone. */
export function joinHost(
  io: SocketServer,
  name: string,
  served: Served,
  signIn: SignIn,
): { readonly url: string; close(): void } {
  const namespace = name.startsWith('/') ? name : `/${name}`;
  return {
    // Until the host listens, the namespace alone is right for its own pages.
    get url() {
      const address = (io.httpServer as HttpServer | undefined)?.address();
      const scheme = io.httpServer instanceof TlsServer ? 'https' : 'http';
      const origin = address && typeof address === 'object' ? localUrl(address, scheme) : '';
      return origin + namespace + pathQuery(io.path());
    },
    close: openGateway(io, namespace, served, signIn),
  };
}
