import type { Socket } from 'socket.io';
import { PACKING_VERSION, type Handshake } from '../../machines/protocol/messages';
import type { Packed } from '../../machines/protocol/packed';
import { directFrames } from './directFrames';
import { emitterOf } from './emitter';
import type { ServerLink } from '../engine/sessions/link';

const MAX_UNSENT_MESSAGES = 4;

/** The link to a socket whose handshake has been checked. */
export function linkTo(socket: Socket, onViolation: (fault: string) => void): ServerLink {
  let unsent = 0;
  // Engine.IO drains its buffer only when the transport has taken all that came before.
  const drained = (): void => void (unsent = 0);
  socket.conn.on('drain', drained);
  socket.on('disconnect', () => socket.conn.off('drain', drained));
  const sendDirectly = directFrames(socket);
  const emit = emitterOf(socket);
  return {
    packed: (socket.handshake.auth as Handshake).packing === PACKING_VERSION,
    send(name, payload) {
      if (name === 'p' && sendDirectly(payload as Packed)) return;
      unsent++;
      emit(name, payload);
    },
    get congested() {
      return unsent >= MAX_UNSENT_MESSAGES;
    },
    close(fault) {
      onViolation(fault);
      socket.disconnect();
    },
  };
}
