import { expect, test } from 'vitest';
import { createActor, createMachine } from 'xstate';
import { checkMachine } from '../../../machines/workbench/check';

const check = (config, ...rules) => checkMachine(createMachine({ id: 'm', ...config }), { rules });

test('a shadowed transition reaches nothing, and a top-level final state is no dead end', () => {
  const states = {
    a: { on: { GO: ['end', 'late'], FALL: 'pit' } },
    late: {},
    outer: {},
    pit: { on: { GO: {} } },
    end: { type: 'final' },
  };
  expect(check({ initial: 'a', on: { GO: '.outer' }, states })).toMatchObject({
    ok: false,
    unreachable: ['m.late', 'm.outer'],
    deadEnds: ['m.pit'],
  });
});

test('thirty regions are checked apart, and the report says so', () => {
  const region = {
    initial: 'a',
    states: { a: { on: { GO: 'b' } }, b: { on: { GO: 'c' } }, c: { on: { GO: 'a' } } },
  };
  const states = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`r${index}`, region]));
  states.odd = { initial: 'a', states: { a: { on: { GO: 'pit' } }, pit: {}, lost: {} } };
  const rules = ['from r1.a to r1.c only through r1.b', 'from r1.a to r2.c only through r1.b'];
  expect(check({ type: 'parallel', states }, ...rules)).toMatchObject({
    unreachable: ['m.odd.lost'],
    deadEnds: ['m.odd.pit'],
    rules: [{ verdict: 'holds' }, { verdict: 'fails' }],
    limits: [expect.stringContaining('checked apart')],
  });
});

test('an actor in place of its machine is refused with the mend', () => {
  expect(() => checkMachine(createActor(createMachine({})))).toThrow('give its `logic`');
});
