import { createNanoEvents, type Emitter } from 'nanoevents';
import { CLOSED, OPEN, type PlainSocket } from '../../../machines/protocol/plainSocket';

type Inbox = Emitter<Record<'message' | 'close', (event: { data?: string }) => void>>;

/** Two sockets joined within the process. Each hears the other in order, and never during its own call. */
export function socketPair(): [PlainSocket, PlainSocket] {
  const [one, other]: [Inbox, Inbox] = [createNanoEvents(), createNanoEvents()];
  let isOpen = true;
  const end = (own: Inbox, peer: Inbox): PlainSocket => ({
    get readyState() {
      return isOpen ? OPEN : CLOSED;
    },
    send(data) {
      if (isOpen) queueMicrotask(() => peer.emit('message', { data }));
    },
    close() {
      if (isOpen) for (const inbox of [own, peer]) queueMicrotask(() => inbox.emit('close', {}));
      isOpen = false;
    },
    addEventListener: (type, listener) => void own.on(type, listener),
  });
  return [end(one, other), end(other, one)];
}
