import { expect, test } from 'vitest';
import { oneLift } from '../../support/world';

test('a floor on the way becomes the target without a lurch, and the old target waits', () => {
  const lift = oneLift().press(9).wait(1400);
  const { height, speed } = lift.view;
  expect(lift.press(2).view).toMatchObject({
    targetFloor: 2,
    originFloor: 0,
    requested: [2, 9],
    height,
    speed,
  });
  expect(lift.until('opening').now).toBeCloseTo(3390.6, 1);
  expect(lift.stops()).toEqual([9]);
});

test('a floor pressed too late to brake is served on the way back', () => {
  const lift = oneLift().press(9).wait(1600);
  expect(lift.view.height).toBeLessThan(7);
  expect(lift.press(2).stops()).toEqual([9, 2]);
});

test('a cabin that has barely set off stops well inside its braking distance', () => {
  const lift = oneLift({ floors: { count: 10, spacing: 0.5 } })
    .press(9)
    .wait(50);
  expect(lift.press(1).stops()).toEqual([1, 9]);
});

test('a floor beyond the target waits', () => {
  expect(oneLift().press(3, 6).view.targetFloor).toBe(3);
});

test('a descending cabin is retargeted too', () => {
  expect(oneLift({ initialFloor: 9 }).press(0).wait(1000).press(5).stops()).toEqual([5, 0]);
});

test('a paused cabin takes the new target and stays paused', () => {
  const lift = oneLift().press(9).wait(1000).must('pause');
  const { height } = lift.view;
  expect(lift.wait(9000).press(2).wait(9000).view).toMatchObject({ state: 'paused', targetFloor: 2, height });
  expect(lift.must('resume').until('opening').now).toBeCloseTo(18_000 + 3390.6, 1);
});
