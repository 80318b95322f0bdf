import type { Clock } from '../../machines/clock';
import { PACKING_VERSION, PROTOCOL_VERSION, type Handshake } from '../../machines/protocol/messages';
import { refusal, type Refusal } from '../../machines/protocol/result';
import type { ClientLink, OpenLink } from './link';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** A connection that ends sooner counts as one more failure, so a server that keeps ending them gets no flood. */
const STEADY_AFTER_MS = 5000;

type MaybeToken = string | null | undefined;
export type TokenSource = MaybeToken | (() => MaybeToken | Promise<MaybeToken>);

/** From half to all of a delay that doubles, so that the clients of a restarted server do not return as one. */
export const retryDelayMs = (failures: number, chance: number): number =>
  (Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (1 + chance)) / 2;

interface DialListener {
  message(name: string, payload: unknown): void;
  lost(cause: Refusal): void;
  /** Dials again at once. The client hears of it only if it had been welcomed. */
  redial(): void;
}

/** Makes one connection. It calls the listener only later, and no more once it has been closed. */
export type Dial = (handshake: Handshake, listener: DialListener) => ClientLink;

/** Keeps dialling, with a fresh token each time, until a refusal shows that it is of no use. */
export const reconnectingLink =
  (dial: Dial, tokenSource: TokenSource, clock: Clock): OpenLink =>
  (listener) => {
    let line: ClientLink | undefined;
    let cancelRetry: (() => void) | undefined;
    let isClosed = false;
    let failures = 0;
    let welcomedAt = Infinity;

    function hangUp(): void {
      line?.close();
      line = undefined;
      if (clock.now() - welcomedAt >= STEADY_AFTER_MS) failures = 0;
      welcomedAt = Infinity;
    }

    function lost(cause: Refusal): void {
      if (isClosed) return;
      hangUp();
      const final = cause.reason !== 'unavailable';
      if (!final) cancelRetry = clock.after(retryDelayMs(failures++, Math.random()), connect);
      listener.lost(cause, final);
    }

    function redial(): void {
      const wasWelcomed = welcomedAt < Infinity;
      hangUp();
      connect();
      if (wasWelcomed) listener.lost(refusal('unavailable', 'The server moved the player on.'), false);
    }

    function message(name: string, payload: unknown): void {
      if (name === 'welcome') welcomedAt = clock.now();
      listener.message(name, payload);
    }

    function open(token: MaybeToken): void {
      if (isClosed) return;
      const versions = { protocol: PROTOCOL_VERSION, packing: PACKING_VERSION };
      const handshake = { ...versions, token: token ?? undefined, ...listener.wishes() };
      line = dial(handshake, { message, lost, redial });
    }

    function connect(): void {
      Promise.resolve()
        .then(() => (typeof tokenSource === 'function' ? tokenSource() : tokenSource))
        .then(open, (error: unknown) =>
          lost(refusal('unavailable', `No token could be had: ${String(error)}`)),
        )
        .catch((error: unknown) => lost(refusal('invalid', `Cannot connect: ${String(error)}`)));
    }

    connect();
    return {
      send: (name, payload, onAnswer) => line?.send(name, payload, onAnswer),
      close() {
        isClosed = true;
        cancelRetry?.();
        hangUp();
      },
    };
  };
