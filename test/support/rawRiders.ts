import { DEFAULT_KIND, stepsBetweenShots } from '../../machines/rider/combat/weapon';
import { distance, normalise, subtract } from '../../machines/math';
import { rideScene } from './rideScene';

/** Riders whose messages are written by hand, so that they can say what no honest client would. */
export function rawRiders(options = {}) {
  const scene = rideScene({ combat: true, ...options });
  const { clock, world } = scene;

  function add(id, position, { bucket = 0, role = 'player', key = 'k' } = {}) {
    if (position) world.players.set(id, { position, bucket, alive: true });
    const peer = scene.join({ identity: { id, role } });
    const news = [];
    peer.client.extension.onRiders((one) => news.push(one));
    clock.advance(1);
    let count = 0;

    function ask(request, waitMs = 20) {
      let answer;
      peer.client.extension.send(['ride', request], (said) => (answer = said));
      clock.advance(waitMs);
      return answer;
    }

    function input({ forward = 0, yaw = 0, pitch = 0, flags = 0, shot = null } = {}) {
      const at = clock.now();
      ask({ do: 'inputs', inputs: [[++count, at, forward, 0, yaw, pitch, flags, shot]] }, 17);
      return { shot: count, at };
    }

    /** Fires at a point, and returns the claim that an honest client would make of a hit there. */
    function fireAt(point, target) {
      const [x, y, z] = rider.position;
      const muzzle = [x, y, z + 1.408];
      const direction = normalise(subtract(point, muzzle));
      const aim = { yaw: Math.atan2(direction[1], direction[0]), pitch: Math.asin(direction[2]) };
      const { shot, at } = input({ ...aim, shot: direction });
      const flightMs = (1000 * distance(point, muzzle)) / DEFAULT_KIND.projectileSpeed;
      return { do: 'hit', shot, target, flightMs, seenAt: at };
    }

    function shoot(point, target) {
      const claim = fireAt(point, target);
      // Long enough to fly, and to be allowed the next shot.
      for (let step = 0; step < stepsBetweenShots(DEFAULT_KIND); step++) input();
      return ask(claim);
    }

    const rider = scene.riders.all.get(ask({ do: 'join', key }).news.self.id);
    const effects = () => news.flatMap((one) => one.effects);
    return { ...peer, rider, news, effects, ask, input, fireAt, shoot };
  }

  return { ...scene, add };
}
