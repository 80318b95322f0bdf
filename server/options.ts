import type { Server as SocketServer } from 'socket.io';
import { DISPATCHERS, type Dispatcher, type DispatcherName } from '../machines/bank/dispatcher';
import type { BuildingFile } from '../machines/building/schema';
import type { Clock } from '../machines/clock';
import { suggest } from '../machines/building/reader/wording';
import { InputError } from '../machines/errors';
import type { AccessRule } from './engine/host/access';
import type { RiderOptions } from './engine/host/riders';
import type { Authenticate } from './engine/sessions/signIn';
import { DEFAULT_LIMITS, type Limits } from './engine/world/limits';

type LogMethod = (fields: object, message: string) => void;

/** A pino logger fits. */
export interface Logger {
  readonly debug: LogMethod;
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}

export interface ServerOptions {
  /** A building file's path, or its content. Default: no lifts. */
  readonly building?: string | BuildingFile | undefined;
  /** The folder that keeps state across restarts. Default: none, so state is in memory. */
  readonly data?: string | undefined;
  /** A Redis 7 URL. Every server that is given the same one becomes a node of one service, with its state there. */
  readonly redis?: string | undefined;
  /** With `redis`: the address by which players can reach this very node, as they would pass it to `connect`. */
  readonly advertise?: string | undefined;
  /** With `redis`: whether this node's scopes read, and its listeners hear, `all` buckets (the default) or only the `owned` ones. */
  readonly mirror?: 'all' | 'owned' | undefined;
  /** Default 4600, or none when `io` is given. 0 takes a free one. */
  readonly port?: number | undefined;
  /** Default 127.0.0.1. */
  readonly host?: string | undefined;
  /** The host's own Socket.IO server, to join on `namespace`. */
  readonly io?: SocketServer | undefined;
  /** Default `/hoistway`. */
  readonly namespace?: string | undefined;
  /** The operator token. Without `authenticate`, a random one is made. */
  readonly token?: string | undefined;
  readonly authenticate?: Authenticate | undefined;
  readonly access?: AccessRule | undefined;
  /** Lets visitors without a token watch, on an address other than loopback too. */
  readonly guests?: boolean | undefined;
  /** Host names that may be used to reach the server, besides `localhost` and plain addresses. */
  readonly allowedHosts?: readonly string[] | undefined;
  /** Origins of other sites whose pages may connect. */
  readonly allowedOrigins?: readonly string[] | undefined;
  /** Runs players' movement on the server. Off by default. */
  readonly riders?: boolean | RiderOptions | undefined;
  /** Chooses the car for each hall call. Default `eta`. */
  readonly dispatcher?: DispatcherName | Dispatcher | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** Default: warnings and errors as JSON lines on standard error. */
  readonly logger?: Logger | undefined;
  readonly clock?: Clock | undefined;
}

export function resolveLimits(given: Partial<Limits> = {}): Limits {
  for (const [name, value] of Object.entries<unknown>(given)) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name))
      throw new InputError(`There is no limit "${name}". ${suggest(name, Object.keys(DEFAULT_LIMITS))}`);
    if (typeof value !== 'number' || !Number.isFinite(value) || value <= 0)
      throw new InputError(`The limit ${name} must be a number above 0.`);
    if (!name.endsWith('Metres') && !Number.isInteger(value))
      throw new InputError(`The limit ${name} must be a whole number.`);
  }
  const limits = { ...DEFAULT_LIMITS, ...given };
  if (limits.streamOutMetres < limits.streamInMetres)
    throw new InputError('streamOutMetres must be at least streamInMetres.');
  return limits;
}

export function resolveDispatcher(given: ServerOptions['dispatcher'] = 'eta'): Dispatcher {
  if (typeof given === 'function') return given;
  if (Object.hasOwn(DISPATCHERS, given)) return DISPATCHERS[given];
  throw new InputError(
    `There is no dispatcher "${given}". Give a function, or ${Object.keys(DISPATCHERS).join(' or ')}.`,
  );
}
