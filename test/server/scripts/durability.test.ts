import { describe, expect, test } from 'vitest';
import {
  assign,
  cancel,
  createMachine,
  fromCallback,
  fromPromise,
  raise,
  sendParent,
  sendTo,
  setup,
} from 'xstate';
import { command } from '../../../machines';
import { FLOORS, startScripted } from './rig';

/** Each mark is a command, so the loads that a lift is told show what fired, and when. */
const mark = (value) => command({ do: 'load', value });

const child = createMachine({
  initial: 'counting',
  on: { POKE: { actions: mark(7) } },
  states: {
    counting: { after: { 4000: { target: 'told', actions: sendParent({ type: 'CHILD' }) } } },
    told: {},
  },
});

const everyTimer = setup({
  actors: { child },
  delays: { patience: ({ context }) => context.patienceMs },
}).createMachine({
  context: { patienceMs: 2500 },
  type: 'parallel',
  invoke: { id: 'child', src: 'child' },
  on: { CHILD: { actions: mark(4) }, LATER: { actions: mark(6) }, NEVER: { actions: mark(99) } },
  states: {
    nested: {
      initial: 'outer',
      states: {
        outer: {
          after: { 5000: { target: 'done', actions: mark(5) } },
          initial: 'first',
          states: {
            first: { after: { 1000: { target: 'second', actions: mark(1) } } },
            second: { after: { 9000: { actions: mark(99) } } },
          },
        },
        done: {},
      },
    },
    named: {
      initial: 'waiting',
      states: { waiting: { after: { patience: { target: 'done', actions: mark(2) } } }, done: {} },
    },
    raised: {
      entry: [
        raise({ type: 'LATER' }, { delay: 6000 }),
        raise({ type: 'NEVER' }, { delay: 6500, id: 'never' }),
      ],
      after: {
        3000: { actions: [mark(3), cancel('never'), sendTo('child', { type: 'POKE' }, { delay: 4000 })] },
      },
    },
  },
});

test.each([20_000, 700, 2500])(
  'every kind of timer fires once, at its own time, with a load every %i ms',
  async (everyMs) => {
    const marks = [];
    let game = await startScripted({ main: everyTimer });
    for (let begunAt = 0; begunAt < 20_000; begunAt += everyMs) {
      const { clock, engine } = game;
      engine.on(
        'stateChanged',
        ({ load }) => marks.at(-1)?.[0] !== load && load > 0 && marks.push([load, begunAt + clock.now()]),
      );
      for (let ms = 0; ms < everyMs; ms += 100) {
        clock.advance(100);
        await new Promise(setImmediate);
      }
      expect(game.warnings()).toEqual([]);
      game = await game.reload();
    }
    expect(marks).toEqual([
      [1, 1000],
      [2, 2500],
      [3, 3000],
      [4, 4000],
      [5, 5000],
      [6, 6000],
      [7, 7000],
    ]);
  },
);

test('its context is kept, no action runs again, and nobody is sent the context', async () => {
  let entries = 0;
  const main = createMachine({
    context: { secret: 'swordfish', keys: 0 },
    entry: () => entries++,
    on: {
      KEY: {
        actions: [
          assign({ keys: ({ context }) => context.keys + 1 }),
          command(({ context }) => ({ do: 'load', value: context.keys })),
        ],
      },
    },
  });
  const first = await startScripted({ main });
  await first.scope.signal('A', 'KEY');
  const { scope } = await first.reload();
  await scope.signal('A', 'KEY');
  expect([scope.get('A').load, entries]).toEqual([2, 1]);
  expect(JSON.stringify(scope.get('A'))).not.toContain('swordfish');
});

test('a running promise is made again after a load, and what follows it starts when it ends', async () => {
  const pending = [];
  const main = createMachine({
    initial: 'asking',
    states: {
      asking: {
        invoke: {
          src: fromPromise(() => new Promise((resolve) => pending.push(resolve))),
          onDone: { target: 'told', actions: command(({ event }) => ({ do: 'goto', floor: event.output })) },
        },
      },
      told: { after: { 1000: 'over' } },
      over: {},
    },
  });
  const { scope, clock, state } = await (await startScripted({ main })).reload();
  clock.advance(5000);
  pending.forEach((resolve, index) => resolve(3 + index));
  await new Promise(setImmediate);
  expect([pending.length, scope.get('A').targetFloor]).toEqual([2, 4]);
  clock.advance(999);
  expect(state()).toBe('told');
  clock.advance(1);
  expect(state()).toBe('over');
});

test.each([
  ['is ended', ({ scope }) => scope.runScript('A', null)],
  ['throws', ({ scope }) => scope.signal('A', 'THROW')],
  ['loses its engine', ({ engine }) => engine.close()],
])('what it has invoked is stopped when it %s', async (_, end) => {
  let isRunning = false;
  const src = fromCallback(() => ((isRunning = true), () => (isRunning = false)));
  const game = await startScripted({
    main: createMachine({ invoke: { src }, on: { THROW: { actions: () => JSON.parse('') } } }),
  });
  expect(isRunning).toBe(true);
  await end(game);
  expect(isRunning).toBe(false);
});

describe('when the machine has changed', () => {
  const version = (second) =>
    createMachine({
      initial: 'a',
      states: { a: { on: { NEXT: Object.keys(second)[0] } }, ...second, z: {} },
    });
  async function inSecondState() {
    const game = await startScripted({ main: version({ b: { after: { 1000: 'z' } } }) });
    await game.scope.signal('A', 'NEXT');
    return game;
  }

  test.each([
    ['is gone', { c: {} }],
    ['has another delay', { b: { after: { 2000: 'z' } } }],
    ['has states within it', { b: { after: { 1000: 'z' }, initial: 'x', states: { x: {} } } }],
  ])('a script whose stored state %s starts afresh, with a warning', async (_, second) => {
    const { state, warnings } = await (await inSecondState()).reload({ main: version(second) });
    expect([state(), warnings()]).toEqual(['a', [expect.stringContaining('starts afresh')]]);
  });

  test('one whose state is still there goes on', async () => {
    const { state, clock } = await (
      await inSecondState()
    ).reload({ main: version({ b: { after: { 1000: 'y' } }, y: {} }) });
    clock.advance(1000);
    expect(state()).toBe('y');
  });

  test('one that is missing for a while loses nothing', async () => {
    const scripts = { quest: version({ b: {} }) };
    const first = await startScripted(scripts);
    await first.scope.runScript('A', 'quest');
    await first.scope.signal('A', 'NEXT');
    const without = await first.reload({});
    expect([without.state(), without.warnings()]).toEqual([
      null,
      [expect.stringContaining('Its state is kept')],
    ]);
    expect((await without.reload(scripts)).state()).toBe('b');
  });
});

test('an ended script stays ended, until the building names another', async () => {
  const scripts = { main: createMachine({}), other: createMachine({}) };
  const first = await startScripted(scripts);
  await first.scope.runScript('A', null);
  const second = await first.reload();
  expect(second.scope.get('A').script).toBeNull();
  const third = await second.reload(scripts, { lifts: [{ id: 'A', floors: FLOORS, script: 'other' }] });
  expect(third.scope.get('A').script.name).toBe('other');
  const fourth = await third.reload(scripts, { lifts: [{ id: 'A', floors: FLOORS }] });
  expect(fourth.scope.get('A').script).toBeNull();
});
