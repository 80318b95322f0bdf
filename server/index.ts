export { createServer, type HoistwayServer } from './createServer';
export type {
  AccessRule,
  Adoption,
  Clock,
  Dispatcher,
  Limits,
  Logger,
  PlainSocket,
  Player,
  PlayerTable,
  RiderOptions,
  RiderState,
  RiderTable,
  Scope,
  ScopeCompartments,
  ServerEvents,
} from './engine';
export type { Authenticate, ServerOptions } from './serverOptions';
