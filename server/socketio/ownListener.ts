import { createServer as createHttpServer, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { Server as SocketServer } from 'socket.io';
import type { Refusal } from '../../machines/protocol/result';
import type { Served } from '../engine/sessions/gateway';
import { maxFrameBytes } from '../engine/sessions/link';
import type { SignIn } from '../engine/sessions/signIn';
import { guardedApp, requestListener } from '../http/app';
import { listen, localUrl } from '../http/listen';
import { checkOrigin, isAllowedOrigin, isLocalVisitor, isLoopback } from '../http/origins';
import { apiRoutes } from '../http/routes';
import { dashboardFiles, sampleFiles } from '../http/staticFiles';
import { openGateway } from './gateway';
import { gracefulClose } from './shutdown';

const DEFAULT_PORT = 4600;

interface ListenerOptions {
  readonly host?: string | undefined;
  readonly port?: number | undefined;
  readonly allowedHosts?: readonly string[] | undefined;
  readonly allowedOrigins?: readonly string[] | undefined;
}

export interface Listener {
  readonly url: string;
  close(): Promise<void> | void;
}

/** Our own port, with the dashboard, the routes and Socket.IO. */
export async function openOwnListener(
  { host = '127.0.0.1', port = DEFAULT_PORT, allowedHosts = [], allowedOrigins = [] }: ListenerOptions,
  served: Served,
  signInFor: (isLocal: (headers: IncomingHttpHeaders) => boolean) => SignIn,
  samples: ReadonlyMap<string, string>,
): Promise<Listener> {
  const { service, activity, onError } = served;
  const rules = { allowedHosts: [host, ...allowedHosts], allowedOrigins };
  const http = createHttpServer();
  const address = await listen(http, host, port);
  const signIn = signInFor((headers) => isLoopback(address.address) && isLocalVisitor(headers, host));

  function checkRequest({ headers, socket }: IncomingMessage): Refusal | null {
    const refusal = checkOrigin(rules, headers);
    if (refusal) activity.emit('signInRefused', refusal, socket.remoteAddress);
    return refusal;
  }

  const app = guardedApp(rules, checkRequest);
  app.route('/', apiRoutes(served, signIn));
  app.route('/', sampleFiles(samples));
  app.route('/', dashboardFiles('index.html'));
  http.on('request', requestListener(app, onError));
  const io = new SocketServer(http, {
    serveClient: false,
    maxHttpBufferSize: maxFrameBytes(service.limits),
    cors: {
      origin: (origin, decide) => decide(null, origin !== undefined && isAllowedOrigin(rules, origin)),
    },
    allowRequest(request, decide) {
      const refusal = checkRequest(request);
      decide(refusal?.message, !refusal);
    },
  });
  openGateway(io, '/', served, signIn);
  return { url: localUrl(address), close: gracefulClose(http, io) };
}
