import { describe, expect, test } from 'vitest';
import { and, assign, not, raise, stateIn } from 'xstate';
import { generateSuite } from '../../../../machines/workbench/testgen/suite';
import { chart, count, playAll, stepsOf } from './charts';

const adviceOn = (...args) =>
  generateSuite(...args)
    .uncovered.map(({ message }) => message)
    .join('\n');
const bar = chart(
  {
    ask: { on: { GO: [{ guard: ({ context }) => context.age >= 18, target: 'in' }, { target: 'out' }] } },
    in: {},
    out: {},
  },
  { context: ({ input }) => ({ age: input.age }) },
);

describe('advice names', () => {
  test('a null value of the context, and the event that sets it', () => {
    const machine = chart(
      { a: { on: { NEXT: { guard: ({ context }) => context.api.ready, target: 'b' } } }, b: {} },
      {
        context: Object.freeze({ api: null }),
        on: { SETUP: { actions: assign({ api: ({ event }) => event.api }) } },
      },
    );
    expect(adviceOn(machine)).toMatch(/context\.api is null then\. Give a sample of SETUP/);
  });

  test('a guard with no implementation', () => {
    expect(adviceOn(chart({ a: { on: { GO: { guard: 'mayGo', target: 'b' } } }, b: {} }))).toContain(
      'The guard mayGo has no implementation',
    );
  });

  test('a misspelt sample', () => {
    const machine = chart({ a: { on: { SUBMIT: { guard: ({ event }) => event.code === 1 } } } });
    expect(adviceOn(machine, { events: [{ type: 'SUBMT', code: 1 }] })).toContain('"SUBMT" a misspelling');
  });

  test('the one input', () => {
    expect(adviceOn(bar, { input: { age: 30 } })).toMatch(
      /context\.age is always 30\. The model has one input/,
    );
  });

  test("an event's missing field, even at the limit", () => {
    const on = { ADD: { actions: count }, HELLO: { guard: ({ event }) => event.from === 'peer' } };
    expect(adviceOn(chart({ a: { on } }, { context: { count: 0 } }), {}, { limit: 200 })).toBe(
      'It needs a sample of HELLO, since a guard reads event.from.',
    );
  });
});

test('each of several inputs is explored, and reaches the adapter', async () => {
  const started = [];
  const inputs = [{ age: 17 }, { age: 18 }];
  const suite = generateSuite(bar, { inputs });
  expect(suite.uncovered).toEqual([]);
  await playAll(suite, bar, { inputs });
  await playAll(suite, bar, { adapter: { start: (input) => started.push(input), send() {}, check() {} } });
  expect(started).toEqual(inputs);
});

describe('the way to one state', () => {
  const maze = chart({
    a: { on: { LONG: 'b', SHORT: 'c' } },
    b: { on: { ON: 'c' } },
    c: { always: 'd' },
    d: {},
    lost: {},
  });

  test('is the shortest, also to a state that is left at once', () => {
    expect(stepsOf(generateSuite(maze, {}, { to: 'c' }))).toMatchObject([
      { start: true },
      { send: { type: 'SHORT' } },
    ]);
  });

  test('is missing for a state that nothing reaches, and refused for an unknown one', () => {
    expect(generateSuite(maze, {}, { to: 'lost' }).tests).toEqual([]);
    expect(() => generateSuite(maze, {}, { to: 'nowhere' })).toThrow(
      '--to names "nowhere", which is no state',
    );
  });
});

describe('free guards', () => {
  const FREE = { guards: 'free' };
  const explodes = () => {
    throw new Error('computed');
  };
  const machine = chart(
    {
      start: { always: [{ guard: 'isKnown', target: 'idle' }, { target: 'login' }] },
      login: { invoke: { src: 'ask', input: explodes, onDone: 'idle' }, after: { patience: 'over' } },
      idle: {
        entry: assign(explodes),
        on: {
          PAY: [
            { guard: and(['isRich', stateIn('idle')]), target: 'loop' },
            { guard: not('isRich'), actions: raise({ type: 'QUIT' }) },
          ],
          QUIT: 'over',
        },
      },
      loop: { always: [{ guard: explodes, target: 'over' }, { target: 'lap' }] },
      lap: { always: 'loop' },
      over: { type: 'final', output: explodes },
    },
    { context: explodes, output: explodes },
  );
  const suite = generateSuite(machine, { observe: explodes }, FREE);

  test('take every transition with no input, sample or implementation', async () => {
    expect(suite.transitions).toEqual({ total: 10, covered: 10 });
    expect(stepsOf(suite)).toContainEqual(expect.objectContaining({ waitMs: 1, state: 'over' }));
    await playAll(suite, machine, { observe: explodes });
  });

  test('still check invariants', () =>
    expect(
      playAll(suite, machine, { invariants: { open: ({ value }) => value !== 'over' } }),
    ).rejects.toThrow('"open" is broken'));

  test('tell the adapter what to arrange before each move', async () => {
    const calls = [];
    const note = (_, value) => calls.push(value);
    const adapter = { start: note, arrange: note, send: note, resolve() {}, wait() {}, check() {} };
    await playAll(generateSuite(machine, { adapter }, { ...FREE, to: 'lap' }), machine, { adapter });
    expect(calls).toEqual([
      { isKnown: true },
      { isRich: true, explodes: false, 'explodes (2)': true },
      { type: 'PAY' },
    ]);
    expect(() => generateSuite(machine, { adapter: { ...adapter, arrange: undefined } }, FREE)).toThrow(
      '`arrange`',
    );
  });
});
