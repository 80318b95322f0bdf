import { faultOfHit } from '../../machines/rider/combat/hits';
import { DEFAULT_KIND } from '../../machines/rider/combat/weapon';
import { add, distance, scale, subtract } from '../../machines/math';
import { rideScene } from '../support/rideScene';

export const PLACES = ['in one cabin', 'from outside at an open platform'];

const SPEED = 10;
const POST = [20, 0, 40];
const QUICK_STOPS = { cruiseSpeed: SPEED, doorOpenMs: 100, doorDwellMs: 100, doorCloseMs: 100 };
const LONGEST_MS_A_HIT = 2000;

/** Judges each claim a second time, with the target, its cabin and the doors as they are now. */
function judgeBothWays({ riders, clock }, victim, tally) {
  const { combat, scene } = riders.arenaOf(victim);
  const [fire, claim, shots] = [combat.fire.bind(combat), combat.claim.bind(combat), new Map()];
  combat.fire = (rider, input) => {
    fire(rider, input);
    shots.set(input.number, combat.effects.at(-1));
  };
  combat.claim = (rider, hit, answer) =>
    claim(rider, hit, (verdict) => {
      const now = clock.now();
      const shot = { ...shots.get(hit.shot), at: now - hit.flightMs };
      const present = {
        scene,
        shot,
        target: victim.track.latest,
        marginMetres: riders.settings.hitMarginMetres,
        now,
      };
      tally.claimed++;
      if (verdict.ok) tally.accepted++;
      else tally.refusals.push(verdict.message);
      if (shot.origin && faultOfHit({ ...hit, seenAt: now }, present) === null) tally.withoutRewind++;
      answer(verdict);
    });
}

/** A shooter aims at what it is shown of a strafing target, and fires whenever the cabin is at full speed. */
export async function honestHits(place, roundTripMs, wanted) {
  const isOutside = place === PLACES[1];
  const scene = rideScene({
    building: {
      profiles: { default: QUICK_STOPS },
      lifts: [{ id: 'A', floors: { count: 2, spacing: 80 }, cabin: { open: isOutside, width: 6, depth: 6 } }],
    },
    level: { ground: 0, blocks: [{ position: [POST[0], 0, POST[2] - 0.2], size: [0.5, 0.5, 0.2] }] },
    combat: true,
    weapons: [POST],
    roundTripMs,
  });
  const [shooter, target] = [await scene.addPlayer('s', POST), await scene.addPlayer('t', [0, -5, 0])];
  void shooter.ride.equip();
  scene.run(400);
  scene.riders.place(target.rider, [-2, 0, 0], 'A', scene.clock.now());
  if (!isOutside) scene.riders.place(shooter.rider, [2, 0, 0], 'A', scene.clock.now());
  // The target takes no harm, so that it stays aboard.
  target.rider.life.send = () => ({});
  const tally = { claimed: 0, accepted: 0, withoutRewind: 0, refusals: [] };
  judgeBothWays(scene, target.rider, tally);
  scene.run(600);

  let forward = 1;
  function play() {
    const { state, floor } = scene.world.lifts.get('A').status;
    if (state === 'idle') scene.command({ do: 'goto', lift: 'A', floor: 1 - floor });
    const across = target.frame.me.position[1];
    if (Math.abs(across) > 1.5) forward = -Math.sign(across);
    target.controls = { forward, yaw: Math.PI / 2 };
    const { at, me, others } = shooter.frame;
    const [muzzle, chest] = [add(me.position, [0, 0, 1.4]), add(others[0].position, [0, 0, 1])];
    const { shownSpeed } = shooter.client.lifts.get('A', at);
    const drift = add(others[0].velocity, [0, 0, isOutside ? shownSpeed : 0]);
    const point = add(chest, scale(drift, distance(muzzle, chest) / DEFAULT_KIND.projectileSpeed));
    const [x, y, z] = subtract(point, muzzle);
    const aim = { aim: true, yaw: Math.atan2(y, x), pitch: Math.atan2(z, Math.hypot(x, y)) };
    shooter.controls = { ...aim, fire: Math.abs(shownSpeed) > SPEED - 0.01 };
  }
  for (let ms = 0; tally.claimed < wanted && ms < wanted * LONGEST_MS_A_HIT; ms += 200) scene.run(200, play);
  return tally;
}

export async function hitRows(wanted = 300) {
  const rows = [];
  for (const place of PLACES) {
    for (const roundTripMs of [0, 100, 250]) {
      const { claimed, accepted, withoutRewind, refusals } = await honestHits(place, roundTripMs, wanted);
      const share = (count) => `${((100 * count) / claimed).toFixed(1)}%`;
      rows.push({
        place,
        roundTripMs,
        claimed,
        accepted: share(accepted),
        withoutRewind: share(withoutRewind),
      });
      for (const why of new Set(refusals)) console.log(`Refused ${place}, at ${roundTripMs} ms: ${why}`);
    }
  }
  return rows;
}
