import { expect, test } from 'vitest';
import { joinRide } from '../../../web/riders';
import { honestHits, PLACES } from '../../bench/riderHits';
import { rideScene } from '../../support/rideScene';
import { startServer } from '../../support/server';

const HERE = [0, -20, 0];

async function armedPair(options = {}) {
  const scene = rideScene({ combat: true, weapons: [HERE], ...options });
  const [me, other] = [await scene.addPlayer('me', HERE), await scene.addPlayer('other', [9, -20, 0])];
  void me.ride.equip();
  scene.run(600);
  return { ...scene, me, other };
}

test.each([15, 120])('at %i frames a second aiming eases to the zoom, and others see it', async (fps) => {
  const { me, other, run } = await armedPair({ fps });
  me.controls = other.controls = { aim: true };
  run(200);
  expect(me.frame.fieldOfViewDegrees).toBeGreaterThan(42);
  expect(me.frame.fieldOfViewDegrees).toBeLessThan(48);
  run(800);
  expect([me, other].map(({ frame }) => frame.fieldOfViewDegrees)).toEqual([expect.closeTo(40), 70]);
  expect(other.frame.others[0].aiming).toBe(true);
});

test('the spread grows with speed, air and firing, and shrinks with aiming and time', async () => {
  const { me, run } = await armedPair();
  function spread(controls, ms) {
    me.controls = { yaw: Math.PI, ...controls };
    run(ms);
    return me.frame.spreadDegrees;
  }
  expect(spread({}, 100)).toBeCloseTo(0.6);
  expect(spread({ aim: true }, 100)).toBeCloseTo(0.15);
  expect(spread({ jump: true }, 100)).toBeCloseTo(2.6);
  expect(spread({ forward: 1, sprint: true }, 2000)).toBeCloseTo(1.8);
  spread({}, 1000);
  expect(spread({ fire: true }, 34)).toBeGreaterThan(1.6);
  expect(spread({}, 1000)).toBeCloseTo(0.6);
});

test('the crosshair finds a rider only while it is alive', async () => {
  const { me, other, run, clock } = await armedPair();
  const under = (direction) => me.ride.pick([0, -20, 1.4], direction, 100).rider;
  expect([under([1, 0, 0]), under([1, 0.1, 0])]).toEqual(['other', null]);
  other.rider.life.send({ type: 'FELL', at: clock.now() });
  run(100);
  expect(under([1, 0, 0])).toBeNull();
});

test("another rider's shot in a moving cabin is shown from its muzzle, however late the news", async () => {
  const { me, other, run, riders, clock, command } = await armedPair({ roundTripMs: 250 });
  for (const { rider } of [me, other]) riders.place(rider, [0, 0, 0], 'A', clock.now());
  command({ do: 'goto', lift: 'A', floor: 9 });
  run(2500);
  me.controls = { fire: true };
  const heights = [];
  run(1000, () =>
    heights.push(
      ...other.frame.effects
        .filter(({ type }) => type === 'shot')
        .map(({ origin }) => origin[2] - other.frame.me.position[2]),
    ),
  );
  expect(heights.length).toBeGreaterThan(2);
  for (const height of heights) expect(Math.abs(height - 1.408)).toBeLessThan(0.1);
});

test.each(PLACES.flatMap((place) => [0, 100, 250].map((roundTripMs) => [place, roundTripMs])))(
  '%s at 10 m/s with a %i ms round trip, 99% of honest hits stand, and they need the rewind',
  async (place, roundTripMs) => {
    const { claimed, accepted, withoutRewind } = await honestHits(place, roundTripMs, 40);
    expect(claimed).toBeGreaterThanOrEqual(40);
    expect(accepted / claimed).toBeGreaterThanOrEqual(0.99);
    if (roundTripMs > 0) expect(withoutRewind).toBeLessThan(accepted);
  },
  30_000,
);

test('over real sockets one player eliminates another, who respawns', async () => {
  const riders = { combat: true, weapons: [HERE], spawns: [[40, 40, 0]] };
  const { server, clock, join } = await startServer({
    riders,
    authenticate: ({ token }) => ({ id: token, role: 'player' }),
  });
  server.players.set('me', { position: HERE });
  server.players.set('other', { position: [5, -20, 0] });
  const clients = [await join('me'), await join('other')];
  const [me, other] = await Promise.all(clients.map((client) => joinRide(client, { random: () => 0.5 })));
  expect(await me.equip()).toEqual({ ok: true });
  const healths = [100];
  for (let frame = 0; frame < 60; frame++) {
    clock.advance(50);
    me.update({ yaw: 0, fire: true });
    const { health } = other.update().me;
    if (health !== healths.at(-1)) healths.push(health);
    // An answer comes after all that was sent before it, in both directions.
    await Promise.all([me.equip(), other.equip()]);
  }
  expect(healths).toEqual([100, 75, 50, 25, 0, 100]);
  expect(other.update().me.position).toEqual([40, 40, 0]);
});
