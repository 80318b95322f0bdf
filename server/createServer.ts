import { InputError } from '../machines/errors';
import type { Cabins } from '../machines/rider/cabins';
import { checkOptions } from './engine/host/checkOptions';
import { hostEvents, type Listen } from './engine/host/events';
import { playerTable, type PlayerTable } from './engine/host/players';
import { openScope, type Scope } from './engine/host/scope';
import type { ServerOptions } from './options';
import { startServer } from './startServer';
import { cabinsOf } from './engine/world/cabinHistory';
import { isScope } from './engine/world/entity';

export interface HoistwayServer {
  /** What a client on this machine passes to `connect`. */
  readonly url: string;
  /** The operator token, or null when only `authenticate` lets anyone in. */
  readonly token: string | null;
  /** What was accepted at start-up, but deserves a look. */
  readonly warnings: readonly string[];
  readonly players: PlayerTable;
  /** For carrying your own characters. The first use starts its 1.5 s history. */
  readonly cabins: Cabins;
  scope(name: string): Scope;
  /** Returns the function that stops listening. */
  readonly on: Listen;
  /** Scopes keep their stored lifts, to adopt again after a restart. */
  close(): Promise<void>;
}

export async function createServer(options: ServerOptions = {}): Promise<HoistwayServer> {
  checkOptions(options);
  const { service, token, warnings, url, onError, close } = await startServer(options);
  const view = await service.openHostView();
  return {
    get url() {
      return url();
    },
    token,
    warnings,
    players: playerTable(service.players),
    get cabins() {
      return cabinsOf(view.world, () => view.catchUp());
    },
    on: hostEvents(view, onError),
    scope(name) {
      if (typeof name === 'string' && name !== '' && isScope(name)) return openScope(name, service, view);
      throw new InputError('A scope needs a name, other than "building" and "operator".');
    },
    close,
  };
}
