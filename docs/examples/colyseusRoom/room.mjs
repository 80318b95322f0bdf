import { Room } from '@colyseus/core';
import { createEngine } from 'hoistway/engine';
import { channel } from './channel.mjs';

export class LiftRoom extends Room {
  async onCreate() {
    this.lifts = await createEngine({
      building: { lifts: [{ id: 'A', floors: { count: 3, spacing: 3.5 } }] },
      // The room has signed the player in already, and sets this header itself.
      authenticate: ({ headers }) => ({ id: headers.player, role: 'player' }),
    });
    this.onMessage('lifts', (client, data) => client.userData.lifts?.receive(data));
    this.onMessage('openLifts', (client) => {
      client.userData.lifts?.receive(null);
      const socket = (client.userData.lifts = channel((data) => client.send('lifts', data)));
      Object.defineProperty(socket, 'bufferedAmount', { get: () => client.ref.bufferedAmount });
      this.lifts.accept(socket, { headers: { player: client.sessionId } });
    });
  }
  onJoin(client) {
    client.userData = {};
    this.lifts.players.set(client.sessionId, { position: [0, -2, 3.5] }); // and again from your tick
  }
  onLeave(client) {
    client.userData.lifts?.receive(null);
    this.lifts.players.delete(client.sessionId);
  }
  onDispose = () => this.lifts.close();
}
