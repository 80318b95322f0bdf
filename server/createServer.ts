import { randomBytes } from 'node:crypto';
import { createServer as createHttpServer } from 'node:http';
import { Server as SocketServer } from 'socket.io';
import type { BuildingFile } from '../machines';
import type { Clock } from '../machines/clock';
import { Authority } from './authority';
import { loadBuilding } from './files/loadBuilding';
import { openGateway } from './net/gateway';
import { httpListener } from './net/http';
import { isLoopback, checkOrigin, isAllowedOrigin } from './net/origins';
import { listen, localUrl } from './net/listen';
import { apiRoutes } from './net/routes';
import { createSignIn, type Authenticate } from './net/signIn';
import { systemClock } from './systemClock';
import { World } from './world/world';

export const DEFAULT_PORT = 4600;
const MAX_MESSAGE_BYTES = 16 * 1024;

export interface ServerOptions {
  /** A building file's path, or its content. Default: no lifts. */
  readonly building?: string | BuildingFile | undefined;
  /** Default 4600. 0 takes a free one. */
  readonly port?: number | undefined;
  /** Default 127.0.0.1. */
  readonly host?: string | undefined;
  /** The operator token. Without `authenticate`, a random one is made. */
  readonly token?: string | undefined;
  readonly authenticate?: Authenticate | undefined;
  /** Lets visitors without a token watch, on an address other than loopback too. */
  readonly guests?: boolean | undefined;
  /** Host names that may be used to reach the server, besides `localhost` and plain addresses. */
  readonly allowedHosts?: readonly string[] | undefined;
  /** Origins of other sites whose pages may connect. */
  readonly allowedOrigins?: readonly string[] | undefined;
  readonly clock?: Clock | undefined;
}

export interface HoistwayServer {
  readonly url: string;
  /** The operator token, or null when only `authenticate` lets anyone in. */
  readonly token: string | null;
  /** What the building file had that was accepted, but deserves a look. */
  readonly warnings: readonly string[];
  close(): Promise<void>;
}

export async function createServer(options: ServerOptions = {}): Promise<HoistwayServer> {
  const { host = '127.0.0.1', port = DEFAULT_PORT, clock = systemClock, authenticate } = options;
  const { building, warnings } = await loadBuilding(options.building ?? { lifts: [] });
  const authority = new Authority(new World(building, clock.now()), clock);
  const token = options.token ?? (authenticate ? null : randomBytes(18).toString('base64url'));
  const rules = {
    allowedHosts: [host, ...(options.allowedHosts ?? [])],
    allowedOrigins: options.allowedOrigins ?? [],
  };
  const onError = (error: unknown): void => console.error(error);

  const http = createHttpServer();
  const address = await listen(http, host, port);
  const admitsGuests = options.guests === true || isLoopback(address.address);
  const signIn = createSignIn({ operatorToken: token, authenticate, admitsGuests, onHookError: onError });
  const routes = apiRoutes(authority);
  http.on('request', httpListener({ ...rules, routes, signIn, maxBodyBytes: MAX_MESSAGE_BYTES, onError }));

  const io = new SocketServer(http, {
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    cors: {
      origin: (origin, decide) => decide(null, origin !== undefined && isAllowedOrigin(rules, origin)),
    },
    allowRequest(request, decide) {
      const foreign = checkOrigin(rules, request.headers);
      decide(foreign?.message, !foreign);
    },
  });
  openGateway(io.of('/'), authority, signIn);

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    authority.stop();
    const closed = io.close();
    http.closeAllConnections();
    await closed;
  }

  return { url: localUrl(address), token, warnings, close: () => (closing ??= close()) };
}
