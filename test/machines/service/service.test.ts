import { describe, expect, test } from 'vitest';
import { BankRig, car, hall, PAIR } from '../../server/banks/rig';
import { oneLift } from '../../support/world';

const ON = { value: true };
const OFF = { value: false };
const service = (lift, value) => lift.send('service', { value });
const recalled = (options) => oneLift(options).press(9).wait(3000).must('alarm', ON).until('open');

test('a lift in independent service takes only cabin buttons, and waits open for one', () => {
  const lift = oneLift().must('service', { value: 'independent' }).wait(600_000);
  expect([lift.view.state, lift.send('call', { floor: 3 })]).toEqual(['open', 'locked']);
  expect(lift.press(3).wait(600_000).view).toMatchObject({
    activeFloor: 3,
    state: 'open',
    service: 'independent',
  });
  expect(lift.must('service', { value: 'normal' }).wait(4000).view).toMatchObject({
    state: 'idle',
    service: 'normal',
  });
  expect([lift.world.lifts.get('A').charts, lift.dueAt]).toEqual([null, Infinity]);
});

describe('a reservation', () => {
  test('serves the lit floors, and then only its holder and operators', () => {
    const lift = oneLift().press(2, 4).must('reserve', { holder: 'npc' });
    expect([lift.stops(), lift.wait(30_000).view.state, lift.view.holder]).toEqual([[2, 4], 'open', 'npc']);
    const press = (id) =>
      lift.world.execute({ id, role: 'scope' }, { do: 'goto', lift: 'A', floor: 6 }, lift.now);
    expect(press('other')).toMatchObject({ reason: 'busy', message: 'The lift is reserved for "npc".' });
    expect([
      lift.send('goto', { floor: 6 }, 'player'),
      press('npc').ok,
      lift.send('goto', { floor: 7 }),
    ]).toEqual(['busy', true, 'ok']);
    expect(['reserve', 'release'].map((verb) => lift.send(verb, { holder: 'other' }))).toEqual([
      'busy',
      'busy',
    ]);
    expect(lift.must('release', { holder: 'npc' }).view).toMatchObject({ service: 'normal', holder: null });
  });

  test('ends with its lease, which is renewed without any other change', () => {
    const lift = oneLift().must('reserve', { holder: 'npc', leaseMs: 5000 }).wait(4000);
    const before = lift.view;
    expect(lift.must('reserve', { holder: 'npc' }).view).toEqual(before);
    expect([lift.wait(59_999).view.service, lift.wait(1).view.service]).toEqual(['reserved', 'normal']);
  });
});

describe('a fire alarm', () => {
  test('drops every call and hold, and brings the cabin home without opening', () => {
    const lift = oneLift({ recallFloor: 1 })
      .press(9)
      .wait(3000)
      .press(4, 0)
      .must('holdDoors', ON)
      .must('alarm', ON);
    expect(lift.view).toMatchObject({ service: 'fire_recall', requested: [1], doorsHeld: false });
    expect(lift.until('opening').wait(600_000).view).toMatchObject({ activeFloor: 1, state: 'open' });
    expect(['call', 'goto', 'divert'].map((verb) => lift.send(verb, { floor: 3 }))).toEqual([
      'locked',
      'locked',
      'locked',
    ]);
    const { now } = lift.must('alarm', OFF);
    expect([lift.view.service, lift.until('closing').now]).toEqual(['normal', now + 3000]);
  });

  test.each([
    ['power', { value: false }, (lift) => lift.must('power', ON)],
    ['obstruct', ON, (lift) => lift.must('obstruct', OFF)],
    ['toggle', {}, (lift) => lift.toggle()],
  ])('is carried out once the hold of %s ends', (verb, fields, end) => {
    const lift = oneLift({ initialFloor: 5, box: {} }).press(5).until('open').must(verb, fields);
    lift.must('alarm', { value: true, floor: 2 }).wait(60_000);
    expect(lift.view).toMatchObject({ activeFloor: 5, service: 'fire_recall' });
    expect(end(lift).wait(60_000).view).toMatchObject({ activeFloor: 2, state: 'open' });
  });

  test('brings back a cabin that is overloaded, or teleported away', () => {
    const lift = oneLift({ initialFloor: 5, profile: { holdOnOverload: true } }).must('load', { value: 99 });
    expect(lift.must('alarm', { value: true, floor: 0 }).wait(60_000).view.activeFloor).toBe(0);
    expect(lift.must('teleport', { floor: 7 }).wait(60_000).view).toMatchObject({
      activeFloor: 0,
      state: 'open',
    });
  });

  test('ends weaker services, and refuses them', () => {
    const lift = oneLift().must('reserve', { holder: 'npc' });
    expect([service(lift, 'independent'), lift.must('alarm', ON).view.holder]).toEqual(['busy', null]);
    expect([
      service(lift, 'independent'),
      service(lift, 'normal'),
      lift.send('reserve', { holder: 'npc' }),
    ]).toEqual(['busy', 'busy', 'busy']);
    expect(lift.must('alarm', OFF).view.service).toBe('normal');
  });

  test.each(['firefighter', 'out_of_service'])('is remembered under %s', (value) => {
    const lift = recalled().must('service', { value }).must('divert', { floor: 6 }).wait(60_000);
    expect(lift.view).toMatchObject({ activeFloor: 6, state: 'idle', service: value });
    expect(lift.must('service', { value: 'normal' }).wait(60_000).view).toMatchObject({
      activeFloor: 0,
      service: 'fire_recall',
    });
    lift.must('service', { value }).must('alarm', OFF);
    expect([lift.view.service, lift.must('service', { value: 'normal' }).view.service]).toEqual([
      value,
      'normal',
    ]);
  });

  test('changes nothing when it names no floor of the lift, or both a lift and a bank', () => {
    const lift = oneLift();
    const before = lift.view;
    expect([
      lift.send('alarm', { value: true, floor: 44 }),
      lift.send('alarm', { value: true, bank: 'b' }),
    ]).toEqual(['unknown_floor', 'invalid']);
    expect(lift.view).toEqual(before);
  });
});

test('firefighters take over only a finished recall, and open the doors themselves', () => {
  expect(
    [oneLift(), oneLift({ initialFloor: 5, recallFloor: 0 }).must('alarm', ON)].map((lift) =>
      service(lift, 'firefighter'),
    ),
  ).toEqual(['busy', 'busy']);
  const lift = recalled().must('service', { value: 'firefighter' }).press(4).until('moving');
  expect(lift.advanceTo(lift.dueAt).view).toMatchObject({ activeFloor: 4, state: 'idle', requested: [] });
  expect([lift.send('call', { floor: 2 }), lift.send('goto', { floor: 4 })]).toEqual(['locked', 'busy']);
  expect(lift.must('holdDoors', ON).view.state).toBe('opening');
});

test('a lift that goes out of service finishes its leg and door cycle, and stands shut', () => {
  const lift = oneLift().press(3, 6).must('holdDoors', ON).must('service', { value: 'out_of_service' });
  expect(lift.until('open').wait(60_000).view).toMatchObject({
    activeFloor: 3,
    state: 'idle',
    requested: [],
  });
  expect([lift.send('goto', { floor: 1 }), lift.send('teleport', { floor: 1 })]).toEqual(['locked', 'ok']);
});

describe('in a bank', () => {
  test.each([
    { do: 'service', value: 'independent' },
    { do: 'reserve', holder: 'npc' },
    { do: 'alarm', value: true },
    { do: 'service', value: 'out_of_service' },
    { do: 'lockFloor', floor: 2, value: true },
    { do: 'holdDoors', value: true },
    { do: 'stop' },
  ])("%j gives a car's calls to the others", (command) => {
    const rig = new BankRig(PAIR).must(hall(2, 'up'));
    expect([rig.lit, rig.must({ ...command, lift: 'A' }).lit]).toEqual([['A 2 up'], ['B 2 up']]);
  });

  test('an alarm recalls every car, puts out the calls and refuses new ones', () => {
    const rig = new BankRig([
      ...PAIR,
      car('C', { floors: { count: 5, first: 0 }, initialFloor: 3, recallFloor: 1 }),
    ]);
    rig
      .must(hall(2, 'up'), hall(7, 'down'))
      .wait(500)
      .must({ do: 'alarm', bank: 'main', value: true, floor: 6 });
    expect([rig.lit, rig.send(hall(3, 'up')).reason]).toEqual([[], 'locked']);
    expect(rig.settle().sort()).toEqual(['A 6 -', 'B 6 -', 'C 1 -']);
    expect(rig.must({ do: 'alarm', bank: 'main', value: false }, hall(3, 'up')).lit).toHaveLength(1);
  });

  test('a hall call can be put out', () => {
    const rig = new BankRig(PAIR).must(hall(4, 'up'), hall(4, 'up', { do: 'cancelHall' }));
    expect([rig.lit, rig.settle(), rig.send(hall(9, 'up', { do: 'cancelHall' })).reason]).toEqual([
      [],
      [],
      'unknown_floor',
    ]);
  });
});
