import { once } from 'node:events';
import { connect } from 'hoistway/client';
import { createEngine } from 'hoistway/engine';
import { WebSocket, WebSocketServer } from 'ws';

const accounts = new Map([['secret-1', 'p1']]);
const engine = await createEngine({
  building: { lifts: [{ id: 'A', floors: { count: 3, spacing: 3.5 } }] },
  authenticate: ({ token }) => (accounts.has(token) ? { id: accounts.get(token), role: 'player' } : null),
});

// The game that you already have. The lifts take one path on its port.
const wss = new WebSocketServer({ host: '127.0.0.1', port: 0, maxPayload: 300_000 });
wss.on('connection', (socket, request) => {
  const { pathname, search } = URL.parse(request.url, 'ws://game') ?? {};
  if (pathname === '/lifts') return engine.accept(socket, request);

  socket.on('error', () => socket.terminate());
  const id = accounts.get(new URLSearchParams(search).get('token'));
  if (!id) return socket.close();
  // Report positions from your own tick. They decide what each player sees and can reach.
  engine.players.set(id, { position: [0, -2, 3.5] });
  socket.on('close', () => engine.players.delete(id));
  socket.send(`Welcome to the game, ${id}.`);
});
await once(wss, 'listening');
const url = `ws://127.0.0.1:${wss.address().port}`;

// In the player's browser, which has a WebSocket of its own.
const game = new WebSocket(`${url}/game?token=secret-1`);
console.log(await new Promise((resolve) => (game.onmessage = ({ data }) => resolve(data))));

const client = await connect(() => new WebSocket(`${url}/lifts`), { token: 'secret-1' });
console.log(await client.request('A', 1, 'call'));
await new Promise((resolve) => client.on('updated', (lift) => lift.state === 'opening' && resolve()));
console.log(`The lift came to floor ${client.lifts.get('A').activeFloor}.`);

client.close();
game.close();
await engine.close();
wss.close();
