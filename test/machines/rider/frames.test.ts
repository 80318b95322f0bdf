import { expect, test } from 'vitest';
import { goto, SHAFTS, towerWith } from '../../support/carrying';
import { near, stepScene } from '../../support/stepScene';

test.each(Object.keys(SHAFTS).flatMap((name) => [100, 3000].map((travelMs) => [name, travelMs])))(
  'a jump in the %s cabin on a %i ms trip lands where it began',
  (name, travelMs) => {
    const walker = stepScene([0.3, 0, 0], { lift: 'A', building: towerWith(SHAFTS[name]) });
    goto(walker, 9, travelMs);
    expect(walker.step({ jump: true }).grounded).toBe(false);
    walker.until(({ grounded }) => grounded);
    expect(walker.body).toMatchObject({ lift: 'A', position: near([0.3, 0, 0]) });
    expect(Math.hypot(...walker.feet())).toBeGreaterThan(1);
  },
);

test.each([
  [
    [0, 0, 1],
    [0, 3, 4],
  ],
  [
    [1, 0, 0],
    [4, 3, 0],
  ],
  [
    [0.6, 0, 0.8],
    [2.4, 3, 3.2],
  ],
])('walking off a platform that travels along %j keeps its velocity', (up, velocity) => {
  const walker = stepScene([0, 0, 0], {
    lift: 'A',
    building: towerWith({ cabin: { open: true }, shaft: { up } }),
  });
  goto(walker, 9);
  walker.hold({}, 3000);
  walker.until(({ lift }) => lift === null, { forward: 1, yaw: Math.PI / 2 });
  expect(walker.body).toMatchObject({ velocity: near(velocity), grounded: false });
});

test.each([100, 1500])('a platform that rises in %i ms catches a falling rider', (travelMs) => {
  const walker = stepScene([0, 0, 20], { building: towerWith(SHAFTS.open) });
  goto(walker, 9, travelMs);
  walker.hold({}, 3000);
  expect(walker.body).toMatchObject({ lift: 'A', grounded: true });
  expect(walker.feet()).toEqual(near([0, 0, 31.5]));
});

test('a platform that rises through the ground picks up a rider who stands there', () => {
  const walker = stepScene([0, 0, 0], {
    building: towerWith({ ...SHAFTS.open, shaft: { base: [0, 0, -7] } }),
  });
  goto(walker, 4, 1000);
  expect(walker.hold({}, 1200).every(({ grounded }) => grounded)).toBe(true);
  expect(walker.feet()).toEqual(near([0, 0, 7]));
});
