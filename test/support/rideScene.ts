import { joinRide } from '../../web/riders';
import { TOWER } from './server';
import { virtualNetwork } from './virtualNetwork';

/** A small seeded generator, from 0 up to 1. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** The real server and real riding clients on a virtual network. Each player draws a frame at `fps`. */
export function rideScene({
  building = TOWER,
  roundTripMs = 0,
  fps = 60,
  seed = 12345,
  ...riderOptions
} = {}) {
  const random = seeded(seed);
  const net = virtualNetwork(building, { random, ...riderOptions });
  const players = [];

  /** Each way takes half the round trip, give or take a fifth of that. */
  const delayMs = () => (roundTripMs / 2) * (0.8 + 0.4 * random());

  function run(ms, afterFrame = () => {}) {
    for (let frame = 0; frame < Math.round((ms * fps) / 1000); frame++) {
      net.clock.advance(1000 / fps);
      for (const player of players) player.frame = player.ride.update(player.controls);
      afterFrame();
    }
  }

  async function addPlayer(id, position) {
    if (position) net.world.players.set(id, { position, bucket: 0, alive: true });
    const peer = net.join({ delayMs, identity: { id, role: 'player' } });
    run(2 * roundTripMs + 100);
    const joining = joinRide(peer.client, { random });
    run(2 * roundTripMs + 100);
    const player = {
      ...peer,
      ride: await joining,
      rider: net.riders.all.get(id),
      controls: {},
      frame: null,
      corrections: [],
      verdicts: [],
    };
    player.ride.on('corrected', (metres) => player.corrections.push(metres));
    player.ride.on('hitJudged', (result) => player.verdicts.push(result));
    players.push(player);
    return player;
  }

  return { ...net, random, run, addPlayer };
}
