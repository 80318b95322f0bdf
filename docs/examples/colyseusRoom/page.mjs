import { connect } from 'hoistway/client';
import { channel } from './channel.mjs';

/** Gives the Hoistway client for a room that this page has joined. */
export async function connectLifts(room) {
  let socket;
  room.onMessage('lifts', (data) => socket?.receive(data));
  const client = await connect(async () => {
    await room.request('openLifts');
    return (socket = channel((data) => room.send('lifts', data)));
  });
  room.onLeave(() => client.close());
  return client;
}
