import { describe, expect, test, vi } from 'vitest';
import {
  assign,
  createActor,
  createMachine,
  emit,
  fromPromise,
  raise,
  sendParent,
  sendTo,
  setup,
  SimulatedClock,
  stateIn,
} from 'xstate';
import { generateSuite } from '../../../../machines/workbench/testgen/suite';
import { chart, count, playAll, stepsOf } from './charts';

const region = (states) => ({ initial: Object.keys(states)[0], states });
const parallel = (states) => createMachine({ id: 'm', type: 'parallel', states });
const reasons = ({ uncovered }) => Object.fromEntries(uncovered.map(({ id, reason }) => [id, reason]));
const counter = (goal) =>
  chart(
    {
      a: {
        on: { ADD: { actions: count }, GO: { guard: ({ context }) => context.count === goal, target: 'b' } },
      },
      b: {},
    },
    { context: { count: 0 } },
  );

test("a machine's own use of meta.rules does not stop its tests", () => {
  const machine = chart({ a: { on: { GO: 'b' } }, b: {} }, { meta: { rules: [{ max: 3 }] } });
  expect(generateSuite(machine).transitions).toEqual({ total: 1, covered: 1 });
});

test('an event that a machine sends itself arrives, also by the sendTo of an early XState 5', () => {
  const entry = Object.assign(
    sendTo(({ self }) => self, { type: 'GO' }),
    { type: 'xsnapshot.sendTo' },
  );
  const { tests } = generateSuite(chart({ a: { entry, on: { GO: 'b' } }, b: {} }));
  expect(tests[0].steps).toMatchObject([{ start: true, state: 'b' }]);
});

describe('eventless transitions', () => {
  const relay = (b) => chart({ a: { on: { GO: 'b' } }, b, c: { always: 'd' }, d: {} });
  const suite = generateSuite(relay({ always: 'c' }));

  test('each is counted and covered', async () => {
    expect(suite.transitions).toEqual({ total: 3, covered: 3 });
    await playAll(suite, relay({ always: 'c' }));
  });

  test.each([
    ['deleting one', {}],
    ['a short cut to the same end', { always: 'd' }],
  ])('%s fails a generated test, at a named step', async (_, b) => {
    await expect(playAll(suite, relay(b))).rejects.toThrow(
      /Step 2 of 2 \(send GO\) differed.*Path: start → send GO/s,
    );
  });

  test.each([
    ['always', { a: { on: { GO: 'b' } }, b: { always: 'c' }, c: { always: 'b' } }],
    ['always, from the start', { b: { always: 'c' }, c: { always: 'b' } }],
    ['raised events', { b: { on: { GO: { actions: raise({ type: 'GO' }) } } } }],
    ['timers of no length', { b: { after: { 0: 'c' } }, c: { after: { 0: 'b' } } }],
  ])('an endless loop of %s is named', (_, states) => {
    expect(() => generateSuite(chart(states))).toThrow(/endless loop through m\.b:/);
  });
});

describe('a counter in context', () => {
  test('does not keep the search from finishing', () => {
    expect(generateSuite(counter(25))).toMatchObject({ transitions: { covered: 2 }, limitHit: false });
  });

  test('ends at the limit when a guard is never true, with what was covered', () => {
    const suite = generateSuite(counter(-1), {}, { limit: 500 });
    expect(suite).toMatchObject({ transitions: { total: 2, covered: 1 }, limitHit: true });
    expect(reasons(suite)).toEqual({ 'm.a:GO:0': 'limit' });
  });

  test('is bounded by a state key', () => {
    const suite = generateSuite(counter(-1), { stateKey: ({ context }) => Math.min(context.count, 3) });
    expect(suite.limitHit).toBe(false);
    expect(reasons(suite)).toEqual({ 'm.a:GO:0': 'guard' });
  });
});

describe('timers', () => {
  const race = parallel({
    slow: region({
      on: { after: { 1000: [{ guard: stateIn('#lit'), target: 'caught' }, 'missed'] } },
      caught: {},
      missed: {},
    }),
    lamp: region({ off: { on: { PRESS: 'lit' } }, lit: { id: 'lit', after: { 300: 'spent' } }, spent: {} }),
  });

  test('named and computed delays are waited for, and the later of two never fires', () => {
    const machine = setup({ delays: { named: 400, computed: ({ context }) => context.ms } }).createMachine({
      id: 'm',
      context: { ms: 70 },
      ...region({ a: { after: { named: 'b', 900: 'c' } }, b: { after: { computed: 'c' } }, c: {} }),
    });
    const suite = generateSuite(machine);
    expect(stepsOf(suite).map(({ waitMs, state }) => [waitMs, state])).toEqual([
      [undefined, 'a'],
      [399, 'a'],
      [1, 'b'],
      [69, 'b'],
      [1, 'c'],
    ]);
    expect(reasons(suite)).toEqual({ 'm.a:xstate.after.900.m.a:0': 'not_triggered' });
  });

  test('a transition that needs a pause before an event is found, and a real actor agrees', async () => {
    const adapter = {
      start: (clock = new SimulatedClock()) => ({ clock, actor: createActor(race, { clock }).start() }),
      send: ({ actor }, event) => actor.send(event),
      wait: ({ clock }, ms) => clock.increment(ms),
      check: ({ actor }, { state }) => expect(actor.getSnapshot().value).toEqual(state),
    };
    const suite = generateSuite(race, { adapter });
    expect(suite.uncovered).toEqual([]);
    await playAll(suite, race, { adapter });
  });

  test.each([499, 501])('a delay changed from 500 to %i ms fails a test', async (ms) => {
    const timed = (delay) =>
      setup({ delays: { delay } }).createMachine(region({ a: { after: { delay: 'b' } }, b: {} }));
    await expect(playAll(generateSuite(timed(500)), timed(ms))).rejects.toThrow('differed');
  });
});

test('actors end as their samples say, and neither they nor any side effect runs', async () => {
  const effect = vi.fn();
  const child = createMachine({ context: effect });
  const machine = setup({ actors: { load: fromPromise(effect) } }).createMachine(
    region({
      a: {
        entry: effect,
        invoke: {
          src: 'load',
          onDone: [{ guard: ({ event }) => event.output.ok, target: 'b' }, 'c'],
          onError: 'c',
        },
      },
      b: {
        invoke: { id: 'kid', src: child, onDone: 'c', onError: 'a' },
        on: { POKE: { actions: sendTo('kid', { type: 'HI' }) } },
      },
      c: { entry: sendParent({ type: 'OVER' }), invoke: { src: 'providedLater', onDone: 'a' } },
    }),
  );
  const suite = generateSuite(machine, { actors: { load: { outputs: [{ ok: true }, { ok: false }] } } });
  expect(suite.transitions).toEqual({ total: 7, covered: 7 });
  await playAll(suite, machine);
  expect(effect).not.toHaveBeenCalled();
});

test('a transition that loses a conflict between regions gets no credit', () => {
  const machine = chart({
    both: { type: 'parallel', states: { x: { on: { GO: '#m.left' } }, y: { on: { GO: '#m.right' } } } },
    left: {},
    right: {},
  });
  expect(reasons(generateSuite(machine))).toEqual({ 'm.both.y:GO:0': 'shadowed' });
});

test('situations that differ only in their history are both explored', () => {
  const machine = chart({
    on: {
      ...region({
        a: { on: { NEXT: 'b' } },
        b: { always: { guard: ({ event }) => event.type === 'BACK', target: 'a' } },
        past: { type: 'history' },
      }),
      on: { OFF: 'off' },
    },
    off: { on: { BACK: 'on.past' } },
  });
  expect(generateSuite(machine).transitions).toEqual({ total: 4, covered: 4 });
});

test('each transition that is left out has its reason', () => {
  const machine = chart({
    a: {
      on: {
        TWICE: ['b', 'a'],
        NEVER: { guard: () => false, target: 'behind' },
        PAY: { guard: ({ event }) => event.card.valid, target: 'b' },
        NAME: { actions: assign(({ event }) => ({ name: event.user.name })) },
        BAD: { guard: ({ event }) => event.card.valid, target: 'b' },
      },
    },
    b: {},
    behind: { on: { GO: 'a' } },
    island: { on: { GO: 'a' } },
  });
  expect(reasons(generateSuite(machine, { events: [{ type: 'BAD' }] }))).toEqual({
    'm.a:TWICE:1': 'shadowed',
    'm.a:NEVER:0': 'guard',
    'm.a:PAY:0': 'needs_sample',
    'm.a:NAME:0': 'needs_sample',
    'm.a:BAD:0': 'throws',
    'm.behind:GO:0': 'unreachable',
    'm.island:GO:0': 'unreachable',
  });
});

test('a type that the events function gives anywhere is never sent bare', () => {
  const machine = chart({ a: { on: { PAY: 'c', GO: 'b' } }, b: { on: { PAY: 'c' } }, c: {} });
  const suite = generateSuite(machine, {
    events: ({ value }) => (value === 'b' ? [{ type: 'PAY', cents: 5 }] : []),
  });
  expect(stepsOf(suite).flatMap(({ send }) => send ?? [])).toEqual([
    { type: 'GO' },
    { type: 'PAY', cents: 5 },
  ]);
});

test('observed values and emitted events are frozen', async () => {
  const bell = (note) =>
    chart(
      { a: { on: { '*': { actions: [count, emit({ type: 'ring', note })] } } } },
      { context: { count: 0 } },
    );
  const model = { observe: ({ context }) => context.count };
  const suite = generateSuite(bell('C'), model);
  expect(stepsOf(suite)[1]).toMatchObject({ observed: 1, emitted: [{ type: 'ring', note: 'C' }] });
  await expect(playAll(suite, bell('D'), model)).rejects.toThrow('differed');
});

test('an adapter is stopped after a failure, and the failure is the one reported', async () => {
  const stop = vi.fn(() => Promise.reject(new Error('stuck')));
  const adapter = { start: () => 7, send() {}, check: () => Promise.reject(new Error('wrong')), stop };
  await expect(playAll(generateSuite(counter(1)), counter(1), { adapter })).rejects.toThrow(/Step 1 .*wrong/);
  expect(stop).toHaveBeenCalledExactlyOnceWith(7);
});

test.each([
  [{ event: [] }, 'Did you mean "events"?'],
  [{ events: ['GO'] }, 'a list of events'],
  [{ actors: { load: { outputs: 1 } } }, 'as lists'],
  [{ actors: { lod: {} } }, 'Did you mean "load"?'],
  [{ observe: () => null.x }, '`observe` failed'],
  [
    {
      observe: (
        (calls) => () =>
          calls++
      )(0),
    },
    'two results',
  ],
  [{ adapter: { start() {}, send() {}, check() {} } }, 'needs a `wait` function'],
])('a faulty model is refused with its cause: %j', (model, message) => {
  expect(() =>
    generateSuite(chart({ a: { invoke: { src: 'load' }, after: { 5: 'b' } }, b: {} }), model),
  ).toThrow(message);
});

test('a machine that needs input says so', () => {
  expect(() => generateSuite(createMachine({ context: ({ input }) => ({ n: input.n }) }))).toThrow(
    'give it as `input`',
  );
});
