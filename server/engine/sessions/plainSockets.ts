import { InputError } from '../../../machines/errors';
import {
  ANSWER,
  CLOSED,
  HELLO,
  isPlainSocket,
  readFrame,
  REFUSED,
  sendFrame,
  watchSocket,
  type Frame,
  type PlainSocket,
} from '../../../machines/protocol/plainSocket';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import { systemClock } from '../systemClock';
import { maxFrameBytes } from './link';
import { admit, serve, type Admitted, type Served, type ServedConnection } from './gateway';
import type { Credentials, SignIn } from './signIn';

/** As long as Socket.IO gives. It is real time, because it waits on the network. */
export const SIGN_IN_TIMEOUT_MS = 45_000;
/** Messages that may follow `hello` without waiting for the welcome. */
const MAX_EARLY_FRAMES = 16;
const CONGESTED_BYTES = 16 * 1024;
const STOPPED = refuse('unavailable', 'The server has stopped.');

/** The HTTP request that opened a socket. Node's own fits. */
export interface SocketRequest {
  readonly headers?: Credentials['headers'];
  readonly socket?: { readonly remoteAddress?: string | undefined };
}

/** One plain socket, from its `hello` to its end. */
class PlainConnection {
  private stage: 'greeting' | 'signingIn' | 'served' | 'ended' = 'greeting';
  private connection: ServedConnection | undefined;
  private readonly early: Frame[] = [];
  private readonly cancelTimeout = systemClock.after(SIGN_IN_TIMEOUT_MS, () =>
    this.end('sign-in timed out', refuse('unavailable', 'The connection did not sign in in time.')),
  );
  private onFault = (fault: string): void => {
    const refusal = refuse('invalid', fault);
    this.served.activity.emit('signInRefused', refusal, this.request.socket?.remoteAddress);
    this.end(fault, refusal);
  };

  constructor(
    private readonly served: Served,
    private readonly signIn: SignIn,
    private readonly socket: PlainSocket,
    private readonly request: SocketRequest,
    private readonly onEnd: () => void,
  ) {}

  receive(data: unknown): void {
    if (this.stage === 'ended') return;
    const maxBytes = maxFrameBytes(this.served.service.limits);
    const frame =
      typeof data === 'string' && data.length > maxBytes
        ? `The frame is over the limit of ${maxBytes} bytes.`
        : readFrame(data);
    if (typeof frame === 'string') this.onFault(frame);
    else if (this.stage === 'served') this.deliver(frame);
    else if (this.stage === 'greeting') this.greet(frame);
    else if (this.early.push(frame) > MAX_EARLY_FRAMES)
      this.onFault(`At most ${MAX_EARLY_FRAMES} messages may come before the welcome.`);
  }

  end(cause: string, refusal?: Refusal): void {
    if (this.stage === 'ended') return;
    if (refusal) this.send(REFUSED, refusal);
    this.stage = 'ended';
    this.cancelTimeout();
    this.onEnd();
    // The socket may have failed in the middle of a broadcast, which must finish first.
    queueMicrotask(() => this.connection?.end(cause));
    try {
      this.socket.close();
    } catch (error) {
      this.served.onError(error);
    }
  }

  private greet([name, handshake]: Frame): void {
    if (name !== HELLO) {
      this.onFault(`The first frame must be ["${HELLO}", { token }].`);
      return;
    }
    this.stage = 'signingIn';
    const { headers = {}, socket } = this.request;
    admit(this.served, this.signIn, { handshake: handshake ?? {}, headers, address: socket?.remoteAddress })
      .then((result) => {
        if (!result.ok) this.end(result.message, result);
        else if (this.stage === 'signingIn') this.start(result);
      })
      .catch((error: unknown) => {
        this.served.onError(error);
        this.end('the server failed', refuse('unavailable'));
      });
  }

  private start(admitted: Admitted): void {
    const { socket } = this;
    this.stage = 'served';
    this.cancelTimeout();
    const connection = serve(this.served, admitted, {
      send: (name, payload) => this.send(name, payload),
      get congested() {
        return (socket.bufferedAmount ?? 0) > CONGESTED_BYTES;
      },
      backlog: {
        get unreadBytes() {
          return socket.readyState === CLOSED ? 0 : (socket.bufferedAmount ?? 0);
        },
      },
      drop: () => this.end('answers left unread'),
      close: (fault) => this.end('protocol violation', refuse('invalid', fault)),
      // Only the host knows where its sockets lead, so a client can be told to connect again, but not where.
      redirection: { dialled: undefined, sendAway: () => this.end('sent away') },
    });
    this.connection = connection;
    this.onFault = (fault) => connection.expel(fault);
    for (const frame of this.early.splice(0)) this.deliver(frame);
  }

  private deliver([name, payload, number]: Frame): void {
    if (this.stage !== 'served') return;
    this.connection?.receive(name, payload, (answer) => {
      if (number !== undefined) this.send(ANSWER, answer, number);
    });
  }

  private send(...frame: Frame): void {
    if (this.stage === 'ended') return;
    try {
      sendFrame(this.socket, ...frame);
    } catch (error) {
      this.served.onError(error);
      this.end('the socket failed');
    }
  }
}

/** The plain sockets that an engine serves. */
export class PlainSockets {
  private readonly open = new Set<PlainConnection>();
  private isClosed = false;

  constructor(private readonly served: Served) {}

  accept(signIn: SignIn, socket: PlainSocket, request: SocketRequest = {}): void {
    if (!isPlainSocket(socket))
      throw new InputError('accept needs something like a WebSocket, with send, close and addEventListener.');
    const connection = new PlainConnection(this.served, signIn, socket, request, () =>
      this.open.delete(connection),
    );
    this.open.add(connection);
    watchSocket(socket, {
      opened: () => undefined,
      message: (data) => connection.receive(data),
      ended: (cause) => connection.end(cause),
    });
    if (this.isClosed) this.close();
  }

  close(): void {
    this.isClosed = true;
    for (const connection of this.open) connection.end('server shutting down', STOPPED);
  }
}
