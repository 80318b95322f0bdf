import { describe, expect, test } from 'vitest';
import { oneLift } from '../../support/world';

const rising = (options) => oneLift(options).press(9).wait(3000);
const standingOpen = (options) => oneLift(options).press(0).until('open');
const chartState = ({ world }) => world.lifts.get('A').actor.getSnapshot().value;

describe('stopping', () => {
  test('a cabin brakes to rest, and a resume starts a new leg from there', () => {
    const lift = rising().must('stop');
    expect([lift.view.height, chartState(lift)]).toEqual([expect.closeTo(9.1875, 9), { moving: 'braking' }]);
    expect(lift.until('paused').now).toBeCloseTo(4937.5, 6);
    expect(lift.view).toMatchObject({
      height: expect.closeTo(13.1875, 9),
      operatorPaused: true,
      targetFloor: 9,
    });
    expect(lift.advanceTo(8000).must('resume').until('opening').now).toBeCloseTo(14_218.75, 6);
    expect(lift.view).toMatchObject({ activeFloor: 9, height: 31.5 });
  });

  test('a cabin that is braking for its target just arrives, and a standing one is refused', () => {
    const arrivesAt = oneLift().press(9).until('opening').now;
    const lift = oneLift()
      .press(9)
      .advanceTo(arrivesAt - 1000)
      .must('stop');
    expect([lift.until('opening').now, lift.send('stop')]).toEqual([arrivesAt, 'not_moving']);
  });

  test('a timed trip brakes with no jump in height or speed', () => {
    const lift = oneLift().must('goto', { floor: 9, travelMs: 30_000 }).wait(9000);
    const { height, speed } = lift.view;
    expect(lift.must('stop').view).toMatchObject({
      height: expect.closeTo(height, 9),
      speed: expect.closeTo(speed, 9),
    });
    expect(lift.until('paused').view.height).toBeCloseTo(height + 4, 9);
  });

  test('a floor that is pressed while it brakes is served on the new leg', () => {
    expect(rising().must('stop').press(5).until('paused').must('resume').stops()).toEqual([5, 9]);
  });
});

describe('diverting', () => {
  test.each([
    [undefined, 9875],
    [900, 5837.5],
  ])('with travelMs %s a cabin turns round where it comes to rest, and opens at %d', (travelMs, opensAt) => {
    const lift = rising().must('divert', { floor: 0, travelMs });
    expect(lift.advanceTo(4937.5001).view).toMatchObject({
      height: expect.closeTo(13.1875, 3),
      direction: 'down',
    });
    expect(lift.until('opening').now).toBeCloseTo(opensAt, 6);
    expect(lift.view).toMatchObject({ activeFloor: 0, requested: [9] });
  });

  test.each([
    [9, 6],
    [6, 9],
  ])('from a trip to %i, a diversion to %i changes only the end of the leg', (first, floor) => {
    const lift = oneLift().press(first).wait(3000).must('divert', { floor });
    expect(lift.until('opening').now).toBe(oneLift().press(floor).until('opening').now);
    expect(lift.view).toMatchObject({ activeFloor: floor, requested: [first] });
  });

  test('no door opens before that floor', () => {
    expect(rising().must('divert', { floor: 8 }).press(6).stops()).toEqual([8, 9, 6]);
    const lift = standingOpen().must('divert', { floor: 4 });
    expect([lift.view.state, lift.send('call', { floor: 0 })]).toEqual(['closing', 'busy']);
    expect(lift.press(2).stops()).toEqual([4, 2]);
  });

  test('a paused cabin starts from where it hangs, and none starts without power', () => {
    const lift = rising().must('pause').must('power', { value: false });
    expect(lift.send('divert', { floor: 1 })).toBe('unpowered');
    lift.must('power', { value: true }).must('divert', { floor: 1 });
    expect(lift.view).toMatchObject({
      state: 'moving',
      operatorPaused: false,
      height: expect.closeTo(9.1875),
      direction: 'down',
    });
  });

  test('at the floor where it stands it is a plain press', () => {
    expect(oneLift().must('divert', { floor: 0, travelMs: 500 }).view).toMatchObject({
      state: 'opening',
      requested: [],
    });
  });

  test('clearing leaves only the target', () => {
    expect(rising().press(0, 1).must('clear').view.requested).toEqual([9]);
    expect(standingOpen().press(3, 4).must('clear').until('idle').view.requested).toEqual([]);
  });

  test.each([
    ['a press', (lift) => lift.press(9)],
    [
      'a hall call',
      (lift) =>
        lift.world.execute(
          { id: 'o', role: 'operator' },
          { do: 'hall', bank: 'b', floor: 9, direction: 'down' },
          lift.now,
        ),
    ],
  ])('a parking run gives way to %s', (_, want) => {
    const lift = oneLift({ bank: 'b', initialFloor: 9, park: { floor: 0, afterMs: 0 } }).wait(1000);
    want(lift);
    expect(lift.until('opening').view.activeFloor).toBe(9);
    expect(lift.now).toBeLessThan(6000);
  });
});

describe('doors', () => {
  test('a hold opens them at the next stop, lasts through a power cut, and ends with a new dwell', () => {
    const lift = rising().must('holdDoors', { value: true }).press(0).until('open');
    lift.must('power', { value: false }).wait(3_600_000).must('power', { value: true });
    expect([chartState(lift), lift.send('closeDoors'), lift.send('call', { floor: 9 })]).toEqual([
      { doors: 'held' },
      'busy',
      'ok',
    ]);
    const { now } = lift.must('holdDoors', { value: false });
    expect(lift.until('closing').now).toBe(now + 3000);
  });

  test('a hold opens shut doors, and an obstruction does not', () => {
    expect(['holdDoors', 'obstruct'].map((verb) => oneLift().must(verb, { value: true }).view.state)).toEqual(
      ['opening', 'idle'],
    );
  });

  test('a player in the cabin may end the dwell, unless the lift is locked', () => {
    expect(standingOpen().must('lock', { value: true }).send('closeDoors', {}, 'player')).toBe('locked');
    const lift = standingOpen();
    expect([lift.send('closeDoors', {}, 'player'), lift.view.state]).toEqual(['ok', 'closing']);
  });

  test('an obstruction reverses them from where they are, past the hold limit too', () => {
    const lift = standingOpen({ profile: { doorHoldLimitMs: 0 } })
      .press(5)
      .until('closing')
      .wait(400);
    expect(lift.must('obstruct', { value: true }).view).toMatchObject({
      state: 'opening',
      doorOpenness: 0.6,
      obstructed: true,
    });
    expect(chartState(lift.wait(600_000))).toEqual({ doors: 'obstructed' });
    const { now } = lift.must('obstruct', { value: false });
    expect(lift.until('moving').now).toBe(now + 4000);
  });

  test('they nudge shut in twice the time, but only while another floor waits', () => {
    const obstructed = () =>
      standingOpen({ profile: { doorNudgeMs: 10_000 } }).must('obstruct', { value: true });
    expect(obstructed().wait(60_000).view).toMatchObject({ state: 'open', nudging: false });
    expect(obstructed().press(5).wait(9000).must('clear').wait(60_000).view.state).toBe('open');
    const lift = obstructed().wait(2000).press(5).until('closing');
    expect([lift.now, lift.view.nudging, lift.send('call', { floor: 0 })]).toEqual([
      11_000,
      true,
      'door_hold_limit',
    ]);
    expect([lift.until('moving').now, lift.view.nudging]).toEqual([13_000, false]);
  });

  test('an overload keeps them open only under a profile that says so', () => {
    const loaded = (profile, value) =>
      standingOpen({ profile, capacity: 4 }).press(5).must('load', { value }).wait(60_000);
    expect([loaded({}, 5), loaded({ holdOnOverload: true }, 4)].map(({ view }) => view.activeFloor)).toEqual([
      5, 5,
    ]);
    const lift = loaded({ holdOnOverload: true }, 5);
    expect(lift.view).toMatchObject({ activeFloor: 0, state: 'open', overloaded: true });
    expect(lift.must('load', { value: 4 }).stops()).toEqual([5]);
  });

  test('a teleport closes them whatever holds them', () => {
    const lift = standingOpen().must('obstruct', { value: true }).must('teleport', { floor: 4 });
    expect(lift.wait(1000).view).toMatchObject({ state: 'idle', activeFloor: 4 });
  });

  test('a locked floor refuses players only', () => {
    const lift = oneLift().must('lockFloor', { floor: 3, value: true });
    expect([lift.send('goto', { floor: 3 }, 'player'), lift.send('goto', { floor: 3 })]).toEqual([
      'locked',
      'ok',
    ]);
    expect(lift.send('lockFloor', { floor: 77, value: true })).toBe('unknown_floor');
    expect([
      lift.view.lockedFloors,
      lift.must('lockFloor', { floor: 3, value: false }).view.lockedFloors,
    ]).toEqual([[3], []]);
  });
});
