import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILDING, flip, launch, LIFT_IDS } from './load.mjs';
import { BEAT_MS } from './scripts.mjs';

/** These lifts have their locks flipped by a script, at a signal. */
const SCRIPTED = new Set(LIFT_IDS.slice(0, 8));
const LIFTS = [
  ...BUILDING.lifts.map((lift) => (SCRIPTED.has(lift.id) ? { ...lift, script: 'flipper' } : lift)),
  { ...BUILDING.lifts[0], id: 'drum', script: 'drum' },
];

function request(lift, number) {
  const plain = flip(lift, number);
  return SCRIPTED.has(lift) ? { ...plain, command: { do: 'signal', lift, event: 'FLIP' } } : plain;
}

/** The server read its lifts at some instant between `from` and `to`. */
async function look(server) {
  const from = Date.now();
  const lifts = await server.lifts();
  return { lifts, from, to: Date.now() };
}

/** Whether the drum has beaten once for each period, downtime included, and given one command for each beat. */
function keepsTime(first, last) {
  const [beats, revisions] = ['load', 'revision'].map(
    (key) => last.lifts.get('drum')[key] - first.lifts.get('drum')[key],
  );
  const [least, most] = [(last.from - first.to) / BEAT_MS - 1, (last.to - first.from) / BEAT_MS + 1];
  return beats === revisions && beats >= Math.floor(least) && beats <= Math.ceil(most);
}

export const faultsIn = ({ lost, appliedTwice, mistimed }) => lost + appliedTwice + mistimed;

/** The kill comes at a different point of the load in each round. */
const answersBeforeKill = (round) => 40 + ((round * 97) % 260);

/** Kills `hoistway serve` under load again and again, and counts what the next one finds. */
export async function crashRounds(rounds, flagsFor = (folder) => ['--data', join(folder, 'data')]) {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-crash-'));
  const building = join(folder, 'building.json');
  writeFileSync(building, JSON.stringify({ lifts: LIFTS }));
  const args = [
    resolve('dist/cli.js'),
    'serve',
    building,
    '--port',
    '0',
    '--scripts',
    resolve('test/crash/scripts.mjs'),
    ...flagsFor(folder),
  ];
  const answered = new Map(LIFT_IDS.map((id) => [id, 0]));
  const tally = { answered: 0, cutOff: 0, storedButUnanswered: 0, lost: 0, appliedTwice: 0, mistimed: 0 };

  /** Says whether it was answered. */
  async function send(server, lift, number) {
    for (;;) {
      const result = await server.ask(request(lift, number));
      if (!result || result.ok) return result !== null;
      if (result.reason !== 'rate_limited') throw new Error(`A request was refused: ${result.message}`);
      await sleep(5);
    }
  }

  async function load(server, round) {
    const killAt = tally.answered + answersBeforeKill(round);
    let killed;
    async function keepAsking(lift) {
      while (await send(server, lift, answered.get(lift) + 1)) {
        answered.set(lift, answered.get(lift) + 1);
        if (++tally.answered === killAt) killed = sleep(round % 12).then(server.kill);
      }
      tally.cutOff += 1;
    }
    await Promise.all(LIFT_IDS.map(keepAsking));
    if (!killed) throw new Error('The connection ended before the kill.');
    await killed;
  }

  /** Retries the request that was cut off, after the two before it, as if their answers had been lost too. */
  async function retry(server, lift) {
    const next = answered.get(lift) + 1;
    for (let number = Math.max(1, next - 2); number <= next; number++) await send(server, lift, number);
    answered.set(lift, next);
    tally.answered += 1;
  }

  async function verify(server, first) {
    const surplus = async () => {
      const lifts = await server.lifts();
      return LIFT_IDS.map((id) => lifts.get(id).revision - first.lifts.get(id).revision - answered.get(id));
    };
    if (!keepsTime(first, await look(server))) tally.mistimed += 1;
    for (const extra of await surplus()) {
      if (extra < 0) tally.lost -= extra;
      if (extra === 1) tally.storedButUnanswered += 1;
    }
    await Promise.all(LIFT_IDS.map((lift) => retry(server, lift)));
    for (const extra of await surplus()) tally[extra < 0 ? 'lost' : 'appliedTwice'] += Math.abs(extra);
  }

  let server;
  try {
    server = await launch(args);
    const first = await look(server);
    for (let round = 0; round < rounds && faultsIn(tally) === 0; round++) {
      await load(server, round);
      server = await launch(args);
      await verify(server, first);
    }
    return tally;
  } finally {
    await server?.kill();
    rmSync(folder, { recursive: true });
  }
}
