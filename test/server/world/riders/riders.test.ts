import { expect, test, vi } from 'vitest';
import { goto, NORTH } from '../../../support/carrying';
import { rideScene } from '../../../support/rideScene';

test('a rider is refused beyond 18 m of a lift, and served after walking closer', async () => {
  const scene = rideScene();
  const player = await scene.addPlayer('p', [0, -20, 0]);
  const press = () => {
    const answer = player.ride.press('A', 0);
    scene.run(50);
    return answer;
  };
  expect(await press()).toMatchObject({ ok: false, reason: 'too_far' });
  player.controls = { forward: 1, yaw: NORTH };
  scene.run(1200);
  expect(await press()).toMatchObject({ ok: true });
});

test("lifts stream in and out by the rider's position", async () => {
  const scene = rideScene();
  const player = await scene.addPlayer('p', [0, -5, 0]);
  const knownFrom = (position) => {
    scene.riders.place(player.rider, position, null, scene.clock.now());
    scene.run(1000);
    return player.client.lifts.all().map(({ id }) => id);
  };
  expect([knownFrom([5000, 0, 0]), knownFrom([0, -5, 0])]).toEqual([[], ['A']]);
});

test('a player who starts in a shut cabin travels with it, and the world knows where it is', async () => {
  const scene = rideScene();
  await scene.addPlayer('p', [0, 0, 0]);
  goto(scene, 4, 200);
  scene.run(300);
  expect(scene.world.players.get('p').position).toEqual([0, 0, 14]);
});

test('a player whose last place is now an empty shaft starts at a spawn point', async () => {
  const { rider } = await rideScene({ spawns: [[9, 9, 0]] }).addPlayer('p', [0, 0, 14]);
  expect(rider.position).toEqual([9, 9, 0]);
});

test('a rider whose lift is removed starts again at a spawn point', async () => {
  const scene = rideScene({ spawns: [[9, 9, 0]], roundTripMs: 100 });
  const player = await scene.addPlayer('p', [0, 0, 0]);
  scene.command({ do: 'remove', lift: 'A' });
  scene.run(500);
  expect(player.frame.me).toMatchObject({ lift: null, position: [9, 9, 0] });
});

test('a player who leaves while eliminated is not left so', async () => {
  const scene = rideScene({ level: { ground: null, blocks: [] } });
  const { rider } = await scene.addPlayer('p', [50, 0, 0]);
  scene.riders.place(rider, [50, 0, 0], null, scene.clock.now());
  for (let ms = 0; rider.life.status.alive && ms < 12_000; ms += 100) scene.clock.advance(100);
  expect(scene.world.players.get('p').alive).toBe(false);
  scene.riders.leave(rider);
  expect(scene.world.players.get('p').alive).toBe(true);
});

test.each([
  ['leaves', (player) => player.ride.leave(), 100],
  ['drops out', (player) => player.cut(), 10_100],
])('no step runs before the first rider joins, or after the last one %s', async (_, end, afterMs) => {
  const scene = rideScene();
  const tick = vi.spyOn(scene.riders, 'tick');
  const ticksInASecond = () => {
    tick.mockClear();
    scene.clock.advance(1000);
    return tick.mock.calls.length;
  };
  expect(ticksInASecond()).toBe(0);
  const player = await scene.addPlayer('p');
  expect(ticksInASecond()).toBeCloseTo(60, -1);
  end(player);
  scene.clock.advance(afterMs);
  expect([ticksInASecond(), scene.riders.all.size]).toEqual([0, 0]);
});
