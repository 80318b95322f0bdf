import { expect, test } from 'vitest';
import { assign, createMachine, fromCallback, fromPromise, sendTo, setup, spawnChild } from 'xstate';
import { command } from '../../../machines';
import { parseLine } from '../../../machines/protocol/console/parseLine';
import { FLOORS, startScripted } from './rig';

const mark = (value) => command({ do: 'load', value });
const turn = () => new Promise(setImmediate);
const pair = ['A', 'B'].map((id) => ({ id, floors: FLOORS, script: id }));
const child = createMachine({ after: { 1000: { actions: mark(1) } }, on: { POKE: { actions: mark(2) } } });

test('a history state is remembered over a load', async () => {
  const first = await startScripted({
    main: createMachine({
      initial: 'on',
      states: {
        on: {
          initial: 'a',
          on: { OFF: 'off' },
          states: { a: { on: { NEXT: 'b' } }, b: {}, last: { type: 'history' } },
        },
        off: { on: { ON: 'on.last' } },
      },
    }),
  });
  for (const signal of ['NEXT', 'OFF']) await first.scope.signal('A', signal);
  const { scope, state } = await first.reload();
  await scope.signal('A', 'ON');
  expect(state()).toEqual({ on: 'b' });
});

test.each([
  ['a ref in the context', assign({ ref: ({ spawn }) => spawn('child') }), ({ context }) => context.ref],
  ['a systemId alone', spawnChild('child', { systemId: 'kid' }), ({ system }) => system.get('kid')],
])('a spawned machine that is known by %s keeps its timer and its address', async (_, entry, target) => {
  const main = setup({ actors: { child } }).createMachine({
    entry,
    on: { POKE: { actions: sendTo(target, { type: 'POKE' }) } },
  });
  const { scope, clock, warnings } = await (await startScripted({ main })).reload();
  clock.advance(1000);
  expect([scope.get('A').load, warnings()]).toEqual([1, []]);
  await scope.signal('A', 'POKE');
  expect(scope.get('A').load).toBe(2);
});

test('a script that has ended stays so after a load, and holds nothing', async () => {
  const main = createMachine({
    initial: 'a',
    invoke: { src: child },
    states: { a: { on: { END: 'over' } }, over: { type: 'final', tags: 'holdsLift' } },
  });
  const first = await startScripted({ main });
  await first.scope.signal('A', 'END');
  const { scope, clock, state, warnings } = await first.reload();
  clock.advance(5000);
  expect([state(), scope.get('A').restrictions, scope.get('A').load, warnings()]).toEqual([
    'over',
    [],
    0,
    [],
  ]);
});

const fail = () => {
  throw new Error('Out of cheese');
};

test.each([
  ['a child that throws', { invoke: { src: createMachine({ after: { 5: { actions: fail } } }) } }, /cheese/],
  ['a promise that rejects', { invoke: { src: fromPromise(async () => fail()) } }, /cheese/],
  [
    'a loop of promises',
    { invoke: { src: fromPromise(async () => 1), onDone: { target: 'wrong', reenter: true } } },
    /1000 transitions/,
  ],
  ['a spawned actor with no name', { entry: spawnChild(child, { id: 'kid' }) }, /setup\(\{ actors \}\)/],
])('%s stops the script, and ends its holds', async (_, wrong, message) => {
  const { scope, clock, state, warnings } = await startScripted({
    main: createMachine({
      entry: command({ do: 'holdDoors', value: true }),
      initial: 'fine',
      states: { fine: { on: { GO: 'wrong' } }, wrong },
    }),
  });
  await scope.signal('A', 'GO');
  await turn();
  clock.advance(60_000);
  expect([state(), scope.get('A').state, warnings()]).toEqual([
    null,
    'idle',
    [expect.stringMatching(message)],
  ]);
});

test('a promise that never ends can be timed out, over a load', async () => {
  const main = createMachine({
    initial: 'asking',
    states: {
      asking: { invoke: { src: fromPromise(() => new Promise(() => {})) }, after: { 900: 'late' } },
      late: {},
    },
  });
  const { clock, state } = await (await startScripted({ main })).reload();
  clock.advance(900);
  expect(state()).toBe('late');
});

test.each([
  ['answers', ({ sendBack }) => sendBack({ type: 'READY' }), ['ready', 3]],
  ['throws', fail, [null, 0]],
])('a callback that %s as soon as it is started again is heard at once', async (_, again, expected) => {
  let starts = 0;
  const main = createMachine({
    initial: 'waiting',
    invoke: { src: fromCallback((given) => void (starts++ > 0 && again(given))) },
    states: { waiting: { on: { READY: 'ready' } }, ready: { entry: mark(3) } },
  });
  const { scope, state } = await (await startScripted({ main })).reload();
  expect([state(), scope.get('A').load]).toEqual(expected);
});

test('of two scripts that answer each command with another, one is stopped, and leaves no hold', async () => {
  const answering = (lift) =>
    createMachine({
      on: {
        'lift.asked': {
          guard: ({ event }) => event.command.value !== false,
          actions: command({ do: 'holdDoors', lift, value: true }),
        },
      },
    });
  const { scope, clock, state, warnings } = await startScripted(
    { A: answering('B'), B: answering('A') },
    { lifts: pair },
  );
  expect(await scope.setFlags('A', { locked: true })).toMatchObject({ ok: true });
  clock.advance(60_000);
  expect(warnings()).toEqual([expect.stringMatching(/was stopped: .*each other/)]);
  expect(scope.get(state('A') === null ? 'B' : 'A').state).toBe('idle');
});

test.each([
  ['no type', {}],
  ['null', null],
  ['a number', 7],
  ['a BigInt', { type: 'GO', n: 1n }],
  ['a loop', ((event) => Object.assign(event, { event }))({ type: 'GO' })],
  ['a toJSON that gives no event', { type: 'GO', toJSON: () => null }],
  ['a toJSON that gives no type', { type: 'GO', toJSON: () => ({}) }],
])('a signal with %s is refused, and the script goes on', async (_, event) => {
  const { scope, state } = await startScripted({ main: createMachine({ initial: 'a', states: { a: {} } }) });
  expect(await scope.signal('A', event)).toMatchObject({ ok: false, reason: 'invalid' });
  expect(state()).toBe('a');
});

test('a refused command that nothing handles is logged once', async () => {
  const main = createMachine({ on: { GO: { actions: command({ do: 'divert', floor: 99 }) } } });
  const { scope, warnings } = await startScripted({ main });
  for (const signal of ['GO', 'GO']) await scope.signal('A', signal);
  expect(warnings()).toEqual([expect.stringMatching(/"main" of lift "A" gave "divert", which was refused/)]);
});

test('misspelt events, tags and signals are logged, and tags of its own are not', async () => {
  const main = createMachine({
    tags: ['holdLift', 'open', 'keepsShut'],
    on: { 'lift.arrive': {}, 'key.*': {} },
  });
  const { scope, warnings } = await startScripted({ main });
  for (const signal of ['key.red', 'kye.red']) await scope.signal('A', signal);
  expect(warnings()).toEqual([
    expect.stringContaining('Did you mean "lift.arrived"?'),
    expect.stringContaining('Did you mean "holdsLift"?'),
    expect.stringContaining('"kye.red", which none of its states handles'),
  ]);
});

test('a script that starts afresh lets go of the doors that it held', async () => {
  const holding = (delay) =>
    createMachine({
      after: { [delay]: {} },
      on: { HOLD: { actions: command({ do: 'holdDoors', value: true }) } },
    });
  const first = await startScripted({ main: holding(1000) });
  await first.scope.signal('A', 'HOLD');
  expect(first.scope.get('A').doorsHeld).toBe(true);
  const { scope } = await first.reload({ main: holding(2000) });
  expect(scope.get('A').doorsHeld).toBe(false);
});

test('the console reads a signal that is written as JSON, and refuses broken JSON', () => {
  expect(parseLine(`elevator.signal A '{"type":"KEY","n":2}'`).action.command.event).toEqual({
    type: 'KEY',
    n: 2,
  });
  expect(parseLine(`elevator.signal A '{"type":'`)).toMatchObject({ ok: false, reason: 'invalid' });
});
