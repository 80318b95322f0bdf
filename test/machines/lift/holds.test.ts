import { expect, test } from 'vitest';
import { oneLift } from '../../support/world';

const OFF = ['power', { value: false }];
const ON = ['power', { value: true }];
const underWay = () => oneLift().press(2).wait(1000);

test.each([
  ['a pause', ['pause'], ['resume']],
  ['a power cut', OFF, ON],
])('%s freezes the cabin, which then goes on with the time that was left', (_, hold, release) => {
  const lift = underWay();
  const { height, remainingMs } = lift.view;
  lift
    .must(...hold)
    .wait(30_000)
    .must(...hold)
    .wait(30_000);
  expect(lift.view).toMatchObject({ state: 'paused', speed: 0, height, remainingMs });
  expect(lift.must(...release).view).toMatchObject({ state: 'moving', height });
  expect(lift.until('opening').now).toBeCloseTo(60_000 + 3390.6, 1);
});

test('a standing cabin cannot be paused', () => {
  expect([oneLift(), oneLift().press(0, 3)].map((lift) => lift.send('pause'))).toEqual([
    'not_moving',
    'not_moving',
  ]);
});

test("resume is refused where there is no operator's pause", () => {
  const lifts = [oneLift(), underWay(), underWay().must(...OFF), underWay().must('pause').must('resume')];
  expect(lifts.map((lift) => lift.send('resume'))).toEqual(Array(4).fill('not_paused'));
});

test.each([
  [
    'before',
    () =>
      underWay()
        .must('pause')
        .must(...OFF),
  ],
  [
    'during',
    () =>
      underWay()
        .must(...OFF)
        .must('pause'),
  ],
])("an operator's pause given %s an outage outlasts it", (_, paused) => {
  const lift = paused().must(...ON);
  expect(lift.view.state).toBe('paused');
  expect(lift.must('resume').view.state).toBe('moving');
});

test('a resume during an outage takes effect when power returns', () => {
  const lift = underWay()
    .must('pause')
    .must(...OFF)
    .must('resume');
  expect(lift.view.state).toBe('paused');
  expect(lift.must(...ON).view.state).toBe('moving');
});

test('without power the doors finish their cycle, and waiting floors are kept for its return', () => {
  const lift = oneLift()
    .press(0, 2)
    .must(...OFF)
    .wait(60_000);
  expect(lift.view).toMatchObject({ state: 'idle', doorOpenness: 0, requested: [2] });
  expect(lift.must(...ON).until('opening').now).toBeCloseTo(60_000 + 3390.6, 1);
});

test('without power every press is refused, in every state', () => {
  const cycle = ['opening', 'open', 'closing'].map((state) => oneLift().press(0).until(state));
  for (const lift of [oneLift(), underWay(), ...cycle]) {
    lift.must(...OFF);
    expect([0, 2, 5].map((floor) => lift.send('call', { floor }))).toEqual(Array(3).fill('unpowered'));
  }
});

test.each([
  ['lock', true, 'locked'],
  ['interaction', false, 'interaction_disabled'],
])('%s set to %s refuses players, but not operators or accepted trips', (action, value, reason) => {
  const lift = underWay().must(action, { value });
  expect(lift.send('call', { floor: 5 }, 'player')).toBe(reason);
  expect(lift.press(4).stops()).toEqual([2, 4]);
  expect(lift.must(action, { value: !value }).send('call', { floor: 5 }, 'player')).toBe('ok');
});

test('refusals come in the order power, lock, floor, state', () => {
  const lift = oneLift()
    .press(0)
    .wait(500)
    .must('teleport', { floor: 3 })
    .must('lock', { value: true })
    .must(...OFF);
  const press = (floor) => lift.send('call', { floor }, 'player');
  expect(press(99)).toBe('unpowered');
  lift.must(...ON);
  expect(press(99)).toBe('locked');
  lift.must('lock', { value: false });
  expect([press(99), press(1)]).toEqual(['unknown_floor', 'busy']);
});
