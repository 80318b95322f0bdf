import { createHash } from 'node:crypto';
import { VirtualClock } from '../support/virtualClock';
import { randomFrom } from '../support/random';
import { Host } from './host';
import { Ledger } from './ledger';
import { memoryDisk } from './memoryStore';
import { PARTS } from './parts';
import { Peer } from './peer';
import { BUCKETS } from './site';
import { act, FAULTS, somewhere } from './workload';

const START_MS = 1_000_000;
const STEPS = 600;
const PLAYERS = 6;
/** Longer than any stall, outage or request timeout, and than a lift needs to visit every floor. */
const SETTLE_MS = 40_000;

/** A set of runs proves little unless all of these happened in it. */
const MUST_HAPPEN = [
  ...['disconnect', 'lost request', 'lost answer', 'congested link', 'client stall', 'server stall'],
  ...['failed write', 'crash', 'crash with uncommitted requests', 'crash between commit and answer'],
  ...['retry of an applied request', 'retry of an applied toggle', 'bucket change', 'stream-out by distance'],
  ...['ok adopt', 'ok remove', 'ok adoptCompartment', 'ok removeCompartment', 'scope stop', 'served press'],
];

export const neverHappened = (counts) =>
  [...MUST_HAPPEN, ...PARTS.flatMap((part) => part({}).mustHappen)].filter((kind) => !counts.has(kind));

function populate(run) {
  const { random, host } = run;
  const players = Array.from({ length: PLAYERS }, (_, index) => ({ id: `p${index}`, role: 'player' }));
  for (const { id } of players) host.place(id, somewhere(random, random.pick(BUCKETS)));
  return [
    ...players.map((identity) => new Peer(run, identity)),
    ...['o0', 'o1', 'o2'].map((id) => new Peer(run, { id, role: 'operator' })),
    new Peer(run, { id: 'v0', role: 'viewer' }, { buckets: [random.pick(BUCKETS)] }),
  ];
}

/** Takes away every reason that a lift may have to wait. */
function releaseLifts({ host, ledger, parts }) {
  const give = (command) => host.give('janitor', command, 'operator');
  for (const lift of host.world.lifts.keys()) {
    give({ do: 'power', lift, value: true });
    give({ do: 'lock', lift, value: false });
    give({ do: 'resume', lift });
  }
  for (const part of parts) part.release?.(give);
  for (const compartment of ledger.boxesOut) give({ do: 'toggle', compartment });
}

/**
 * Throws at the first broken promise. Adds what happened to `counts`, and returns a digest of the whole run.
 * The oracles run no chart. They check that:
 *
 * - No cabin leaves with a door open or a box out. A teleport may pass a box.
 * - Every request is answered, an `ok` is stored first, and none applies twice. Each box ends as its toggles say.
 * - The doors open for every accepted press, unless a cancel, teleport or removal withdrew it.
 * - No update or command crosses a bucket, and nothing streams in or out on the wrong side of an edge.
 * - No client sees a revision go back, two states under one revision, or an update before a snapshot.
 * - Every client ends with exactly what it should see, and a peer whose link is full is sent nothing unasked.
 * - An accepted hall call is lit in exactly one car until it is answered, and in a free car if there is one.
 *   Cars keep their stored loads, and park.
 * - A rider's feet stay on its cabin's floor, and it stays in a cabin that moves.
 * - A script's timer fires once at its own time, its commands and the game's signals arrive once, and a cabin
 *   that it holds stays.
 * - The host is told of no change before its write, and sees no revision go back, except that a crash on a full
 *   disk repeats the same events.
 */
export async function simulate(
  seed,
  { openStore = memoryDisk(), counts = new Map(), trace, parts: makers = PARTS } = {},
) {
  const [clock, random, digest] = [new VirtualClock(START_MS), randomFrom(seed), createHash('sha1')];
  const note = (kind, ...details) => {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const line = `${(clock.now() - START_MS).toFixed(1).padStart(9)}  ${kind} ${details.length > 0 ? JSON.stringify(details) : ''}`;
    digest.update(line);
    trace?.(line);
  };
  const run = { clock, random, note, isCalm: true };
  const parts = (run.parts = makers.map((make) => make(run)));
  run.ledger = new Ledger(note, parts);
  const host = (run.host = new Host(run, openStore));
  // Awaiting lets the clients' promises settle.
  const pass = async (ms) => await Promise.resolve(clock.advance(ms));
  try {
    host.start();
    run.peers = populate(run);
    const everyPeer = [...run.peers, ...parts.flatMap((part) => part.peers?.() ?? [])];
    await pass(100);

    run.isCalm = false;
    // Each seed leaves some faults out, so that the others get to run deep.
    const faults = [...FAULTS, ...parts.flatMap((part) => part.faults ?? [])].filter(() =>
      random.chance(0.75),
    );
    for (let step = 0; step < STEPS; step++) {
      act(run);
      for (const part of parts) if (part.act && random.chance(0.3)) part.act();
      if (random.chance(0.12)) random.pick(faults)?.(run, random.pick(everyPeer));
      await pass(random.chance(0.4) ? 0 : random.between(0, 200));
    }

    run.isCalm = true;
    host.dies = null;
    for (const peer of everyPeer) peer.losesNext = null;
    for (const part of parts) part.calm?.();
    note('calm');
    await pass(SETTLE_MS);
    run.ledger.checkToggles(host.world);
    for (const peer of everyPeer) peer.checkConverged();
    releaseLifts(run);
    await pass(SETTLE_MS);
    run.ledger.checkServed(host.world);
    for (const part of parts) part.atEnd?.();
    for (const peer of everyPeer) peer.checkConverged();
    return digest.digest('hex');
  } catch (error) {
    throw new Error(`Seed ${seed}: ${error.message}\nReplay: npm run simulate:system -- --seed ${seed}`, {
      cause: error,
    });
  } finally {
    if (host.isUp) host.disk?.close();
  }
}
