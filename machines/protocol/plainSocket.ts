/** Anything shaped like a WebSocket: a browser's, one of `ws`, or a channel within a game's own connection. */
export interface PlainSocket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message' | 'close', listener: (event: object) => void): void;
  readonly readyState?: number;
  /** Bytes that have been sent and have not left yet. */
  readonly bufferedAmount?: number;
}

/** One text frame holds one of these as JSON. A message with a number gets an `answer` frame with that number. */
export type Frame = readonly [name: string, payload?: unknown, number?: number | undefined];

/** The frames that a plain socket needs in place of Socket.IO's handshake and acknowledgements. */
export const [HELLO, ANSWER, REFUSED] = ['hello', 'answer', 'refused'] as const;

/** Values of `readyState`. */
const CONNECTING = 0;
export const [OPEN, CLOSED] = [1, 3];

/** The frame, or a sentence that says why the data is not one. */
export function readFrame(data: unknown): Frame | string {
  if (typeof data !== 'string') return 'A frame must be text, not binary.';
  let frame: unknown;
  try {
    frame = JSON.parse(data);
  } catch {
    return 'The frame is not JSON.';
  }
  const isFrame =
    Array.isArray(frame) &&
    typeof frame[0] === 'string' &&
    (frame.length < 3 || (frame.length === 3 && Number.isSafeInteger(frame[2])));
  return isFrame ? (frame as Frame) : 'A frame must be [name, payload], or [name, payload, number].';
}

/** Does nothing unless the socket is open, where a browser would throw or complain. */
export function sendFrame(socket: PlainSocket, ...frame: Frame): void {
  if ((socket.readyState ?? OPEN) === OPEN) socket.send(JSON.stringify(frame));
}

export const isPlainSocket = (given: unknown): given is PlainSocket =>
  ['send', 'close', 'addEventListener'].every(
    (name) => typeof (given as Record<string, unknown> | null | undefined)?.[name] === 'function',
  );

export interface SocketListener {
  opened(): void;
  message(data: unknown): void;
  /** It may be called more than once. */
  ended(cause: string): void;
}

export function watchSocket(socket: PlainSocket, listener: SocketListener): void {
  const listen = (type: string, callback: (event: { data?: unknown }) => void): void =>
    socket.addEventListener(type as 'message', callback);
  listen('message', ({ data }) => listener.message(data));
  listen('close', () => listener.ended('the socket closed'));
  // `ws` throws an error that has no listener at the whole process. A home-made socket need not know the event.
  if ('onerror' in socket) listen('error', () => listener.ended('the socket failed'));
  const { readyState = OPEN } = socket;
  if (readyState === CONNECTING) listen('open', () => listener.opened());
  else if (readyState === OPEN) listener.opened();
  else listener.ended('the socket was already closed');
}
