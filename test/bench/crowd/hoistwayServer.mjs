import { importBuilt } from '../harness/product.mjs';

const { createServer } = await importBuilt('server');

export async function startServer({ building, players, clock }) {
  const server = await createServer({
    building,
    clock,
    port: 0,
    authenticate: ({ token }) => ({ id: token, role: 'player' }),
    riders: { maxRiders: players.length },
  });
  for (const { token, position } of players) server.players.set(token, { position });
  const scope = server.scope('bench');
  return {
    url: server.url,
    goTo: (lift, floor) => void scope.goTo(lift, floor),
    places: () => server.riders.all().map(({ id, position }) => [id, position]),
  };
}
