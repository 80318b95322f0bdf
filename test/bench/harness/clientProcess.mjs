// Holds the clients, and counts what their TCP sockets carry.
import { serve } from './child.mjs';
import { cpuMs, meterSockets, wallNow } from './meters.mjs';
import { timePresses } from './pressTimer.mjs';
import { profiling } from './profiling.mjs';

const CONNECT_AT_ONCE = 25;

const traffic = meterSockets('client');
const clients = [];
let stopsAt = Infinity;
const clock = {
  now: () => Math.min(wallNow(), stopsAt),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

serve({
  async connect({ module, urls, players, options }) {
    const { connectClient } = await import(module);
    async function join(player, n) {
      const url = urls[n % urls.length];
      clients[n] = { player, ...(await connectClient({ url, token: player.token, clock, ...options })) };
    }
    for (let first = 0; first < players.length; first += CONNECT_AT_ONCE)
      await Promise.all(players.slice(first, first + CONNECT_AT_ONCE).map((one, n) => join(one, first + n)));
  },
  read: () => ({ at: wallNow(), cpuMs: cpuMs(), ...traffic() }),
  ...profiling,
  timePresses: (pace) => timePresses(clients, pace),
  stopClockAt: (instant) => void (stopsAt = instant),
  facts: (at) => clients.map(({ player, facts }) => ({ token: player.token, lifts: facts(at) })),
});
