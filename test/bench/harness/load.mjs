import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startChild } from './child.mjs';
import { differences } from './endState.mjs';
import { installPeers } from './installPeers.mjs';
import { wallNow } from './meters.mjs';
import { OUTPUT } from './product.mjs';
import { mean, sum } from './statistics.mjs';
import { SYSTEMS } from './systems.mjs';
import { buildingOf, liftsInSight, playersOf } from './workload.mjs';

const CATCH_UP_MS = 5000;

export async function started(file, name, argument) {
  const child = startChild(new URL(file, import.meta.url));
  try {
    return { ...child, ...(await child.call(name, argument)) };
  } catch (error) {
    await child.stop();
    throw error;
  }
}

/** A server process with `busy` of its `lifts` kept working. Ours hands `options` on to `createServer`. */
export function startServer({ system = SYSTEMS.hoistway, lifts, busy, thenRests, players, options }) {
  const settings = {
    module: system.server,
    lifts,
    busy,
    thenRests,
    players,
    options: { ...system.options, ...options },
  };
  return started('./serverProcess.mjs', 'start', settings);
}

/** One node of a service. It presses nothing until it is told to `play`. */
export const startNode = (settings) => started('./nodeProcess.mjs', 'start', settings);

/** A process with one client for each player, dealt out over the `urls`. Any server will do. */
export function startClients({ system = SYSTEMS.hoistway, urls, players }) {
  const settings = { module: system.client, urls, players, options: system.options };
  return started('./clientProcess.mjs', 'connect', settings);
}

/** What the processes spend while `meanwhile` runs. `servers` is empty for those that were started elsewhere. */
export async function measure({ servers, clients, players }, meanwhile) {
  const read = () => Promise.all([clients, ...servers].map((child) => child.call('read')));
  const before = await read();
  await meanwhile();
  const after = await read();
  const perS = (n, name) => ((after[n][name] - before[n][name]) * 1000) / (after[n].at - before[n].at);
  const ofServers = (name) => servers.reduce((total, _, n) => total + perS(n + 1, name), 0);
  // Clients that fall behind have read less than was sent, so the servers' own count is the better one.
  const [counted, bytesPerS] =
    servers.length > 0 ? [after.slice(1), ofServers('sent')] : [after, perS(0, 'received')];
  if (sum(counted.map(({ sockets }) => sockets)) < players.length)
    throw new Error('Some sockets escaped the byte count.');
  if (after[0].sockets !== before[0].sockets) throw new Error('A client lost its connection.');
  return {
    cpuMsPerS: ofServers('cpuMs'),
    bytesPerClientS: bytesPerS / players.length,
    sentBytesPerClientS: perS(0, 'sent') / players.length,
    clientsCpuMsPerS: perS(0, 'cpuMs'),
    pressesPerS: ofServers('pressed'),
    refusalsPerS: ofServers('refused'),
    timersPerS: ofServers('timers'),
  };
}

/** Stops every clock at one instant, with lifts in mid-trip, and throws unless the clients then agree. */
export async function checkEndState({ servers, clients, players, lifts, buckets }) {
  const building = buildingOf(lifts, buckets);
  const sights = players.map(({ position, bucket }) => liftsInSight(building, position, bucket));
  const soon = wallNow() + 300;
  const at = Math.max(...(await Promise.all(servers.map((server) => server.call('stopClockAt', soon)))));
  await clients.call('stopClockAt', at);
  await sleep(at + 100 - wallNow());
  const truth = (await Promise.all(servers.map((server) => server.call('facts')))).flat();
  for (const givesUpAt = wallNow() + CATCH_UP_MS; ;) {
    await sleep(100);
    const held = await clients.call('facts', at);
    const wrong = differences(
      truth,
      held.map((client, n) => ({ ...client, shouldSee: sights[n] })),
    );
    if (wrong.length === 0) break;
    if (wallNow() > givesUpAt)
      throw new Error(
        `The clients did not end in the server's state. Of ${wrong.length} differences:\n${wrong.slice(0, 8).join('\n')}`,
      );
  }
  return {
    liftsSeen: mean(sights.map(({ length }) => length)),
    busyShare: mean(truth.map(({ state }) => Number(state !== 'idle'))),
  };
}

/** Starts a server and its clients, gives them to `use`, checks the end state and stops them. */
export async function underLoad({ system = SYSTEMS.hoistway, lifts, busy, clients: count, options }, use) {
  if (system.isPeer) installPeers();
  const players = playersOf({ lifts, clients: count });
  await mkdir(OUTPUT, { recursive: true });
  // Not in the temporary folder, which may be held in memory.
  const data = system.stores ? await mkdtemp(join(OUTPUT, 'data-')) : undefined;
  let server, clients;
  try {
    server = await startServer({ system, lifts, busy, players, options: { data, ...options } });
    clients = await startClients({ system, urls: [server.url], players });
    const load = { server, servers: [server], clients, players, lifts };
    return { ...(await use(load)), ...(await checkEndState(load)) };
  } finally {
    await clients?.stop();
    await server?.stop();
    if (data) await rm(data, { recursive: true });
  }
}

/** The usual measure: a warm-up, then a window. Given the start of a file name as `profile`, the window is profiled. */
export const steadyCost = (setting, { warmUpS, seconds, profile }) =>
  underLoad(setting, async (load) => {
    await sleep(warmUpS * 1000);
    const profiled = profile ? ['server', 'clients'] : [];
    for (const name of profiled) await load[name].call('startProfile');
    const cost = await measure(load, () => sleep(seconds * 1000));
    for (const name of profiled) await load[name].call('writeProfile', `${profile}.${name}.cpuprofile`);
    return cost;
  });
