import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect } from 'hoistway/client';
import { createServer } from 'hoistway/server';
import { Server } from 'socket.io';

// The game that you already have.
const http = createHttpServer();
const io = new Server(http);
await once(http.listen(0, '127.0.0.1'), 'listening');
const accounts = new Map([['secret-1', 'p1']]);

// Lifts, on a namespace of that same server.
const lifts = await createServer({
  io,
  authenticate: ({ token }) => (accounts.has(token) ? { id: accounts.get(token), role: 'player' } : null),
});
const { id } = await lifts
  .scope('lobby')
  .adopt({ engineEntity: '0x0123456789ABCDEF', position: [0, 0, 0], floorCount: 3 });

// Report positions from your own tick. They decide what each player sees and can reach.
lifts.players.set('p1', { position: [2, 0, 3.5], bucket: 0, alive: true });

// In the player's browser.
const client = await connect(lifts.url, { token: 'secret-1' });
console.log(await client.request(id, 1, 'call'));
await new Promise((resolve) => client.on('updated', (lift) => lift.state === 'opening' && resolve()));
console.log(`The lift came to floor ${client.lifts.get(id).activeFloor}.`);

client.close();
await lifts.close();
await io.close();
