import { expect, onTestFinished, test } from 'vitest';
import { createPlatform } from '../../docs/examples/rapierPlatform.mjs';
import { startServer } from '../support/server';

async function ride(cruiseSpeed, initialFloor, up = [0, 0, 1], cabin = {}) {
  const building = {
    profiles: { default: { cruiseSpeed } },
    lifts: [{ id: 'A', initialFloor, cabin, shaft: { up }, floors: { count: 2, spacing: cruiseSpeed * 2 } }],
  };
  const { server, clock } = await startServer({ building });
  const platform = createPlatform(server.cabins, 'A');
  onTestFinished(platform.free);
  const scope = server.scope('game');
  await scope.goTo('A', 1 - initialFloor);
  const offset = () => platform.feet().map((metres, axis) => metres - server.cabins.pose('A').position[axis]);
  return { clock, platform, offset, isMoving: () => scope.get('A').phase === 'moving' };
}

const cases = [1, 5, 20].flatMap((speed) =>
  [0, 1].flatMap((from) => [15, 60, 144].map((fps) => [speed, from, fps])),
);

test.each(cases)(
  'a Rapier character stands still at %i m/s from floor %i, at %i fps with a hitch',
  async (speed, from, fps) => {
    const { clock, platform, offset, isMoving } = await ride(speed, from);
    let worst = 0;
    for (let frame = 1; isMoving(); frame++) {
      clock.advance(frame === fps ? 250 : 1000 / fps);
      platform.step();
      worst = Math.max(worst, Math.hypot(...offset()));
    }
    expect(platform.feet()[2]).toBeCloseTo((1 - from) * speed * 2, 2);
    expect(worst).toBeLessThan(0.001);
  },
);

test('it walks at its own speed on a tilted lift, and falls once it steps off', async () => {
  const { clock, platform, offset } = await ride(5, 0, [3, 0, 4], { open: true });
  const walk = (frames) => Array.from({ length: frames }, () => (clock.advance(20), platform.step([0, 1])));
  walk(50);
  expect(offset()).toEqual([expect.closeTo(0, 2), expect.closeTo(1, 2), expect.closeTo(0, 2)]);
  walk(60);
  expect(offset()[2]).toBeLessThan(-1);
});

/** A cabin at rest at the lower of two stops, with its front door at y = -1.2. */
async function wholeLift() {
  const { server, clock } = await startServer({
    building: { lifts: [{ id: 'A', floors: { count: 2, spacing: 6 } }] },
  });
  const scope = server.scope('game');
  const lift = createPlatform(server.cabins, 'A', scope);
  onTestFinished(lift.free);
  async function run(ms, walk = [0, 0], until = () => false) {
    for (let done = 0; done < ms && !until(); done += 20) {
      clock.advance(20);
      await lift.step(walk);
    }
  }
  return { scope, lift, run, status: () => scope.get('A') };
}

test('walls and shut doors stop it, and closing doors push it in from the doorway', async () => {
  const { scope, lift, run, status } = await wholeLift();
  await run(1000, [2, 0]);
  expect(lift.feet()[0]).toBeCloseTo(0.75, 1);
  await run(1000, [-2, 0], () => lift.feet()[0] <= 0);
  await run(1000, [0, -2]);
  expect(lift.feet()[1]).toBeCloseTo(-0.75, 1);
  await scope.goTo('A', 0);
  await run(3000, [0, -1], () => lift.feet()[1] < -1.1);
  expect(lift.feet()[1]).toBeLessThan(-1.1);
  await run(10_000, [0, 0], () => status().state === 'idle');
  expect(status().state).toBe('idle');
  expect(lift.feet()[1]).toBeCloseTo(-1.2 + 0.43 + status().tuning.doorPushClearance, 2);
});

test('a crate keeps the doors open, counts as load, and rides along', async () => {
  const { scope, lift, run, status } = await wholeLift();
  await scope.goTo('A', 0);
  await run(1500);
  expect(status().load).toBe(1);
  const crate = lift.addCrate([0, -1.05, 0]);
  await scope.goTo('A', 1);
  await run(10_000);
  expect(status()).toMatchObject({ state: 'open', obstructed: true, load: 2 });
  crate.setTranslation({ x: 0.7, y: 0.7, z: 0.3 }, true);
  let worst = 0;
  await run(15_000, [0, 0], () => {
    const { x, y, z } = crate.translation();
    worst = Math.max(worst, Math.hypot(x - 0.7, y - 0.7, z - 0.3 - status().height));
    return status().height === 6;
  });
  expect(status().height).toBe(6);
  expect(worst).toBeLessThan(0.001);
});
