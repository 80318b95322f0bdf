import { createServer as createHttpServer } from 'node:http';
import { Server as SocketServer } from 'socket.io';
import { collectMetrics } from '../http/metrics';
import { allRoutes } from '../http/operatorRoutes';
import type { ServerOptions } from '../options';
import { openGateway, type Served } from './gateway';
import { httpListener } from '../http/http';
import { listen, localUrl } from '../http/listen';
import { checkOrigin, isAllowedOrigin, isLoopback } from '../http/origins';
import { gracefulClose } from './shutdown';
import type { SignIn } from '../engine/sessions/signIn';

const DEFAULT_PORT = 4600;

export interface Listener {
  readonly url: string;
  close(): Promise<void> | void;
}

/** Our own port, with the dashboard, the routes and Socket.IO. */
export async function openOwnListener(
  { host = '127.0.0.1', port = DEFAULT_PORT, allowedHosts = [], allowedOrigins = [] }: ServerOptions,
  served: Served,
  signInFor: (isOnLoopback: boolean) => SignIn,
  samples: ReadonlyMap<string, string>,
): Promise<Listener> {
  const { service, activity, onError } = served;
  const { limits } = service;
  const rules = { allowedHosts: [host, ...allowedHosts], allowedOrigins };
  const http = createHttpServer();
  const address = await listen(http, host, port);
  const signIn = signInFor(isLoopback(address.address));
  http.on(
    'request',
    httpListener({
      ...rules,
      routes: allRoutes(service, collectMetrics(service, activity)),
      samples,
      activity,
      signIn,
      maxBodyBytes: limits.maxMessageBytes,
      onError,
    }),
  );
  const io = new SocketServer(http, {
    serveClient: false,
    // Room for the envelope. Each session holds its sender to the exact limit.
    maxHttpBufferSize: Math.max(limits.maxMessageBytes, limits.maxOperatorMessageBytes) + 1024,
    cors: {
      origin: (origin, decide) => decide(null, origin !== undefined && isAllowedOrigin(rules, origin)),
    },
    allowRequest(request, decide) {
      const foreign = checkOrigin(rules, request.headers);
      if (foreign) activity.emit('signInRefused', foreign, request.socket.remoteAddress);
      decide(foreign?.message, !foreign);
    },
  });
  openGateway(io.of('/'), served, signIn);
  return { url: localUrl(address), close: gracefulClose(http, io) };
}
