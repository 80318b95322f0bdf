import { expect, onTestFinished, test } from 'vitest';
import { createServer } from '../../../server';
import { goto, NORTH, SHAFTS, towerWith } from '../../support/carrying';
import { rideScene } from '../../support/rideScene';
import { near, stepScene } from '../../support/stepScene';

const OUT = { forward: 1, yaw: -NORTH };
const stopsAt = (...stops) => ({
  floors: stops.map(([height, side], floor) => ({ floor, height, sides: [side] })),
});

test.each([
  ['a floor beyond it', { blocks: [{ position: [0, -11.2, 3.3], size: [30, 20, 0.2] }] }, true],
  ['the ground at its height', { ground: 3.5 }, true],
  ['nothing beyond it', {}, false],
])('a rider walks off the end of an upper landing only with a floor there: %s', (_, level, passes) => {
  const { position } = stepScene([0, -3, 3.5], { level }).hold(OUT, 3000).at(-1);
  expect([position[1] < -10, position[2]]).toEqual([passes, expect.closeTo(3.5)]);
});

test('without landings a rider has only the level to stand on', () => {
  const walker = stepScene([0, -3, 3.5], { level: { landings: false } });
  expect(walker.hold({}, 1500).at(-1).position).toEqual([0, -3, 0]);
});

test.each(
  [0.5, 1.2, 2].flatMap((gap) => ['front', 'rear'].flatMap((side) => [0, 1].map((at) => [gap, side, at]))),
)('with a second stop %d m up at the %s, a rider walks out at stop %i', (gap, side, floor) => {
  const lift = { ...stopsAt([0, 'front'], [gap, side], [7, 'front']), initialFloor: floor };
  const walker = stepScene([0, 0, 0], { lift: 'A', building: towerWith(lift) });
  walker.command({ do: 'call', lift: 'A', floor });
  const body = walker.hold({ forward: 1, yaw: floor === 1 && side === 'rear' ? NORTH : -NORTH }, 2500).at(-1);
  expect([body.lift, Math.abs(body.position[1]) > 3]).toEqual([null, true]);
});

test('the open doors of one stop are no way into the shaft under it', () => {
  const lift = { ...stopsAt([0, 'front'], [2, 'front']), initialFloor: 1 };
  const walker = stepScene([0, -3, 0], { building: towerWith(lift) });
  walker.command({ do: 'call', lift: 'A', floor: 1 });
  expect(walker.hold({ forward: 1, yaw: NORTH }, 2500).at(-1).position).toEqual(near([0, -1.64, 0]));
});

test.each([
  ['front', true, [expect.stringContaining('Lift "A" has no landing for riders at floor 1,')]],
  ['rear', true, []],
  ['front', false, []],
  ['front', { level: { landings: false } }, []],
])('a half level at the %s, with riders %j, warns %j', async (side, riders, warnings) => {
  const server = await createServer({
    building: towerWith(stopsAt([0, 'front'], [1.2, side])),
    port: 0,
    riders,
  });
  onTestFinished(() => server.close());
  expect(server.warnings).toEqual(warnings);
});

test.each([{}, SHAFTS.open])('a cabin on a level track pushes a standing rider aside: %j', (cabin) => {
  const lift = { shaft: { up: [1, 0, 0], base: [0, 0, 0.5] }, floors: { count: 2, spacing: 30 }, ...cabin };
  const walker = stepScene([15, 0.2, 0], { building: towerWith(lift) });
  goto(walker, 1);
  const bodies = walker.hold({}, 10_000);
  expect(bodies.some(({ crushed, lift }) => crushed || lift)).toBe(false);
  expect(walker.body.position[0]).toBeLessThan(18);
  expect(walker.body.position[1]).toBeGreaterThanOrEqual(1.54);
});

test.each([
  [true, [false, true]],
  [false, [true]],
])('with combat %s, a rider under a platform is crushed and respawns', async (combat, lives) => {
  const building = towerWith({ ...SHAFTS.open, initialFloor: 1 });
  const scene = rideScene({ building, combat, spawns: [[9, 9, 0]] });
  const { rider } = await scene.addPlayer('p', [0, 0, 0]);
  const seen = new Set();
  goto(scene, 0);
  scene.run(4000, () => {
    if (rider.body.crushed || rider.placements > 0) seen.add(rider.life.status.alive);
  });
  expect([[...seen], rider.position]).toEqual([lives, [9, 9, 0]]);
});

test.each([
  ['at its edge is pushed clear', 1, false],
  ['under its middle is crushed', 0, true],
])('as a platform comes down, a rider %s', (_, x, crushed) => {
  const walker = stepScene([x, 0, 0], { building: towerWith({ ...SHAFTS.open, initialFloor: 1 }) });
  goto(walker, 0);
  expect(walker.hold({}, 4000).some((body) => body.crushed)).toBe(crushed);
});

test('a platform crushes its rider against a floor above, and leaves one on a floor below', () => {
  const level = { blocks: [{ position: [0, 0, 5], size: [9, 9, 0.2] }] };
  const ride = (from, to) => {
    const walker = stepScene([0, 0, 0], {
      lift: 'A',
      level,
      building: towerWith({ ...SHAFTS.open, initialFloor: from }),
    });
    goto(walker, to);
    return walker.hold({}, 5000);
  };
  expect(ride(0, 2).some(({ crushed }) => crushed)).toBe(true);
  expect(ride(2, 0).at(-1)).toMatchObject({ lift: null, position: near([0, 0, 5.2]) });
});

test.each([
  ['in mid-air starts on the floor below', [0, -3, 6], [0, -3, 3.5]],
  ['in a low block starts on it', [20, 0, 0], [20, 0, 1]],
  ['over nothing starts at a spawn point with a floor', [50, 0, 0], [0, -4, 7]],
])('a player placed %s', async (_, placed, start) => {
  const level = { ground: null, blocks: [{ position: [20, 0, 0], size: [9, 9, 1] }] };
  const spawns = [
    [70, 0, 0],
    [0, -4, 8],
  ];
  const { rider } = await rideScene({ level, spawns }).addPlayer('p', placed);
  expect(rider.position).toEqual(near(start));
});
