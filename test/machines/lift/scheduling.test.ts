import { expect, test } from 'vitest';
import { oneLift } from '../../support/world';

test('an idle cabin leaves at once, and the button stays lit until it arrives', () => {
  const lift = oneLift().wait(500);
  expect(lift.send('call', { floor: 2 })).toBe('ok');
  expect(lift.view).toMatchObject({ state: 'moving', originFloor: 0, targetFloor: 2, requested: [2] });
  expect(lift.wait(3390).view).toMatchObject({ state: 'moving', requested: [2] });
  expect(lift.wait(1).view).toMatchObject({ state: 'opening', activeFloor: 2, height: 7, requested: [] });
});

test('the first sweep goes up, takes the nearest first, and turns only when nothing is ahead', () => {
  expect(oneLift({ initialFloor: 4 }).press(4, 3, 9, 0, 7).stops()).toEqual([7, 9, 3, 0]);
});

test('the sweep direction is kept while idle', () => {
  const lift = oneLift({ initialFloor: 9 }).press(4).until('idle');
  expect(lift.view.direction).toBe('down');
  expect(lift.press(4, 5, 0).stops()).toEqual([0, 5]);
});

test('floors are ordered by height, whatever their numbers', () => {
  const floors = [7, -2, 40, 1].map((floor, index) => ({ floor, height: index * 3 }));
  expect(oneLift({ floors }).press(7, 1, 40, -2).stops()).toEqual([-2, 40, 1]);
});

test('pressing a lit floor, the target included, changes nothing', () => {
  const lift = oneLift().press(3, 8).wait(1000);
  const before = lift.view;
  expect(lift.press(3, 8).view).toEqual(before);
});

test('the floor just left is served on the way back', () => {
  expect(oneLift().press(3, 0).stops()).toEqual([3, 0]);
});

test('cancel unlights a waiting floor and ignores an unlit one', () => {
  const lift = oneLift().press(2, 5, 7);
  expect([5, 9].map((floor) => lift.send('cancel', { floor }))).toEqual(['ok', 'ok']);
  expect(lift.stops()).toEqual([2, 7]);
});

test('the target cannot be cancelled, moving or paused', () => {
  const lift = oneLift().press(2);
  expect(lift.send('cancel', { floor: 2 })).toBe('busy');
  expect(lift.must('pause').send('cancel', { floor: 2 })).toBe('busy');
});

test.each(['call', 'goto', 'cancel', 'teleport'])('%s refuses a floor that the lift lacks', (action) => {
  const lifts = [oneLift(), oneLift().press(0), oneLift().press(5)];
  expect(lifts.map((lift) => lift.send(action, { floor: 99 }))).toEqual(Array(3).fill('unknown_floor'));
});
