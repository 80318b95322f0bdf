import { OK, refuse } from '../../machines/protocol/result';
import type { Backend } from './sessions/backend';
import { readReport } from './sessions/reports';
import { readListing } from './sessions/listings';
import type { Service } from './service';

/** The whole world in this process. */
export function localService(backend: Backend): Service {
  const { authority } = backend;
  const { world } = authority;
  return {
    limits: world.limits,
    events: authority.events,
    players: world.players,
    lifts: () => world.lifts.values(),
    rides: () => (backend.rides ? [backend.rides] : []),
    health: () =>
      authority.checkStore() ? OK : refuse('unavailable', 'The store is failing, so changes are refused.'),
    checkOpen: () => null,
    connect: (link, visitor) => backend.connect(link, visitor),
    ask: (who, request) => authority.ask(who, request),
    stopScope: (scope) => authority.stopScope(scope),
    list: (identity, listing) => Promise.resolve(readListing(authority, identity, listing)),
    report: (identity, name, page) => Promise.resolve(readReport(authority, identity, name, page)),
    openHostView: () => Promise.resolve(authority),
    stop: () => backend.stop(),
    close: () => undefined,
  };
}
