import type { Namespace, Socket } from 'socket.io';
import { InputError } from '../../machines/errors';
import {
  handshakeSchema,
  PROTOCOL_VERSION,
  type Handshake,
  type Redirect,
} from '../../machines/protocol/messages';
import { refuse, type Result } from '../../machines/protocol/result';
import { redact, type Activity } from '../engine/logs';
import { parse } from '../engine/parse';
import type { Service, Visitor } from '../engine/service';
import type { SignIn } from '../engine/sessions/signIn';
import { emitterOf } from './emitter';
import { linkTo } from './socketLink';

export interface Served {
  readonly service: Service;
  readonly activity: Activity;
  readonly onError: (error: unknown) => void;
}

async function shakeHands(socket: Socket, service: Service, signIn: SignIn): Promise<Result<Visitor>> {
  const handshake = parse(handshakeSchema, socket.handshake.auth);
  if (!handshake.ok) return handshake;
  const { token, subscription, dialled, protocol = PROTOCOL_VERSION } = handshake.value;
  if (protocol !== PROTOCOL_VERSION) {
    return refuse('invalid', `This server speaks protocol ${PROTOCOL_VERSION}, not ${protocol}.`);
  }
  const signedIn = await signIn({ token, headers: socket.handshake.headers });
  if (!signedIn.ok) return signedIn;
  function sendAway(url?: string): void {
    if (url !== undefined) emitterOf(socket)('redirect', { url } satisfies Redirect);
    socket.disconnect();
  }
  const redirection = dialled === undefined ? undefined : { dialled, sendAway };
  return service.checkOpen() ?? { ...signedIn, subscription, redirection };
}

function serveSocket(socket: Socket, { service, activity, onError }: Served, visitor: Visitor): void {
  const { identity } = visitor;
  const { token } = socket.handshake.auth as Handshake;
  const link = linkTo(socket, (fault) => activity.emit('violated', identity, redact(fault, token)));
  activity.emit('connected', identity, socket.handshake.address);
  const session = service.connect(link, visitor);
  socket.onAny((name: unknown, ...rest: unknown[]) => {
    const acknowledge = typeof rest.at(-1) === 'function' ? (rest.pop() as (answer: unknown) => void) : null;
    // Socket.IO catches nothing that a listener throws, so it would end the host's process.
    try {
      if (socket.connected) session.receive(String(name), rest[0], (answer) => acknowledge?.(answer));
    } catch (error) {
      onError(error);
      acknowledge?.(refuse('unavailable', 'The server failed to handle the message.'));
    }
  });
  // Socket.IO also emits a client's event named "error", and with no listener that would throw.
  socket.on('error', () => socket.disconnect());
  socket.on('disconnect', (cause) => {
    session.end();
    activity.emit('disconnected', identity, cause);
  });
}

/** Socket.IO cannot take a middleware off again, so each namespace gets ours once, and it asks who serves it now. */
const gateways = new WeakMap<Namespace, { readonly served: Served; readonly signIn: SignIn } | null>();

function guard(namespace: Namespace): void {
  const admitted = new WeakMap<Socket, Visitor>();
  namespace.use((socket, next) => {
    const { signIn, served } = gateways.get(namespace) ?? {};
    const shaken = served && signIn ? shakeHands(socket, served.service, signIn) : refuse('unavailable');
    void Promise.resolve(shaken).then((result) => {
      if (result.ok) admitted.set(socket, result);
      else served?.activity.emit('signInRefused', result, socket.handshake.address);
      next(result.ok ? undefined : Object.assign(new Error(result.message), { data: result }));
    });
  });
  namespace.on('connection', (socket) => {
    const [served, visitor] = [gateways.get(namespace)?.served, admitted.get(socket)];
    // A host's connection recovery skips middleware. Signing in again is the only way back.
    if (served && visitor) serveSocket(socket, served, visitor);
    else socket.disconnect();
  });
}

/** Turns each socket of a namespace into a session. Returns the function that ends them all. */
export function openGateway(namespace: Namespace, served: Served, signIn: SignIn): () => void {
  if (gateways.get(namespace))
    throw new InputError(`Hoistway already serves ${namespace.name}. Give another namespace.`);
  if (!gateways.has(namespace)) guard(namespace);
  gateways.set(namespace, { served, signIn });
  return () => {
    gateways.set(namespace, null);
    namespace.local.disconnectSockets();
  };
}
