import { expect, onTestFinished, test } from 'vitest';
import { createPlatform } from '../../docs/examples/rapierPlatform.mjs';
import { startServer } from '../support/server';

async function ride(cruiseSpeed, initialFloor, up = [0, 0, 1]) {
  const building = {
    profiles: { default: { cruiseSpeed } },
    lifts: [{ id: 'A', initialFloor, shaft: { up }, floors: { count: 2, spacing: cruiseSpeed * 2 } }],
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
  const { clock, platform, offset } = await ride(5, 0, [3, 0, 4]);
  const walk = (frames) => Array.from({ length: frames }, () => (clock.advance(20), platform.step([0, 1])));
  walk(50);
  expect(offset()).toEqual([expect.closeTo(0, 2), expect.closeTo(1, 2), expect.closeTo(0, 2)]);
  walk(60);
  expect(offset()[2]).toBeLessThan(-1);
});
