import type { Namespace, Socket } from 'socket.io';
import { handshakeSchema } from '../../machines/protocol/clientSchemas';
import type { Identity } from '../../machines/protocol/identity';
import { PROTOCOL_VERSION } from '../../machines/protocol/messages';
import { refuse, type Result } from '../../machines/protocol/result';
import type { Authority } from '../authority';
import { parse } from '../parse';
import type { ServerLink } from './link';
import { Replication } from './replication';
import { Session } from './session';
import type { SignIn } from './signIn';

async function shakeHands(socket: Socket, signIn: SignIn): Promise<Result<{ identity: Identity }>> {
  const handshake = parse(handshakeSchema, socket.handshake.auth);
  if (!handshake.ok) return handshake;
  const { token, protocol = PROTOCOL_VERSION } = handshake.value;
  if (protocol !== PROTOCOL_VERSION) {
    return refuse('invalid', `This server speaks protocol ${PROTOCOL_VERSION}, not ${protocol}.`);
  }
  return signIn({ token, headers: socket.handshake.headers });
}

const MAX_UNSENT_MESSAGES = 4;

function linkTo(socket: Socket): ServerLink {
  let unsent = 0;
  // Engine.IO drains its buffer only when the transport has taken all that came before.
  const drained = (): void => void (unsent = 0);
  socket.conn.on('drain', drained);
  socket.on('disconnect', () => socket.conn.off('drain', drained));
  return {
    send(name, payload) {
      unsent++;
      socket.emit(name, payload);
    },
    get congested() {
      return unsent >= MAX_UNSENT_MESSAGES;
    },
    close: () => void socket.disconnect(),
  };
}

/** Turns each socket of a namespace into a session. */
export function openGateway(namespace: Namespace, authority: Authority, signIn: SignIn): void {
  const replication = new Replication(authority);
  const identities = new WeakMap<Socket, Identity>();

  namespace.use((socket, next) => {
    void shakeHands(socket, signIn).then((result) => {
      if (result.ok) identities.set(socket, result.identity);
      next(result.ok ? undefined : Object.assign(new Error(result.message), { data: result }));
    });
  });

  namespace.on('connection', (socket) => {
    const identity = identities.get(socket);
    if (!identity) return;
    const session = new Session(linkTo(socket), identity, authority, replication);
    socket.onAny((name: unknown, ...rest: unknown[]) => {
      const acknowledge =
        typeof rest.at(-1) === 'function' ? (rest.pop() as (answer: unknown) => void) : null;
      if (socket.connected) session.receive(String(name), rest[0], (answer) => acknowledge?.(answer));
    });
    // Socket.IO also emits a client's event named "error", and with no listener that would throw.
    socket.on('error', () => socket.disconnect());
    socket.on('disconnect', () => session.end());
  });
}
