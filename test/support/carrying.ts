import { distance, subtract } from '../../machines/math';
import { cabinsOf } from '../../server/engine/world/cabinHistory';
import { rideScene } from './rideScene';

export const NORTH = Math.PI / 2;

/** One lift, A, with ten stops 3.5 m apart. Its front door is at y = -1.2. */
export const towerWith = (lift = {}, profile = {}) => ({
  profiles: { default: profile },
  lifts: [{ id: 'A', floors: { count: 10, spacing: 3.5 }, ...lift }],
});

export const SHAFTS = {
  upright: {},
  tilted: { shaft: { up: [0.6, 0, 0.8] } },
  level: { shaft: { up: [1, 0, 0] } },
  open: { cabin: { open: true } },
};

export const goto = (scene, floor, travelMs = undefined) =>
  scene.command({ do: 'goto', lift: 'A', floor, ...(travelMs && { travelMs }) });

/** A rider standing in A and an observer outside. `drift` holds the furthest that each side has had it from its spot. */
export async function standingScene(options) {
  const scene = rideScene(options);
  const spot = [0.3, 0.2, 0];
  const [player, observer] = [await scene.addPlayer('p', spot), await scene.addPlayer('o', [0, -8, 0])];
  const cabins = cabinsOf(scene.world, () => scene.clock.now());
  const drift = { server: 0, own: 0, observer: 0 };
  const note = (side, feet, floor) => {
    drift[side] = Math.max(drift[side], distance(subtract(feet, floor), spot));
  };
  const floorShownTo = ({ client, frame }) => client.lifts.get('A', frame.at).shownPosition;
  const watchClients = () => {
    note('own', player.frame.me.position, floorShownTo(player));
    note('observer', observer.frame.others[0].position, floorShownTo(observer));
  };
  const watch = (ms) =>
    scene.run(ms, () => {
      note('server', player.rider.position, cabins.pose('A', player.rider.track.latest.at).position);
      watchClients();
    });
  scene.run(600);
  return { ...scene, player, observer, drift, watch, watchClients };
}

/** Up 31.5 m and down again, each way in `travelMs`. */
export async function measureDrift({ travelMs, ...options }) {
  const scene = await standingScene({
    building: towerWith({}, { doorOpenMs: 100, doorDwellMs: 100, doorCloseMs: 100 }),
    ...options,
  });
  const heights = [9, 0].map((floor) => {
    goto(scene, floor, travelMs);
    scene.watch(travelMs + 800);
    return scene.player.rider.position[2];
  });
  return { ...scene.drift, heights };
}

const largest = (corrections) => Math.max(0, ...corrections);

/** Ten seconds of random walking, sprinting, sliding and jumping in a 6 m cabin that travels all the while. */
export async function measureMoving(options) {
  const scene = rideScene({ building: towerWith({ cabin: { width: 6, depth: 6 } }), ...options });
  const player = await scene.addPlayer('p', [0, 0, 0]);
  const moves = new Set();
  const noteMove = () => {
    const { sliding, jump } = player.rider.body;
    if (sliding || jump) moves.add(jump ?? 'slide');
  };
  const hold = (controls, ms) => {
    player.controls = controls;
    scene.run(ms, noteMove);
  };
  goto(scene, 9, 12_000);
  for (const sprint of [false, true, true, false, true, true]) {
    const [x, y] = player.ride.update().me.position;
    const run = { forward: 1, sprint, yaw: Math.atan2(-y, -x) + 0.4 * scene.random() };
    hold(run, 250);
    hold({ ...run, ...(sprint && !moves.has('slide') ? { slide: true } : { jump: true }) }, 650);
    hold({}, 200);
    hold({ jump: true }, 550);
  }
  return { metres: largest(player.corrections), moves: [...moves].sort(), lift: player.rider.body.lift };
}

/** Walks from the landing to `stopAtY`, and stands there until the doors have shut. */
async function measureWalkIn(stopAtY, countsFromMs, options) {
  const scene = rideScene({ building: towerWith(), ...options });
  const player = await scene.addPlayer('p', [0, -3, 0]);
  scene.command({ do: 'call', lift: 'A', floor: 0 });
  player.controls = { forward: 1, yaw: NORTH };
  const stopThere = () => {
    if (player.frame.me.position[1] > stopAtY) player.controls = {};
  };
  scene.run(countsFromMs, stopThere);
  player.corrections.length = 0;
  scene.run(6000 - countsFromMs, stopThere);
  return { metres: largest(player.corrections), body: player.rider.body, shown: player.frame.me };
}

/** The doors open on a press that the rider hears of late, as it walks into them. */
export const measureBoarding = (options) => measureWalkIn(0, 0, options);
/** Counts from when the doors are open. */
export const measurePush = (options) => measureWalkIn(-1.4, 1000, options);
