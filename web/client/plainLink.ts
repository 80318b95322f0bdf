import type { Clock } from '../../machines/clock';
import { messageOf } from '../../machines/errors';
import {
  ANSWER,
  HELLO,
  isPlainSocket,
  readFrame,
  REFUSED,
  sendFrame,
  watchSocket,
  type Frame,
  type PlainSocket,
} from '../../machines/protocol/plainSocket';
import { refusal, type Refusal } from '../../machines/protocol/result';
import { resultIn } from './answers';
import type { Dial } from './reconnectingLink';

/** Gives a new socket for each connection. It may still be opening. */
export type OpenSocket = () => PlainSocket | Promise<PlainSocket>;

/** A plain socket has no pings, so it counts as dead when it has been asked something and stays silent this long. */
export const SILENCE_MS = 30_000;

export const dialPlainSocket =
  (openSocket: OpenSocket, clock: Clock): Dial =>
  (handshake, listener) => {
    const unanswered = new Map<number, (answer: unknown) => void>();
    let socket: PlainSocket | undefined;
    let [count, isWelcomed, isClosed] = [0, false, false];
    let cancelWait: (() => void) | undefined;

    function lost(cause: Refusal): void {
      if (!isClosed) listener.lost(cause);
    }

    const ended = (cause: string): void => lost(refusal('unavailable', `The connection ended: ${cause}.`));

    function expectReply(): void {
      cancelWait ??= clock.after(SILENCE_MS, () => ended('the server did not answer'));
    }

    function send(...frame: Frame): void {
      try {
        if (socket) sendFrame(socket, ...frame);
      } catch (error) {
        queueMicrotask(() => ended(messageOf(error)));
      }
    }

    function receive(data: unknown): void {
      if (isClosed) return;
      cancelWait?.();
      cancelWait = undefined;
      const frame = readFrame(data);
      if (typeof frame === 'string') {
        lost(refusal('invalid', `The other end of the socket is not a Hoistway engine. ${frame}`));
        return;
      }
      const [name, payload, number = NaN] = frame;
      isWelcomed ||= name === 'welcome';
      if (!isWelcomed) expectReply();
      if (name === ANSWER) {
        const answer = unanswered.get(number);
        unanswered.delete(number);
        answer?.(payload);
      } else if (name === REFUSED) {
        const said = resultIn(payload);
        // As on Socket.IO, only a refused sign-in is final.
        if (!said.ok) lost(isWelcomed ? refusal('unavailable', said.message) : said);
      } else listener.message(name, payload);
    }

    function start(opened: unknown): void {
      if (!isPlainSocket(opened)) {
        lost(refusal('invalid', 'The function given to connect must return something like a WebSocket.'));
        return;
      }
      socket = opened;
      watchSocket(socket, { opened: () => isClosed || send(HELLO, handshake), message: receive, ended });
      if (isClosed) socket.close();
    }

    expectReply();
    Promise.resolve()
      .then(openSocket)
      .then(start)
      .catch((error: unknown) => lost(refusal('unavailable', `Cannot open a socket: ${messageOf(error)}`)));
    return {
      send(name, payload, onAnswer) {
        if (!isWelcomed) return;
        if (!onAnswer) {
          send(name, payload);
          return;
        }
        unanswered.set(++count, onAnswer);
        expectReply();
        send(name, payload, count);
      },
      close() {
        isClosed = true;
        cancelWait?.();
        socket?.close();
      },
    };
  };
