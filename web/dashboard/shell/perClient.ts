import { effectScope } from 'vue';
import type { Client } from '../../client/api';

/** Makes a composable outlive its view: it starts at its first use with a client, and ends when that client closes. */
export function perClient<Kept extends object>(use: (client: Client) => Kept): (client: Client) => Kept {
  const running = new WeakMap<Client, Kept>();
  return (client) => {
    const known = running.get(client);
    if (known) return known;
    const scope = effectScope(true);
    // Only a scope that has been stopped gives no result.
    const kept = scope.run(() => use(client)) as Kept;
    running.set(client, kept);
    client.on('connection', (state) => state === 'closed' && scope.stop());
    return kept;
  };
}
