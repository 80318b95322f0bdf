import type { Server as HttpServer } from 'node:http';
import { Server as TlsServer } from 'node:tls';
import type { Server as SocketServer } from 'socket.io';
import { pathQuery } from '../../machines/protocol/messages';
import { openGateway, type Served } from './gateway';
import { localUrl } from '../http/listen';
import type { Listener } from './ownListener';
import type { SignIn } from '../engine/sessions/signIn';

/** One namespace of the host's Socket.IO server. Its other namespaces, settings and life are left alone. */
export function joinHost(io: SocketServer, name: string, served: Served, signIn: SignIn): Listener {
  const namespace = io.of(name);
  return {
    // The host may begin to listen only later. Until then the namespace alone is right for its own pages.
    get url() {
      const address = (io.httpServer as HttpServer | undefined)?.address();
      const scheme = io.httpServer instanceof TlsServer ? 'https' : 'http';
      const origin = address && typeof address === 'object' ? localUrl(address, scheme) : '';
      return origin + namespace.name + pathQuery(io.path());
    },
    close: openGateway(namespace, served, signIn),
  };
}
