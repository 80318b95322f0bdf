import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { steadyCost } from '../harness/load.mjs';
import { median } from '../harness/statistics.mjs';
import { SYSTEMS } from '../harness/systems.mjs';
import { amount } from '../report/figures.mjs';

const QUICK_SYSTEMS = ['hoistway', 'colyseusHeights', 'colyseusPlans'];
const TARGETS = {
  colyseusHeights: { bytes: 20, cpu: 3 },
  colyseusPlans: { bytes: 1.5, cpu: 1.25, clients: 1 },
};

const medians = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));

export default {
  about: 'server CPU and bytes a client, against Colyseus',

  async run({ quick, systems, lifts, clients, seconds, rounds, profile, progress }) {
    const names = systems ?? (quick ? QUICK_SYSTEMS : Object.keys(SYSTEMS));
    const window = { warmUpS: quick ? 2 : 5, seconds: seconds ?? (quick ? 4 : 10) };
    if (profile) mkdirSync(profile, { recursive: true });
    const runs = Object.fromEntries(names.map((name) => [name, []]));
    // The systems take turns, so that a slow spell of the machine does not fall on one alone.
    for (let round = 0; round < rounds; round++) {
      for (const name of names) {
        const system = SYSTEMS[name];
        progress(system.title);
        const file = profile && join(profile, name);
        runs[name].push(await steadyCost({ system, lifts, clients }, { ...window, profile: file }));
      }
    }
    return Object.fromEntries(names.map((name) => [name, medians(runs[name])]));
  },

  table: (result) => [
    [
      'System',
      'Server CPU, ms/s',
      'Bytes a client a second',
      "Clients' CPU, ms/s",
      'Lifts seen',
      'Lifts busy',
    ],
    ...Object.entries(result).map(
      ([name, { cpuMsPerS, bytesPerClientS, clientsCpuMsPerS, liftsSeen, busyShare }]) => [
        SYSTEMS[name].title,
        amount(cpuMsPerS),
        amount(bytesPerClientS),
        amount(clientsCpuMsPerS),
        amount(liftsSeen),
        amount(busyShare * 100, '%'),
      ],
    ),
  ],

  figures: ({ hoistway, ...others }) =>
    Object.entries(TARGETS).flatMap(([name, { bytes, cpu, clients }]) => {
      if (!hoistway || !others[name]) return [];
      const times = (what, field, atLeast) => ({
        what: `${SYSTEMS[name].title}: its ${what} over ours`,
        value: others[name][field] / hoistway[field],
        unit: '×',
        atLeast,
      });
      const ofClients = clients ? [times("clients' CPU", 'clientsCpuMsPerS', clients)] : [];
      return [times('bytes', 'bytesPerClientS', bytes), times('CPU', 'cpuMsPerS', cpu), ...ofClients];
    }),
};
