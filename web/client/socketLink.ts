import { io } from 'socket.io-client';
import type { Handshake } from '../../machines/protocol/messages';
import { refuse } from '../../machines/protocol/result';
import { resultSchema } from '../../machines/protocol/serverSchemas';
import type { OpenLink } from './link';

export const socketLink =
  (url: string, auth: Handshake): OpenLink =>
  (listener) => {
    const socket = io(url, {
      auth,
      forceNew: true,
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      reconnectionDelay: 250,
      reconnectionDelayMax: 3000,
    });
    socket.onAny((name: string, payload: unknown) => listener.message(name, payload));
    socket.on('disconnect', (cause) =>
      listener.lost(refuse('unavailable', `The connection ended: ${cause}.`), !socket.active),
    );
    socket.on('connect_error', (error: Error & { data?: unknown }) => {
      const said = resultSchema.safeParse(error.data).data;
      const cause =
        said?.ok === false ? said : refuse('unavailable', `Cannot reach ${url}: ${error.message}.`);
      listener.lost(cause, !socket.active);
    });
    return {
      send(name, payload, onAnswer) {
        if (socket.connected) socket.emit(name, payload, ...(onAnswer ? [onAnswer] : []));
      },
      close: () => void socket.close(),
    };
  };
