import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { InputError } from '../../machines/errors';
import { dropStalledPeers } from './slowPeers';

function explain(error: NodeJS.ErrnoException, host: string, port: number): Error {
  switch (error.code) {
    case 'EADDRINUSE':
      return new InputError(
        `Port ${port} on ${host} is in use. Stop what uses it, or choose another with --port.`,
      );
    case 'EACCES':
      return new InputError(`This user may not listen on port ${port}. Choose one above 1023 with --port.`);
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return new InputError(`"${host}" is not an address of this machine. Choose another with --host.`);
    default:
      return error;
  }
}

export function listen(server: Server, host: string, port: number): Promise<AddressInfo> {
  dropStalledPeers(server);
  return new Promise((resolve, reject) => {
    server.once('error', (error) => reject(explain(error, host, port)));
    server.listen(port, host, () => resolve(server.address() as AddressInfo));
  });
}

/** Where a client on this machine reaches a server bound to this address. */
export function localUrl({ address, port }: AddressInfo, scheme = 'http'): string {
  const host = address === '0.0.0.0' || address === '::' ? '127.0.0.1' : address;
  return `${scheme}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
