import { io } from 'socket.io-client';
import { importBuilt } from '../harness/product.mjs';

const { connect } = await importBuilt('client');
const { joinRide } = await importBuilt('riders');
const { PACKING_VERSION } = await importBuilt('internals');

export async function connectBot({ url, token, onUpdate, packs = true }) {
  const auth = { token, packing: PACKING_VERSION, timelines: 'injected' };
  const socket = io(url, { auth, transports: ['websocket'], forceNew: true, reconnection: false });
  for (const request of [{ do: 'join', key: '' }, ...(packs ? [{ do: 'pack' }] : [])]) {
    const answer = await socket.emitWithAck('ride', request);
    if (!answer.ok) throw new Error(answer.message);
  }
  socket.on('riders', onUpdate);
  return (inputs) => socket.emit('ride', { do: 'inputs', inputs });
}

export async function connectWitness({ url, token, clock }) {
  const ride = await joinRide(await connect(url, { token, clock }));
  return {
    play: (controls) => void ride.update(controls),
    places: () => ride.update().others.map(({ id, position }) => [id, position]),
  };
}
