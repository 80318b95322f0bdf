import { describe, expect, test } from 'vitest';
import { assign, createMachine, fromCallback, raise, sendParent, sendTo } from 'xstate';
import { command, refuse } from '../../../machines';
import { FLOORS, startScripted } from './rig';

const sabotage = createMachine({
  initial: 'armed',
  states: {
    armed: { on: { 'lift.departed': 'rising' } },
    rising: { after: { 3000: 'stalled' } },
    stalled: {
      entry: command({ do: 'stop' }),
      after: { 8000: 'falling' },
      on: { REPAIRED: { target: 'over', actions: command({ do: 'resume' }) } },
    },
    falling: { entry: command({ do: 'divert', floor: 0, travelMs: 900 }), on: { 'lift.arrived': 'over' } },
    over: { type: 'final' },
  },
});

test('a script stalls its lift and drops it', async () => {
  const { scope, clock } = await startScripted({ main: sabotage });
  expect([scope.get('A').script, scope.get('B').script]).toEqual([
    { name: 'main', state: 'armed', tags: [] },
    null,
  ]);
  await scope.goTo('A', 9);
  clock.advance(10_999);
  expect(scope.get('A')).toMatchObject({
    state: 'paused',
    height: expect.closeTo(13.1875),
    script: { state: 'stalled' },
  });
  clock.advance(901);
  expect(scope.get('A')).toMatchObject({ state: 'opening', activeFloor: 0, script: { state: 'over' } });
});

test('a signal reaches it, as an event or as a name', async () => {
  const { scope, clock, state } = await startScripted({ main: sabotage });
  await scope.goTo('A', 9);
  clock.advance(6000);
  expect([await scope.signal('A', { type: 'NOISE', loudness: 3 }), state()]).toEqual([
    { ok: true },
    'stalled',
  ]);
  await scope.signal('A', 'REPAIRED');
  expect([state(), scope.get('A').state]).toEqual(['over', 'moving']);
  const refusals = await Promise.all([
    scope.signal('B', 'X'),
    scope.signal('A', 'lift.arrived'),
    scope.signal('A', { type: 'X', big: 'x'.repeat(20_000) }),
  ]);
  expect(refusals.map(({ message }) => message)).toEqual([
    'Lift "B" runs no script.',
    expect.stringContaining("the lift's or XState's own"),
    expect.stringContaining('over the limit'),
  ]);
});

test('it hears a trip in order, each event with the lift', async () => {
  const heard = [];
  const listener = createMachine({
    on: { '*': { actions: ({ event }) => heard.push(`${event.type} ${event.lift.state}`) } },
  });
  const { scope, clock } = await startScripted({ main: listener });
  await scope.goTo('A', 1);
  clock.advance(60_000);
  expect(heard.map((line) => line.replace('lift.', ''))).toEqual([
    'changed idle',
    'departed moving',
    'changed moving',
    'arrived opening',
    'changed opening',
    'doorsOpened open',
    'changed open',
    'changed closing',
    'doorsShut idle',
    'changed idle',
  ]);
});

test('a command starts, replaces and ends a script, and an unknown name lists the known ones', async () => {
  const visitor = createMachine({
    context: ({ input }) => input,
    entry: command(({ context }) => ({ do: 'goto', floor: context.floor })),
  });
  const { scope } = await startScripted({ sabotage, visitor });
  await scope.runScript('A', 'sabotage');
  expect((await scope.runScript('A', 'sabotag')).message).toMatch(/no script "sabotag".*sabotage or visitor/);
  expect(scope.get('A').script.name).toBe('sabotage');
  await scope.runScript('A', 'visitor', { floor: 4 });
  expect(scope.get('A')).toMatchObject({ targetFloor: 4, script: { name: 'visitor' } });
  await scope.runScript('A', null);
  expect(scope.get('A').script).toBeNull();
  const adoption = { id: 'C', position: [9, 0, 0], floorCount: 3 };
  expect((await scope.adopt({ ...adoption, script: 'none' })).reason).toBe('invalid');
  await scope.adopt({ ...adoption, script: 'sabotage' });
  expect(scope.get('C').script.state).toBe('armed');
});

test.each([
  [{ sabotage }, /Lift "A": There is no script "quest". Use sabotage/],
  [{ quest: {} }, /"quest" is not an XState 5 machine/],
  [sabotage, /Give it a name/],
])('an engine does not start with the scripts %#', async (scripts, message) => {
  await expect(
    startScripted(scripts, { lifts: [{ id: 'A', floors: FLOORS, script: 'quest' }] }),
  ).rejects.toThrow(message);
});

test('the tag holdsLift keeps the cabin at its floor', async () => {
  const puzzle = createMachine({
    initial: 'locked',
    states: { locked: { tags: ['holdsLift', 'red'], on: { SOLVED: 'free' } }, free: {} },
  });
  const { scope, clock } = await startScripted({ main: puzzle });
  await scope.goTo('A', 3);
  clock.advance(60_000);
  expect(scope.get('A')).toMatchObject({
    state: 'idle',
    requested: [3],
    script: { tags: ['holdsLift', 'red'] },
  });
  await scope.signal('A', 'SOLVED');
  expect(scope.get('A').state).toBe('moving');
});

test.each([
  [{ do: 'stop' }, 'not_moving'],
  [{ do: 'goto' }, 'invalid'],
  [{ do: 'remove' }, 'forbidden'],
  [{ do: 'goto', lift: 'elsewhere', floor: 1 }, 'unknown_lift'],
])('its command %j comes back refused as %s', async (given, reason) => {
  const refusals = [];
  const main = createMachine({
    entry: command(given),
    on: { 'lift.refused': { actions: ({ event }) => refusals.push(event) } },
  });
  await startScripted(
    { main },
    {
      lifts: [
        { id: 'A', floors: FLOORS, script: 'main' },
        { id: 'elsewhere', bucket: 1, floors: FLOORS },
      ],
    },
  );
  expect(refusals).toMatchObject([{ reason, command: given, lift: { id: 'A' } }]);
});

test('it may turn down what its lift is asked, but not a fire recall', async () => {
  const main = createMachine({
    on: { 'lift.asked': { actions: refuse('locked', ({ event }) => `Not you, ${event.sender.id}.`) } },
  });
  const { scope } = await startScripted({ main });
  expect(await scope.goTo('A', 3)).toEqual({ ok: false, reason: 'locked', message: 'Not you, game.' });
  await scope.alarm('A', true, { floor: 5 });
  expect(scope.get('A').targetFloor).toBe(5);
});

describe('a script that goes wrong is stopped and logged, and its lift goes on', () => {
  const boom = () => {
    throw new Error('boom');
  };
  const echo = createMachine({ on: { PING: { actions: sendParent({ type: 'PING' }) } } });
  test.each([
    ['throws', { entry: boom }, 'boom'],
    ['throws in a guard', { always: { guard: boom } }, 'boom'],
    ['has a child that throws', { invoke: { src: fromCallback(boom) } }, 'boom'],
    [
      'never comes to rest',
      { entry: raise({ type: 'X' }), on: { X: { target: 'wrong', reenter: true } } },
      'without coming to rest',
    ],
    [
      'plays catch with a child',
      {
        invoke: { id: 'echo', src: echo },
        entry: raise({ type: 'PING' }, { delay: 1 }),
        on: { PING: { actions: sendTo('echo', { type: 'PING' }) } },
      },
      'without coming to rest',
    ],
    [
      'loops on commands',
      {
        on: {
          'lift.changed': {
            actions: command(({ event }) => ({ do: 'lock', value: !event.lift.flags.locked })),
          },
        },
      },
      'at one instant',
    ],
    [
      'loops on refusals',
      { entry: command({ do: 'stop' }), on: { 'lift.refused': { actions: command({ do: 'stop' }) } } },
      'at one instant',
    ],
    [
      'signals itself',
      {
        entry: command({ do: 'signal', event: 'X' }),
        on: { X: { actions: command({ do: 'signal', event: 'X' }) } },
      },
      'at one instant',
    ],
    ['loops on timers', { after: { 1: { target: 'wrong', reenter: true } } }, 'timers in a second'],
    ['outgrows its size', { entry: assign({ log: 'x'.repeat(70_000) }) }, 'over the limit of 65536'],
    ['keeps what JSON cannot', { entry: assign({ count: 1n }) }, 'BigInt'],
  ])('when it %s', async (_, wrong, cause) => {
    const main = createMachine({
      context: {},
      tags: 'holdsLift',
      initial: 'fine',
      states: { fine: { entry: command({ do: 'holdDoors', value: true }), on: { GO: 'wrong' } }, wrong },
    });
    const { scope, clock, warnings } = await startScripted({ main });
    await scope.goTo('A', 3);
    await scope.signal('A', 'GO');
    // The loop on commands waits for a change.
    await scope.setLoad('A', 1);
    clock.advance(60_000);
    expect(warnings()).toEqual([expect.stringMatching(`^Script "main" of lift "A" was stopped: .*${cause}`)]);
    expect(scope.get('A')).toMatchObject({ script: null, doorsHeld: false, activeFloor: 3 });
  });
});

test('a game may signal as often as it likes', async () => {
  const main = createMachine({
    on: { LOAD: { actions: command(({ event }) => ({ do: 'load', value: event.people })) } },
  });
  const { scope, warnings } = await startScripted({ main });
  await Promise.all(Array.from({ length: 1500 }, (_, people) => scope.signal('A', { type: 'LOAD', people })));
  expect([scope.get('A').load, warnings()]).toEqual([1499, []]);
});
