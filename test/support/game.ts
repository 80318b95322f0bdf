import { startServer } from './server';

/** A token is `ROLE:ID`, with any granted permissions after it. */
function authenticate({ token = '' }) {
  const [role, id, ...permissions] = token.split(':');
  return id ? { id, role, permissions } : null;
}

export const ENTITY = '0x0123456789ABCDEF';

/** A server with no building, as a game embeds it, and one lift of three floors that a scope has adopted. */
export async function startGame(options = {}) {
  const started = await startServer({ building: undefined, authenticate, ...options });
  const { server, join } = started;
  const scope = server.scope('tower');
  const adopt = (fields = {}, by = scope) =>
    by.adopt({ engineEntity: ENTITY, position: [0, 0, 0], floorCount: 3, ...fields });
  const { id } = await adopt();

  async function player(name, state = {}) {
    server.players.set(name, { position: [0, 0, 0], ...state });
    return join(`player:${name}`);
  }

  /** News goes out ahead of any answer, so a refused command brings a client up to date. */
  const catchUp = (client) => client.command({ do: 'pause', lift: 'none' });

  return { ...started, scope, id, adopt, player, catchUp };
}
