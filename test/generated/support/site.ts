import { expect } from 'vitest';
import { VirtualClock } from '../../support/virtualClock';

export const OPERATOR_TOKEN = 'operator';
export const VEHICLE = 'van';

/** Just past a deadline whose instant was rounded. */
export const NUDGE_MS = 1e-4;

async function listen(options) {
  const { createServer } = await import('../../../server');
  return createServer({ ...options, port: 0 });
}

/** The one place where a server and its users are made. `create` may be the built package's, or make an engine. */
async function openServer(building, clock, create = listen) {
  // Loaded late: `testgen` reads a model under a time limit, and needs neither server nor client.
  const { connect } = await import('../../../web/client');
  const authenticate = ({ token }) => ({ id: token, role: token === OPERATOR_TOKEN ? 'operator' : 'player' });
  // A path presses many times at one instant, from a player who stands within reach of every landing.
  const limits = { playerRequestsPerS: 1000, reachMetres: 1000 };
  const server = await create({ building, clock, authenticate, limits });
  server.players.set('player', { position: [0, 0, 0] });
  const [operator, player] = await Promise.all(
    [OPERATOR_TOKEN, 'player'].map((token) => connect(server.url ?? (() => server.open()), { token, clock })),
  );
  return { server, operator, player };
}

/** A real server with a vehicle, an operator and a player, on a clock that starts at 0 as the models do. */
export async function openSite(building, create?) {
  const clock = new VirtualClock();
  const compartments = [...(building.compartments ?? []), { id: VEHICLE, position: [20, 0, 0] }];
  const { server, operator, player } = await openServer({ ...building, compartments }, clock, create);

  /** Updates go out ahead of any answer, so a command that changes nothing brings the operator up to date. */
  async function catchUp() {
    expect(await operator.command({ do: 'speed', compartment: VEHICLE, value: 0 })).toEqual({ ok: true });
  }

  async function advanceTo(at) {
    expect(at, 'a path never goes back in time').toBeGreaterThan(clock.now() - 10 * NUDGE_MS);
    clock.advance(Math.max(0, at - clock.now()));
    await catchUp();
  }

  async function close() {
    operator.close();
    player.close();
    await server.close();
  }

  return { url: server.url, clock, operator, player, catchUp, advanceTo, close };
}
