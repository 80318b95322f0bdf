import {
  PACKING_VERSION,
  PROTOCOL_VERSION,
  type ClockKind,
  type Handshake,
} from '../../../machines/protocol/messages';
import { handshakeSchema } from '../../../machines/protocol/messageSchemas';
import { refuse, type Result } from '../../../machines/protocol/result';
import type { Identity } from '../../../machines/protocol/identity';
import { redact, type Activity } from '../logs';
import { parse } from '../parse';
import type { Service, Visitor } from '../service';
import type { ServerLink } from './link';
import { readerKey, type Backlog, type Readers } from './readers';
import type { Credentials, SignIn } from './signIn';
import { UnreadAnswers } from './unreadAnswers';

// How a connection is let in and served, whatever carries it.

/** A running service, and where its listeners report. */
export interface Served {
  readonly service: Service;
  readonly clockKind: ClockKind;
  readonly readers: Readers;
  readonly activity: Activity;
  readonly onError: (error: unknown) => void;
}

/** A connection that asks to be let in. */
export interface Caller {
  readonly handshake: unknown;
  readonly headers: Credentials['headers'];
  readonly address: string | undefined;
}

export interface Admitted {
  readonly identity: Identity;
  readonly handshake: Handshake;
  readonly address: string | undefined;
}

/** What carries one connection's messages. */
export interface Transport extends Omit<ServerLink, 'packed' | 'timelines' | 'allowsRead'> {
  readonly backlog: Backlog;
  /** Ends the connection without waiting for what is unsent. */
  drop(): void;
  readonly redirection?: Visitor['redirection'];
}

/** The transport calls these as the client's messages come in, and when the connection has ended. */
export interface ServedConnection {
  receive(name: string, payload: unknown, answer: (answer: unknown) => void): void;
  /** Ends the connection over a malformed frame. */
  expel(fault: string): void;
  end(cause: string): void;
}

async function checkCaller(
  { service, readers }: Served,
  signIn: SignIn,
  caller: Caller,
): Promise<Result<Admitted>> {
  const parsed = parse(handshakeSchema, caller.handshake);
  if (!parsed.ok) return parsed;
  const handshake = parsed.value;
  const { token, protocol = PROTOCOL_VERSION } = handshake;
  if (protocol !== PROTOCOL_VERSION)
    return refuse('invalid', `This server speaks protocol ${PROTOCOL_VERSION}, not ${protocol}.`);
  const signedIn = await signIn({ token, headers: caller.headers });
  if (!signedIn.ok) return signedIn;
  if (readers.isBehind(readerKey(signedIn.identity, caller.address)))
    return refuse('unavailable', 'Your other connections have too much still to read.');
  return service.checkOpen() ?? { ...signedIn, handshake, address: caller.address };
}

export async function admit(served: Served, signIn: SignIn, caller: Caller): Promise<Result<Admitted>> {
  const result = await checkCaller(served, signIn, caller);
  if (!result.ok) served.activity.emit('signInRefused', result, caller.address);
  return result;
}

export function serve(
  { service, clockKind, readers, activity, onError }: Served,
  { identity, handshake, address }: Admitted,
  transport: Transport,
): ServedConnection {
  const reader = readerKey(identity, address);
  const answers = new UnreadAnswers(transport.backlog, () => readers.isBehind(reader));
  let isDropped = false;
  function answerOrDrop(write: () => void): void {
    if (isDropped) return;
    isDropped = !answers.send(write);
    readers.note(reader, transport.backlog);
    if (!isDropped) return;
    activity.emit('violated', identity, 'The client does not read its answers.');
    // An answer may be one of a batch, which must finish first.
    queueMicrotask(() => transport.drop());
  }
  const link: ServerLink = {
    packed: handshake.packing === PACKING_VERSION,
    timelines: handshake.timelines === clockKind,
    send(name, payload) {
      transport.send(name, payload);
      readers.note(reader, transport.backlog);
    },
    allowsRead: () => readers.allows(reader),
    get congested() {
      return transport.congested;
    },
    close(fault) {
      activity.emit('violated', identity, redact(fault, handshake.token));
      transport.close(fault);
    },
  };
  activity.emit('connected', identity, address);
  const { subscription } = handshake;
  const session = service.connect(link, { identity, subscription, redirection: transport.redirection });
  return {
    receive(name, payload, write) {
      if (isDropped) return;
      const answer = (value: unknown): void => answerOrDrop(() => write(value));
      // A socket library catches nothing that a listener throws, so it would end the host's process.
      try {
        session.receive(name, payload, answer);
      } catch (error) {
        onError(error);
        answer(refuse('unavailable', 'The server failed to handle the message.'));
      }
    },
    expel: (fault) => link.close(fault),
    end(cause) {
      session.end();
      activity.emit('disconnected', identity, cause);
    },
  };
}
