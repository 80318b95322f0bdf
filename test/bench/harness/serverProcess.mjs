// Hosts one system's server, and plays the game that presses its buttons.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { serve } from './child.mjs';
import { cpuMs, meterSockets, settledMemory, wallNow } from './meters.mjs';
import { importBuilt } from './product.mjs';
import { profiling } from './profiling.mjs';
import { buildingOf, GAME_TICK_MS, Presses, PRESS_EVERY_MS } from './workload.mjs';

/** Played at full speed before any client connects, so that the lifts are in their steady state. */
const LEAD_IN_MS = 2 * PRESS_EVERY_MS;
/** Long enough for any lift to serve all that is lit. */
const REST_MS = 120_000;

const traffic = meterSockets('server');
let server, presses;
let leadInAt = null;
let stopsAt = Infinity;
const counts = { pressed: 0, refused: 0, timers: 0 };

function press(lift, floor) {
  counts.pressed++;
  server.press(lift, floor, ({ ok }) => void (ok || counts.refused++));
}

serve({
  async start({ module, lifts, busy = lifts, thenRests, players, options }) {
    const { systemClock } = await importBuilt('internals');
    const { startServer } = await import(module);
    const clock = {
      now: () => leadInAt ?? Math.min(systemClock.now(), stopsAt),
      after: (delayMs, callback) => (counts.timers++, systemClock.after(delayMs, callback)),
    };
    const building = buildingOf(lifts);
    const before = cpuMs();
    leadInAt = wallNow() - LEAD_IN_MS - (thenRests ? REST_MS : 0);
    server = await startServer({ building, players, clock, ...options });
    const startCpuMs = cpuMs() - before;
    presses = new Presses(lifts, busy, leadInAt);
    for (const endsAt = leadInAt + LEAD_IN_MS; leadInAt < endsAt; leadInAt += GAME_TICK_MS) {
      presses.until(leadInAt, press);
      await nextTurn();
    }
    if (thenRests) presses.busy = 0;
    // The present moved on meanwhile.
    for (const endsAt = wallNow(); leadInAt < endsAt; leadInAt += GAME_TICK_MS)
      presses.until(leadInAt, press);
    leadInAt = null;
    if (!thenRests) setInterval(() => presses.until(clock.now(), press), GAME_TICK_MS);
    return { url: server.url, startCpuMs };
  },
  setBusy: (busy) => void (presses.busy = busy),
  read: () => ({ at: wallNow(), cpuMs: cpuMs(), ...counts, ...traffic() }),
  memory: settledMemory,
  takeLateness: () => server.takeLateness(),
  // An overloaded server may hear of it late, and its time must not go back.
  stopClockAt: (instant) => (stopsAt = Math.max(instant, wallNow())),
  facts: () => server.facts(),
  ...profiling,
});
