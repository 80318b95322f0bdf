import { expect, test } from 'vitest';
import { assign, createMachine, fromPromise } from 'xstate';
import { draftModel } from '../../../../machines/workbench/testgen/init/draft';

const draft = (config, text = '') => draftModel(createMachine(config), {}, text, 'js');

test('fields are learnt from how they are used, also behind a guard and through the context', () => {
  const { samples } = draft({
    initial: 'a',
    states: {
      a: { on: { LOGIN: { guard: ({ event }) => event.user.role === 'admin', target: 'b' } } },
      b: { on: { LOAD: { target: 'c', actions: assign({ rows: ({ event }) => event.list }) } } },
      c: {
        entry: assign({ titles: ({ context }) => context.rows.map((row) => row.title.trim()) }),
        invoke: {
          id: 'save',
          src: fromPromise(async () => 0),
          onDone: { guard: ({ event }) => event.output.n > 2 },
        },
      },
    },
  });
  expect(samples).toEqual({
    events: [
      { type: 'LOGIN', user: { role: 'admin' } },
      { type: 'LOGIN', user: { role: 'role' } },
      { type: 'LOAD', list: [{ title: 'title' }] },
    ],
    actors: { save: { outputs: [{ n: 3 }, { n: 2 }] } },
  });
});

test('an input that is spread into the context gets the keys that guards read', () => {
  const on = { GO: { guard: ({ context }) => 10 <= context.credit } };
  expect(draft({ context: ({ input }) => ({ ...input }), on }).samples.inputs).toEqual([
    { credit: 10 },
    { credit: 9 },
  ]);
});

test('a counter is bounded past what its guard asks, and one that ends is left alone', () => {
  const counter = (mayAdd) => ({
    context: { count: 0 },
    on: {
      ADD: { guard: mayAdd, actions: assign({ count: ({ context }) => context.count + 1 }) },
      WIN: { guard: ({ context }) => context.count > 6 },
    },
  });
  expect([...draft(counter(() => true)).bounds]).toEqual([['count', 7]]);
  expect([...draft(counter(({ context }) => context.count < 9)).bounds]).toEqual([]);
});

test('a field that is read twice keeps its own type', () => {
  const on = { MOVE: { guard: ({ event: { tile } }) => tile.x - tile.y > tile.x } };
  expect(draft({ on }).samples.events).toContainEqual({ type: 'MOVE', tile: { x: 1, y: 0 } });
});
