import type { IncomingHttpHeaders } from 'node:http';
import type { Server as SocketServer } from 'socket.io';
import * as z from 'zod/mini';
import type { BuildingFile } from '../machines/building/schema';
import { InputError } from '../machines/errors';
import { checkOptions, hasMethods, readLater, sharedOptions, type SharedOptions } from './engine/options';
import { option } from './engine/parse';
import type { Authenticate as AuthenticateBy } from './engine/sessions/signIn';

/** Says who is connecting, or returns null to refuse them. */
export type Authenticate = AuthenticateBy<IncomingHttpHeaders>;

export interface ServerOptions extends SharedOptions {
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
  /** Whether visitors without a token may watch. Default: only those on this machine, of a server on loopback. */
  readonly guests?: boolean | undefined;
  /** Host names that may be used to reach the server, besides `localhost` and plain addresses. */
  readonly allowedHosts?: readonly string[] | undefined;
  /** Origins of other sites whose pages may connect. */
  readonly allowedOrigins?: readonly string[] | undefined;
}

const text = z.optional(z.string('must be a string'));
const texts = option('an array of strings', (value) => z.array(z.string()).safeParse(value).success);
const port = z.int().check(z.gte(0), z.lte(65_535));

const optionsSchema = z.object({
  ...sharedOptions,
  data: readLater,
  redis: text,
  advertise: text,
  mirror: z.optional(z.enum(['all', 'owned'], 'must be "all" or "owned"')),
  port: option('a whole number from 0 to 65535', (value) => port.safeParse(value).success),
  host: text,
  io: option('a Socket.IO server, as made by new Server(httpServer)', hasMethods('of')),
  namespace: text,
  token: text,
  guests: z.optional(z.boolean('must be true or false')),
  allowedHosts: texts,
  allowedOrigins: texts,
} satisfies Record<keyof ServerOptions, z.ZodMiniType>);

const FOR_OWN_PORT = ['host', 'allowedHosts', 'allowedOrigins'] as const;

/** Refuses an option that is unknown, of the wrong kind or of no effect, before anything is opened. */
export function checkServerOptions(options: ServerOptions): void {
  checkOptions('createServer', optionsSchema, options);
  if (!options.io && options.namespace !== undefined)
    throw new InputError('createServer: a namespace is for your own Socket.IO server. Give io too.');
  const idle =
    options.io && options.port === undefined && FOR_OWN_PORT.find((name) => options[name] !== undefined);
  if (idle)
    throw new InputError(
      `createServer: ${idle} applies only to Hoistway's own port, not to io. Leave it out, or give port too.`,
    );
}
