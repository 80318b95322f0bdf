import { expect, test } from 'vitest';
import { oneLift } from '../../support/world';

test('a teleport drops the trip, the pause and all requests, and keeps the sweep direction', () => {
  const lift = oneLift({ initialFloor: 8 })
    .press(2, 0)
    .wait(1000)
    .must('pause')
    .must('teleport', { floor: 5 });
  const landed = { state: 'idle', activeFloor: 5, height: 17.5, targetFloor: null, requested: [] };
  expect(lift.view).toMatchObject({ ...landed, operatorPaused: false, direction: 'down' });
  expect(lift.wait(60_000).view).toMatchObject(landed);
});

test('no hold stops it', () => {
  const lift = oneLift({ box: {} }).toggle().must('lock', { value: true }).must('power', { value: false });
  expect(lift.must('teleport', { floor: 2 }).view).toMatchObject({
    height: 7,
    held: true,
    flags: { powered: false },
  });
});

test.each([
  ['opening', 250, 500],
  ['open', 2000, 3000],
  ['closing', 4400, 5000],
])('doors that are %s close at once, and the jump waits for them', (_, orderedAt, landsAt) => {
  const lift = oneLift().press(0, 7).wait(orderedAt);
  const { doorOpenness } = lift.view;
  lift.must('teleport', { floor: 2 });
  expect(lift.view).toMatchObject({ state: 'closing', height: 0, doorOpenness, requested: [] });
  expect([0, 4].map((floor) => lift.send('call', { floor }))).toEqual(['busy', 'busy']);
  expect(lift.until('idle').now).toBeCloseTo(landsAt, 6);
  expect(lift.view.height).toBe(7);
});

test('of two teleports that wait for the doors, the later wins', () => {
  const lift = oneLift().press(0).wait(2000).must('teleport', { floor: 2 }).must('teleport', { floor: 6 });
  expect(lift.until('idle').view.activeFloor).toBe(6);
});

test('it drops a timed trip that waits', () => {
  const lift = oneLift()
    .press(0)
    .must('goto', { floor: 9, travelMs: 500 })
    .wait(500)
    .must('teleport', { floor: 2 });
  expect(lift.until('idle').press(3).stops()).toEqual([3]);
});
