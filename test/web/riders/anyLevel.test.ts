import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { add, distance, magnitude, subtract } from '../../../machines/math';
import { heightOf, standingBody } from '../../../machines/rider/body';
import { levelSolids } from '../../../machines/rider/space/level';
import {
  cabinOrigin,
  cabinSolids,
  cabinVelocity,
  doorOpenness,
  stationSolids,
} from '../../../machines/rider/space/scene';
import { moved, toLocal, topAt } from '../../../machines/rider/space/solid';
import { faceOf } from '../../../machines/rider/space/structure';
import { stepRider } from '../../../machines/rider/step';
import { CAPSULE, STEP_S } from '../../../machines/rider/tuning';
import { toControls } from '../../../web/riders/controls';
import { towerWith } from '../../support/carrying';
import { randomFrom } from '../../support/random';
import { rideScene } from '../../support/rideScene';

const [FIRST_SEED, SEEDS] = [Number(process.env.SEED ?? 1), Number(process.env.SEEDS ?? 4)];
const TURNS = 30;
const SIDES = ['front', 'left', 'right', 'rear'];
const UPS = [
  [0, 0, 1],
  [0, 0, 1],
  [0.6, 0, 0.8],
  [0.8, 0, 0.6],
  [1, 0, 0],
];
/** A rider who drops past a ledge clips it until the next step, and one in a corner stays a little in it. */
const [GRAZE_METRES, GRAZE_STEPS] = [0.11, 2];

function randomSite({ pick, chance, between, below }) {
  const up = pick(UPS);
  let height = 0;
  const floors = Array.from({ length: 2 + below(4) }, (_, floor) => ({
    floor,
    height: floor && (height += pick([0.6, 1.2, 2, 3.5, 3.5, 9])),
    sides: [pick(up[2] === 1 ? SIDES : ['front', 'rear'])],
  }));
  const along = (metres) => up.map((share) => share * metres);
  const around = (metres) =>
    add(along(between(0, height)), [between(-metres, metres), between(-metres, metres), 0]);
  const blocks = Array.from({ length: below(6) }, () => ({
    position: add(around(6), [0, 0, pick([0, 0, -0.2, 1])]),
    size: pick([
      [1, 1, 1],
      [4, 0.3, 3],
      [5, 5, 0.2],
    ]),
    yaw: pick([0, between(0, 180)]),
  }));
  const cabin = { open: chance(0.4), yaw: up[2] === 1 ? pick([0, 30]) : 0 };
  const level = { ground: pick([0, 0, -1, null]), blocks, landings: chance(0.85) };
  return {
    floors,
    around,
    options: { building: towerWith({ shaft: { up }, floors, cabin }), level, combat: chance(0.5) },
  };
}

/** Worked out here, so that a fault in the step's own collision cannot hide itself. */
function depthIn(solid, [x, y, z], height) {
  const [localX, localY] = toLocal(solid, x, y);
  if (solid.bottom >= z + height - 0.01 || topAt(solid, localX) <= z + CAPSULE.stepUp + 0.01) return 0;
  const [outX, outY] = [Math.abs(localX) - solid.halfX, Math.abs(localY) - solid.halfY];
  return CAPSULE.radius - Math.hypot(Math.max(0, outX), Math.max(0, outY));
}

function surroundings(scene, body) {
  const lift = scene.liftAt('A', body.at);
  const origin = cabinOrigin(lift, body.at);
  const feet = body.lift ? add(body.position, origin) : body.position;
  const { ground, blocks } = levelSolids(scene.level);
  const cabin = cabinSolids(lift, body.at).map((solid) => moved(solid, origin));
  const stations = stationSolids(scene.level, lift, feet, 9, body.at);
  if (!body.lift) return { feet, solids: [...cabin, ...stations, ...blocks, ...(ground ? [ground] : [])] };
  // A cabin passes through its own stations and the ground, and its walls keep the level out.
  return { feet, solids: lift.info.cabin.open ? blocks : cabin };
}

/** With no level in the way, somebody in the middle of an open cabin can walk out of each open door. */
function checkWayOut(scene, at, reached) {
  const lift = scene.liftAt('A', at);
  const empty = { ...scene, level: { ground: null, blocks: [] } };
  for (const side of SIDES.filter((one) => doorOpenness(lift, one, at) === 1)) {
    const { outX, outY, reach } = faceOf(lift.info.cabin, side);
    let body = standingBody([0, 0, 0], at, 'A');
    for (let step = 0; step < 45; step++)
      body = stepRider(body, toControls({ forward: 1, yaw: Math.atan2(outY, outX) }, body), empty, at);
    const [x, y] = subtract(body.position, cabinOrigin(lift, at));
    assert(!body.lift && x * outX + y * outY > reach + 0.5, `trapped at floor ${lift.status.floor}, ${side}`);
    reached.add('way out');
  }
}

function checkStart(scene, body) {
  const { feet, solids } = surroundings(scene, body);
  const isFloor = (solid) => {
    const [x, y] = toLocal(solid, feet[0], feet[1]);
    return (
      Math.abs(x) < solid.halfX + 0.3 &&
      Math.abs(y) < solid.halfY + 0.3 &&
      Math.abs(solid.top - feet[2]) < 0.3
    );
  };
  assert(body.lift ? body.position[2] < 0.3 : solids.some(isFloor), `starts in mid-air at ${feet}`);
}

function watcher(run, players, reached) {
  const [grazes, shown, speeds] = [new Map(), new Map(), []];
  const lives = new Map(players.map(({ rider }) => [rider, rider.placements]));

  return () => {
    const { scene } = run.riders.arenaOf({ bucket: 0 });
    const now = run.clock.now();
    const cabinSpeed = magnitude(cabinVelocity(scene.liftAt('A', now), now));
    speeds.push(cabinSpeed + Math.max(...players.map(({ rider }) => magnitude(rider.body.velocity))));
    for (const { rider, frame } of players) {
      if (lives.get(rider) !== rider.placements) {
        checkStart(scene, rider.body);
        reached.add('respawn');
      }
      lives.set(rider, rider.placements);
      reached.add(rider.body.lift ? 'aboard' : 'outside');
      const { feet, solids } = surroundings(scene, rider.body);
      const depth = Math.max(0, ...solids.map((solid) => depthIn(solid, feet, heightOf(rider.body))));
      // Doors that close on a rider overlap it while they push it in.
      const isIn = depth > GRAZE_METRES && rider.life.status.alive && !rider.body.pushedAt;
      const since = isIn ? (grazes.get(rider) ?? rider.stepsRun) : undefined;
      grazes.set(rider, since);
      assert(
        !isIn || rider.stepsRun - since < GRAZE_STEPS,
        `${depth} m inside a solid at ${feet}, lift ${rider.body.lift}`,
      );
      const before = shown.get(rider);
      shown.set(rider, frame.others[0]);
      for (const { life, position, alive } of frame.others) {
        if (before?.life !== life || !alive || !players.every(({ backAt }) => now > backAt)) continue;
        // A push or a step up, spread over the three frames between two updates, adds to what speed explains.
        const most = 1.5 * Math.max(...speeds.slice(-60)) * STEP_S + 0.25;
        const metres = distance(before.position, position);
        assert(metres <= most, `seen to jump ${metres} m, from ${before.position} to ${position}`);
      }
    }
  };
}

/** Two riders roam while the lift works. Returns where they were when the server stopped. */
async function playUntilRestart(random, { floors, options }, places, reached) {
  const { pick, chance, between } = random;
  const run = rideScene({ ...options, roundTripMs: pick([0, 60, 150]) });
  const roamers = [];
  run.riders.events.on('joined', (rider) => checkStart(run.riders.arenaOf(rider).scene, rider.body));
  for (const [index, place] of places.entries())
    roamers.push(Object.assign(await run.addPlayer(`p${index}`, place), { backAt: 0 }));
  const watch = watcher(run, roamers, reached);
  const { scene } = run.riders.arenaOf({ bucket: 0 });
  // A client that has just joined catches up in a burst, which must not be a burst of running.
  run.run(300, watch);
  for (let turn = 0; turn < TURNS; turn++) {
    const now = run.clock.now();
    if (chance(0.4))
      run.command({ do: pick(['call', 'goto', 'divert']), lift: 'A', floor: pick(floors).floor });
    for (const player of roamers) {
      const [x, y] = subtract(cabinOrigin(scene.liftAt('A', now), now), player.rider.position);
      const yaw = chance(0.6) ? Math.atan2(y, x) : between(-3, 3);
      player.controls = {
        forward: chance(0.6) ? 1 : 0,
        yaw,
        sprint: chance(0.3),
        jump: chance(0.2),
        slide: chance(0.1),
      };
    }
    const dropped = chance(0.05) ? pick(roamers) : null;
    // What a client missed while it was away is no jump.
    if (dropped) Object.assign(dropped, { backAt: now + 2500 }).cut();
    run.run(between(200, 900), watch);
    dropped?.restore();
    checkWayOut(scene, run.clock.now(), reached);
  }
  return roamers.map(({ rider }) => rider.position);
}

test(
  'in any building and level, no rider is in a solid, starts in mid-air, is trapped or is seen to jump',
  async () => {
    const [failures, reached] = [[], new Set()];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const random = randomFrom(seed);
      const site = randomSite(random);
      try {
        const places = await playUntilRestart(random, site, [site.around(1), site.around(4)], reached);
        await playUntilRestart(random, site, places, reached);
      } catch (error) {
        failures.push(`SEED=${seed}: ${error.message}`);
      }
    }
    expect(failures).toEqual([]);
    if (SEEDS >= 4) expect([...reached]).toEqual(expect.arrayContaining(['aboard', 'outside', 'way out']));
    if (SEEDS >= 20) expect(reached).toContain('respawn');
  },
  20_000 * SEEDS,
);
