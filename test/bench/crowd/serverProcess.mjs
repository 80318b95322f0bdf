// Hosts one system's server for a crowd of riders, and keeps its lifts going from end to end.
import { serve } from '../harness/child.mjs';
import { cpuMs, meterSockets } from '../harness/meters.mjs';
import { importBuilt } from '../harness/product.mjs';
import { profiling } from '../harness/profiling.mjs';
import { FLOORS } from '../harness/workload.mjs';
import { crowdOf, START_MS } from './workload.mjs';

const { STEP_MS, VirtualClock } = await importBuilt('internals');

const STEPS_A_TRIP = 1200;

const traffic = meterSockets('server');
const clock = new VirtualClock(START_MS);
let server, lifts;

serve({
  async start({ module, riders }) {
    const { building, players } = crowdOf(riders);
    lifts = building.lifts;
    server = await (await import(module)).startServer({ building, players, clock });
    return { url: server.url };
  },
  step(step) {
    if (step % STEPS_A_TRIP === 1)
      for (const { id } of lifts) server.goTo(id, step % (2 * STEPS_A_TRIP) === 1 ? FLOORS.count - 1 : 0);
    clock.advance(START_MS + step * STEP_MS - clock.now());
  },
  read: () => ({ cpuMs: cpuMs(), ...traffic() }),
  places: () => server.places(),
  ...profiling,
});
