import { expect, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { playScenario } from '../../../server/simulation/playScenario';

const floors = { count: 10, spacing: 3.5 };
const { building } = resolveBuilding({
  lifts: [
    { id: 'A', floors },
    { id: 'B', floors },
  ],
  compartments: [
    { id: 'front', lift: 'B' },
    { id: 'rear', lift: 'B' },
  ],
});

const step = (at, action, fields = {}, as = 'operator') => ({
  at,
  as,
  command: { do: action, ...(fields.compartment ? {} : { lift: 'A' }), ...fields },
});
const play = (steps, until = null) => [...playScenario({ building, until, steps })];
const brief = (lines) => lines.map(({ t, state, refused }) => `${Math.round(t)} ${state ?? refused}`);

test('a trace has a line for each state, and no idle between closing and moving', () => {
  expect(brief(play([step(0, 'call', { floor: 0 }), step(10, 'goto', { floor: 2 })]))).toEqual([
    '0 opening',
    '1000 open',
    '4000 closing',
    '5000 moving',
    '8391 opening',
    '9391 open',
    '12391 closing',
    '13391 idle',
  ]);
});

test('a retarget has a line, and a floor that only waits has none', () => {
  const steps = [
    step(0, 'goto', { floor: 8 }),
    step(5, 'goto', { floor: 9 }),
    step(10, 'goto', { floor: 2 }),
  ];
  expect(play(steps, 100)).toEqual([
    { t: 0, lift: 'A', state: 'moving', floor: 0, target: 8, height: 0 },
    { t: 10, lift: 'A', state: 'moving', floor: 0, target: 2, height: expect.closeTo(0.0025, 9) },
  ]);
});

test('a teleport from idle has a line though the state is the same', () => {
  expect(play([step(7, 'teleport', { floor: 2 })])).toEqual([
    { t: 7, lift: 'A', state: 'idle', floor: 2, target: null, height: 7 },
  ]);
});

test('steps run by time, then in file order, and a refusal names its place in the file', () => {
  const steps = [
    step(9, 'call', { floor: 1 }, 'player'),
    step(5, 'call', { floor: 99 }, 'player'),
    step(5, 'lock', { value: true }),
  ];
  expect(play(steps)).toMatchObject([
    { t: 5, step: 1, refused: 'unknown_floor' },
    { t: 9, step: 0, refused: 'locked' },
  ]);
});

test('a step comes after a deadline of the same instant', () => {
  const steps = [step(0, 'goto', { floor: 1, travelMs: 2000 }), step(2000, 'pause')];
  expect(brief(play(steps, 2000))).toEqual(['0 moving', '2000 opening', '2000 not_moving']);
});

test('until includes its own instant and nothing later', () => {
  expect(brief(play([step(0, 'call', { floor: 0 }), step(1001, 'pause')], 1000))).toEqual([
    '0 opening',
    '1000 open',
  ]);
});

test('a scenario that leaves a cabin paused still ends', () => {
  expect(brief(play([step(0, 'goto', { floor: 5 }), step(900, 'pause')]))).toEqual([
    '0 moving',
    '900 paused',
  ]);
});

test('door phases that take no time each have their line', () => {
  const instant = resolveBuilding({
    profiles: { default: { doorOpenMs: 0, doorDwellMs: 0, doorCloseMs: 0 } },
    lifts: [{ id: 'A', floors }],
  });
  const lines = [
    ...playScenario({ building: instant.building, until: null, steps: [step(3, 'call', { floor: 0 })] }),
  ];
  expect(brief(lines)).toEqual(['3 opening', '3 open', '3 closing', '3 idle']);
});

test('a lift with two boxes leaves after the last has closed', () => {
  const toggle = (at, compartment) => step(at, 'toggle', { compartment });
  const steps = [
    toggle(0, 'front'),
    toggle(0, 'rear'),
    step(0, 'goto', { lift: 'B', floor: 1 }),
    toggle(100, 'front'),
    toggle(500, 'rear'),
  ];
  expect(play(steps, 1000).slice(-2)).toMatchObject([
    { t: expect.closeTo(1000), compartment: 'rear', mode: 0, state: 'closed', boxHeight: 0, doorAngle: 0 },
    { t: expect.closeTo(1000), lift: 'B', state: 'moving' },
  ]);
});
