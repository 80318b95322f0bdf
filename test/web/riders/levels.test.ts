import { expect, test } from 'vitest';
import { blocksNear, levelSolids } from '../../../machines/rider/space/level';
import { setLevel } from '../../../server/engine/levels';
import { rideScene, seeded } from '../../support/rideScene';
import { startServer } from '../../support/server';
import { near } from '../../support/stepScene';

const box = (position, size) => ({ position, size });
const WALL = { blocks: [box([25, -20, 0], [1, 40, 3])] };

async function standing(options) {
  const scene = rideScene({ roundTripMs: 100, ...options });
  const player = await scene.addPlayer('p', [20, -20, 0]);
  scene.run(300);
  const change = (level, bucket = 0) => {
    setLevel('test', scene.riders.settings.levels, level, bucket);
    scene.run(500);
  };
  /** Returns where it got to, and whether its client knew that all along. */
  const walkEast = () => {
    player.corrections.length = 0;
    player.controls = { forward: 1, yaw: 0 };
    scene.run(2500);
    return { x: player.rider.position[0], corrections: player.corrections };
  };
  return { ...scene, player, change, walkEast };
}

const STOPPED = { x: expect.closeTo(24.16), corrections: [] };

test('a rider is told of a new level once, and predicts in it', async () => {
  const { player, change, walkEast } = await standing();
  change(WALL);
  const { level } = player.ride;
  expect(level).toMatchObject(WALL);
  expect(walkEast()).toEqual(STOPPED);
  change({ ground: 1 }, 7);
  expect(player.ride.level).toBe(level);
  change(null);
  expect(walkEast()).toEqual({ x: expect.toSatisfy((x) => x > 30), corrections: [] });
});

test("a rider who changes bucket gets that bucket's level and spawn points", async () => {
  const { player, world, run, walkEast } = await standing({ levels: { 3: { ...WALL, ground: -1 } } });
  expect(player.ride.level.blocks).toEqual([]);
  world.players.set('p', { position: [20, -20, -1], bucket: 3, alive: true });
  run(500);
  expect(player.ride.spawns).toEqual([[0, 0, -1]]);
  expect(walkEast()).toEqual(STOPPED);
});

test.each([
  ['on a block that buries it', { blocks: [box([20, -20, 0], [30, 30, 2])] }, [20, -20, 2]],
  [
    'over a gap that is too low',
    { blocks: [box([20, -20, 3], [4, 4, 1]), box([20, -20, 0], [4, 4, 2]), box([20, -20, 9], [4, 4, 1])] },
    [20, -20, 4],
  ],
  ['beside a tower that grazes it', { blocks: [box([21.1, -20, 0], [2, 2, 50])] }, [19.76, -20, 0]],
  ['on ground that rose', { ground: 1 }, [20, -20, 1]],
])('a new level leaves a rider %s', async (_name, level, position) => {
  const { player, change } = await standing();
  change(level);
  expect([player.rider.position, player.frame.me.position]).toEqual([near(position), near(position)]);
});

test('the index finds the blocks that a search of them all finds, in the same order', () => {
  const random = seeded(7);
  const point = () => [random() * 100, random() * 100, 0];
  const blocks = Array.from({ length: 500 }, () => box(point(), [random() * 20, random() * 3, 1]));
  const level = { ground: 0, blocks };
  for (const [x, y] of Array.from({ length: 50 }, point))
    expect(blocksNear(level, [x, y, 0], 3)).toEqual(
      levelSolids(level).blocks.filter(
        (one) => Math.hypot(x - one.x, y - one.y) <= one.halfX + one.halfY + 3,
      ),
    );
});

test('a level that makes no sense is refused by the name of its field', async () => {
  const { server } = await startServer({ riders: true });
  for (const [level, bucket, words] of [
    [{ blocks: [box([0, 0, 0], [1, -1, 1])] }, 0, 'blocks.0.size.1'],
    [{ ground: NaN }, 0, 'ground'],
    [{ block: [] }, 0, '"block" is not a known key'],
    [{ blocks: Array(20_001).fill(WALL.blocks[0]) }, 0, 'blocks has 20001 entries, over the limit of 20000'],
    [WALL, 1.5, 'bucket must be a whole number'],
  ])
    expect(() => server.riders.setLevel(level, bucket)).toThrow(words);
  for (let bucket = 0; bucket < 1000; bucket++) server.riders.setLevel({}, bucket);
  expect(() => server.riders.setLevel({}, 1000)).toThrow('limit of 1000 levels');
  await expect(startServer({ riders: { levels: { red: WALL } } })).rejects.toThrow(
    'levels, at "red": bucket',
  );
});
