import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalise } from '../../../machines/math';
import { BUTTON_PX } from '../../../web/dashboard/building/elevation/lanes';
import { layOut } from '../../../web/dashboard/building/elevation/layout';

const ROOM = { width: 800, height: 800 };

const lift = (id, heights, up = [0, 0, 1], base = [0, 0, 0]) => ({
  id,
  shaft: { base, up: normalise(up), length: heights.at(-1) },
  cabin: { width: 2, depth: 2, height: 2.4, yaw: 0 },
  floors: heights.map((height, floor) => ({ floor, name: String(floor), height })),
});

test('landings stand at their true heights above and below the ground', () => {
  const { lanes, groundY, pxPerM } = layOut([lift('A', [0, 4, 19], [0, 0, 1], [0, 0, -4])], [], ROOM);
  const levels = lanes[0].landings.map(({ y }) => (groundY - y) / pxPerM);
  expect(levels).toEqual([expect.closeTo(-4), expect.closeTo(0), expect.closeTo(15)]);
});

test.each([
  [[3, 0, 4], 6],
  [[-3, 0, 4], -6],
  [[0, 3, 4], 6],
])('a shaft along %j is drawn at its real tilt', (up, runM) => {
  const { lanes, pxPerM } = layOut([lift('A', [0, 10], up)], [], ROOM);
  const [foot, head] = lanes[0].landings;
  expect((head.x - foot.x) / pxPerM).toBeCloseTo(runM);
  expect((foot.y - head.y) / pxPerM).toBeCloseTo(8);
});

test('whatever the shafts, every button is on the sheet and clear of every other', () => {
  const up = fc.constantFrom([0, 0, 1], [0, 0, -1], [1, 0, 0], [0, -1, 0], [1, 1, 1], [-5, 0, 1], [1, 0, 9]);
  const heights = fc.uniqueArray(fc.nat(300), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(fc.tuple(heights, up), { minLength: 1, maxLength: 4 }), (shafts) => {
      const lifts = shafts.map(([tenths, up], index) =>
        lift(
          `L${index}`,
          tenths.map((tenth) => tenth / 10).toSorted((a, b) => a - b),
          up,
        ),
      );
      const { lanes, width, height } = layOut(lifts, [], ROOM);
      const buttons = lanes.flatMap((lane) => lane.landings.map(({ button }) => button));
      const gaps = buttons.flatMap((a, index) =>
        buttons.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
      );
      expect(Math.min(...gaps)).toBeGreaterThan(BUTTON_PX - 0.01);
      expect(buttons.filter(({ x, y }) => !(x > 0 && x < width && y > 0 && y < height))).toEqual([]);
    }),
  );
});
