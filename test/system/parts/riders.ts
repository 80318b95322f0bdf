import assert from 'node:assert/strict';
import { FLAG } from '../../../machines/rider/input';
import { resolveRiderSettings } from '../../../server/engine/riderOptions';
import { Peer } from '../peer';
import { FLOORS } from '../site';

const IDS = ['r0', 'r1'];
const METRES = 1e-3;
const BURST = 20;

/** Players whom the server moves. They start in a cabin, then walk, jump, press, leave and come back. */
export function riders(run) {
  const { random, note, clock } = run;
  /** The connection that each peer has joined on, and how many inputs it has sent there. */
  const rides = new Map();
  const before = new WeakMap();
  let peers;

  function board(peer) {
    const { host } = run;
    const { id } = peer.identity;
    const { info, status } = host.world.lifts.get(random.pick(['A', '__proto__']));
    const [x, y] = info.shaft.base;
    host.place(id, { position: [x, y, info.floors[status.floor].height], bucket: info.bucket, alive: true });
    rides.set(peer, { line: peer.line, sent: 0 });
    peer.tell('ride', { do: 'join', key: id });
  }

  function walk(peer, ride) {
    const [forward, yaw] = [random.pick([0, 0.3, 1]), random.between(-Math.PI, Math.PI)];
    const flags = random.pick([0, 0, FLAG.jump, FLAG.sprint, FLAG.sprint + FLAG.slide]);
    const at = clock.now() - random.below(200);
    const inputs = Array.from({ length: BURST }, () => [++ride.sent, at, forward, 0, yaw, 0, flags, null]);
    peer.tell('ride', { do: 'inputs', inputs });
  }

  function leave(peer) {
    rides.delete(peer);
    peer.tell('ride', { do: 'leave' });
  }

  function check(rider, lifts) {
    const { id, body, placements, stepsRun } = rider;
    const [lift, last] = [lifts.get(body.lift), before.get(rider)];
    const { leg } = lift?.status ?? {};
    const placedAtStep = last?.placements === placements ? last.placedAtStep : stepsRun;
    before.set(rider, { lift: body.lift, at: body.at, leg, placements, placedAtStep });
    assert.ok(body.position.every(Number.isFinite), `${id} is nowhere`);
    // A rider whose inputs lag lives a little in the past, where the doors may still be open.
    const wasUnderWay = last?.leg && last.at >= last.leg.startedAt;
    if (wasUnderWay && last.placements === placements && lifts.get(last.lift)?.status.leg === last.leg)
      assert.equal(body.lift, last.lift, `${id} left a moving cabin`);
    // The game may put a rider down a little off a passing cabin's floor, which its first step finds.
    if (!lift || stepsRun === placedAtStep) return;
    const [x, y, z] = body.position;
    assert.ok(z > -METRES, `${id} sank through the floor of ${body.lift}, to ${z} m`);
    if (!leg) return;
    const { width, depth, height } = lift.info.cabin;
    assert.ok(z < (body.grounded ? METRES : height), `${id} hovers ${z} m up in ${body.lift}`);
    assert.ok(Math.hypot(x, y) < Math.hypot(width, depth) / 2, `${id} rides outside ${body.lift}`);
    if (leg !== last?.leg) note('rider carried', id);
  }

  return {
    riders: { ...resolveRiderSettings({}), random: () => random.between(0, 1) },
    mustHappen: ['rider carried'],
    peers() {
      for (const id of IDS) run.host.place(id, { position: [0, 0, 0], bucket: 0, alive: true });
      return (peers = IDS.map((id) => new Peer(run, { id, role: 'player' })));
    },
    act() {
      const peer = random.pick(peers);
      const ride = rides.get(peer);
      const lift = run.host.backend.rides.riders.all.get(peer.identity.id)?.body.lift;
      if (!ride || ride.line !== peer.line) board(peer);
      else if (random.chance(lift ? 0.03 : 0.3)) leave(peer);
      else if (lift && random.chance(0.3)) peer.ask({ do: 'goto', lift, floor: random.below(FLOORS) });
      else walk(peer, ride);
    },
    // The game learns from the server where its riders are.
    watch(world, process) {
      world.players.events.on('changed', (id) => {
        if (process.alive && IDS.includes(id)) run.host.players.set(id, world.players.get(id));
      });
    },
    afterTurn() {
      const { backend, world } = run.host;
      for (const rider of backend.rides.riders.all.values()) check(rider, world.lifts);
    },
    calm: () => peers.forEach(leave),
  };
}
