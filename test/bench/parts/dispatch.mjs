import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { importBuilt } from '../harness/product.mjs';
import { median } from '../harness/statistics.mjs';

const [CARS, FLOORS] = [8, 40];
const BANK = {
  lifts: Array.from({ length: CARS }, (_, car) => ({
    id: `L${car}`,
    bank: 'main',
    floors: { count: FLOORS },
  })),
};
const FLOOD = { pattern: 'interfloor', rate: 10_000, seed: 1 };

function cpuMsOf(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function pressEveryButton(world) {
  for (let floor = 1; floor < FLOORS - 1; floor++) {
    for (const direction of ['up', 'down']) {
      const { ok } = world.execute(
        { id: 'o', role: 'operator' },
        { do: 'hall', bank: 'main', floor, direction },
        0,
      );
      if (!ok) throw new Error('A hall call was refused.');
    }
  }
}

/** The longest that the event loop was held while a server did what it was asked. */
async function longestTurnMs(request, seconds) {
  const { createServer } = await importBuilt('server');
  const server = await createServer({ building: BANK, port: 0 });
  const socket = io(server.url, { auth: { token: server.token }, transports: ['websocket'] });
  try {
    await new Promise((resolve) => socket.once('sync', resolve));
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    let refusal;
    socket.emit('traffic', request, (answer) => (refusal = answer.ok ? undefined : answer.message));
    await sleep(seconds * 1000);
    if (refusal) throw new Error(refusal);
    return delays.max / 1e6;
  } finally {
    socket.close();
    await server.close();
  }
}

export default {
  about: 'a bank of 8 cars and 40 floors under load',

  async run({ quick, seconds = quick ? 3 : 15 }) {
    const { DISPATCHERS, finish, handlingCapacity, planTraffic, study, World } =
      await importBuilt('internals');
    const { building } = (await importBuilt('index')).resolveBuilding(BANK);
    const planAt = (rate) => planTraffic(building, { pattern: 'lunch', rate, seed: 1 });
    const rate = 0.8 * finish(handlingCapacity(building, planAt(1), DISPATCHERS.eta));
    const burstMs = median([1, 2, 3].map(() => cpuMsOf(() => pressEveryButton(World.of(building, 0)))));
    const hours = quick ? 1 : 24;
    let day;
    const dayMs = cpuMsOf(() => (day = finish(study(building, planAt(rate), DISPATCHERS.eta, hours * 60))));
    if (day.overloaded) throw new Error(day.overloaded);
    return {
      burstMs,
      hours,
      passengers: day.journeys.length,
      daySeconds: dayMs / 1000,
      liveMs: await longestTurnMs({ do: 'start', demand: FLOOD }, seconds),
      compareMs: await longestTurnMs({ do: 'compare', demand: FLOOD, minutes: 60 }, seconds),
    };
  },

  figures: ({ burstMs, hours, passengers, daySeconds, liveMs, compareMs }) => [
    { what: 'CPU for 76 hall calls at once', value: burstMs, unit: 'ms', atMost: 100 },
    {
      what: `CPU for ${hours} hours and ${passengers.toLocaleString('en')} passengers`,
      value: daySeconds,
      unit: 's',
      atMost: (60 * hours) / 24,
    },
    { what: 'Longest turn of the event loop, in live traffic', value: liveMs, unit: 'ms', atMost: 50 },
    { what: 'Longest turn of the event loop, in a comparison', value: compareMs, unit: 'ms', atMost: 50 },
  ],
};
