// CPU time of a server step with 200 active riders. Then of a step among many blocks.
import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { aimDirection } from '../../machines/rider/input';
import { STEP_MS } from '../../machines/rider/tuning';
import { Authority } from '../../server/engine/authority';
import { setLevel } from '../../server/engine/levels';
import { resolveRiderSettings } from '../../server/engine/riderOptions';
import { Riders } from '../../server/engine/world/riders/riders';
import { World } from '../../server/engine/world/world';
import { randomFrom } from '../support/random';
import { VirtualClock } from '../support/virtualClock';

const [RIDERS, LIFTS, FLOORS, WARM_STEPS, STEPS, TARGET_MS] = [200, 20, 10, 240, 360, 4];
const random = randomFrom(1);
const baseOf = (lift) => [(lift % 5) * 12, Math.floor(lift / 5) * 12, 0];
const lifts = Array.from({ length: LIFTS }, (_, n) => ({
  id: `L${n}`,
  shaft: { base: baseOf(n) },
  floors: { count: FLOORS, spacing: 3.5 },
}));
const places = Array.from({ length: RIDERS }, (_, n) => {
  const [x, y] = baseOf(n % LIFTS);
  return [x, y - 3, 3.5 * random.below(FLOORS)];
});
const clock = new VirtualClock();
const authority = new Authority(World.of(resolveBuilding({ lifts }).building, 0), clock);
const { world } = authority;
const riders = new Riders(world, resolveRiderSettings({ combat: true, weapons: places }));
const all = places.map((position, n) => {
  world.players.set(`p${n}`, { position, bucket: 0, alive: true });
  const { rider } = riders.join(`p${n}`, 0);
  riders.arenaOf(rider).combat.equip(rider, 0);
  if (n < RIDERS / 2) riders.place(rider, [0, 0, 0], `L${n % LIFTS}`, 0);
  return rider;
});
const arena = riders.arenaOf(all[0]);

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

let number = 0;

/** Returns the step's CPU time. */
function step() {
  number++;
  arena.combat.effects.length = 0;
  clock.advance(STEP_MS);
  const at = clock.now();
  for (const [lift, { status }] of world.lifts) {
    const command = { do: 'goto', lift, floor: random.below(FLOORS) };
    if (status.state === 'idle') authority.request({ id: 'bench', role: 'operator' }, { command }, () => {});
  }
  for (const [n, rider] of all.entries()) {
    // Each runs in circles, jumps now and then, and fires once a second.
    const aim = { yaw: ((number / 15 + n) % (2 * Math.PI)) - Math.PI, pitch: 0 };
    const shot = (number + n) % 60 === 0 ? aimDirection(aim) : undefined;
    rider.inputs.add([
      { number, at, forward: 1, right: 0, ...aim, flags: random.chance(0.01) ? 4 : n % 2, shot },
    ]);
  }
  return cpuMs(() => riders.tick(at));
}

const times = Array.from({ length: WARM_STEPS + STEPS }, step).slice(WARM_STEPS);
const mean = (list) => list.reduce((sum, ms) => sum + ms) / list.length;
const p99 = times.toSorted((a, b) => a - b)[Math.floor(STEPS * 0.99)];
console.log(`${RIDERS} riders, ${all.filter(({ body }) => body.lift !== null).length} in cabins at the end`);
console.log(`step: mean ${mean(times).toFixed(2)} ms, 99th percentile ${p99.toFixed(2)} ms`);
if (mean(times) > TARGET_MS) {
  console.error(`The mean step is over the target of ${TARGET_MS} ms.`);
  process.exitCode = 1;
}

// Crates all over the same 300 m square round the lifts, so ten times the blocks are ten times as dense too.
const crates = (length) =>
  Array.from({ length }, () => ({
    position: [random.below(3000) / 10 - 125, random.below(3000) / 10 - 125, 3.5 * random.below(FLOORS)],
    size: [1, 1, 1],
    yaw: random.below(90),
  }));
const levels = [1000, 10_000].map((count) => ({ blocks: crates(count), ms: [] }));
// By turns, so that a busy moment on the machine falls on both.
for (let turn = 0; turn < 4; turn++) {
  for (const { blocks, ms } of levels) {
    setLevel('bench', riders.settings.levels, { blocks }, 0);
    ms.push(...Array.from({ length: 90 }, step).slice(30));
  }
}
const [few, many] = levels.map(({ ms }) => mean(ms));
console.log(
  `step among 1,000 blocks: ${few.toFixed(2)} ms, among 10,000: ${many.toFixed(2)} ms, ratio ${(many / few).toFixed(2)}`,
);
if (many >= 2 * few) {
  console.error('Ten times the blocks take twice the time or more.');
  process.exitCode = 1;
}
