import { expect, test } from 'vitest';
import { oneLift } from '../../support/world';

const near = (point) => point.map((value) => expect.closeTo(value, 9));

test.each([
  ['tilted', [0, 3, 4], [1, 6.2, 8.6]],
  ['level', [-5, 0, 0], [-6, 2, 3]],
])('a %s shaft takes the same time as an upright one, along its own axis', (_, up, end) => {
  const lift = oneLift({ shaft: { base: [1, 2, 3], up, length: 40 } })
    .press(2)
    .until('opening');
  expect(lift.now).toBeCloseTo(3390.6, 1);
  expect(lift.view.cabinPosition).toEqual(near(end));
});

test("the cabin stops at a floor's projection on the axis, plus its alignment", () => {
  const lift = oneLift({
    shaft: { base: [0, 0, 0], up: [0, 3, 4], length: 20 },
    floors: [
      { floor: 0, height: 0 },
      { floor: 1, position: [50, 10, 5], align: 0.02 },
    ],
  });
  expect(lift.press(1).until('opening').view.height).toBeCloseTo(10.02, 9);
});
