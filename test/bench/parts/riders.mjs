import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPeers } from '../harness/installPeers.mjs';
import { started } from '../harness/load.mjs';
import { amount } from '../report/figures.mjs';

const at = (path) => new URL(path, import.meta.url).href;

const [IN_SIGHT, CROWD, STEPS_A_S, WARM_UP_S] = [32, 400, 60, 4];
const ours = { server: at('../crowd/hoistwayServer.mjs'), client: at('../crowd/hoistwayClient.mjs') };
const plain = { ...ours, client: at('../crowd/plainClient.mjs') };
const colyseus = {
  server: at('../peers/colyseusCrowdServer.mjs'),
  client: at('../peers/colyseusCrowdClient.mjs'),
};

const RUNS = {
  few: { title: 'Hoistway', riders: IN_SIGHT + 1, ...ours },
  fewPlain: { title: 'Hoistway, plain JSON', riders: IN_SIGHT + 1, ...plain },
  fewColyseus: { title: 'Colyseus, int16', riders: IN_SIGHT + 1, ...colyseus },
  crowd: { title: 'Hoistway', riders: CROWD, ...ours },
  crowdColyseus: { title: 'Colyseus, int16', riders: CROWD, ...colyseus },
};

/**
 * Plays so many seconds of the game in both processes, and returns the real seconds that it took. It keeps to
 * real time where it can, and otherwise slows the game, so that a busy machine does not change the work done.
 */
function playerOf(children) {
  let step = 0;
  return async (seconds) => {
    const from = performance.now();
    for (let done = 1; done <= seconds * STEPS_A_S; done++) {
      step++;
      await Promise.all(children.map((child) => child.call('step', step)));
      const spareMs = from + (done * 1000) / STEPS_A_S - performance.now();
      if (spareMs > 0) await sleep(spareMs);
    }
    return (performance.now() - from) / 1000;
  };
}

/** Everyone stops, and the first rider must then be shown 32 others where the server has them, seen from above. */
async function checkEndState(server, clients, play) {
  await clients.call('rest');
  for (let tries = 0; tries < 10; tries++) {
    await play(0.5);
    const [truth, shown] = [new Map(await server.call('places')), await clients.call('places')];
    const isRight = ([id, [x, y]]) => Math.hypot(x - truth.get(id)[0], y - truth.get(id)[1]) < 0.01;
    if (shown.length === IN_SIGHT && shown.every(isRight)) return;
  }
  throw new Error("The client did not end in the server's state.");
}

async function cost({ riders, ...system }, { seconds, profile }) {
  let server, clients;
  try {
    server = await started(at('../crowd/serverProcess.mjs'), 'start', { module: system.server, riders });
    const settings = { module: system.client, url: server.url, riders };
    clients = await started(at('../crowd/clientProcess.mjs'), 'connect', settings);
    const play = playerOf([server, clients]);
    const read = async () => ({ ...(await server.call('read')), ...(await clients.call('read')) });
    await play(WARM_UP_S);
    if (profile) await server.call('startProfile');
    const before = await read();
    const realSeconds = await play(seconds);
    const after = await read();
    if (profile) await server.call('writeProfile', profile);
    await checkEndState(server, clients, play);
    const spent = (name) => after[name] - before[name];
    return {
      cpuMsPerS: spent('cpuMs') / seconds,
      bytesPerRiderS: spent('sent') / riders / seconds,
      updatesPerS: spent('updates') / realSeconds,
    };
  } finally {
    await clients?.stop();
    await server?.stop();
  }
}

export default {
  about: 'server CPU and bytes a moving rider, against Colyseus',

  async run({ quick, seconds, profile, progress }) {
    installPeers();
    if (profile) mkdirSync(profile, { recursive: true });
    const result = {};
    for (const [name, run] of Object.entries(RUNS)) {
      progress(`${run.title}, ${run.riders} riders`);
      const file = profile && join(profile, `riders-${name}.cpuprofile`);
      result[name] = await cost(run, { seconds: seconds ?? (quick ? 3 : 6), profile: file });
    }
    return result;
  },

  table: (result) => [
    ['System', 'Riders', 'Server CPU, ms/s', 'Bytes a rider a second', 'Updates a real second'],
    ...Object.entries(result).map(([name, { cpuMsPerS, bytesPerRiderS, updatesPerS }]) => [
      RUNS[name].title,
      ...[RUNS[name].riders, cpuMsPerS, bytesPerRiderS, updatesPerS].map((value) => amount(value)),
    ]),
  ],

  figures: ({ few, crowd }) => [
    { what: `Bytes a second to a rider who sees ${IN_SIGHT} move`, value: few.bytesPerRiderS, atMost: 8000 },
    { what: `Server CPU with ${CROWD} riders`, value: crowd.cpuMsPerS, unit: 'ms/s', atMost: 1000 },
    {
      what: `Updates a real second with ${CROWD} riders`,
      value: Number(crowd.updatesPerS.toFixed(1)),
      atLeast: 20,
    },
  ],
};
