import { expect, test } from 'vitest';
import { and, assign, createActor, createMachine, not, raise, setup, spawnChild } from 'xstate';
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

const listed = ({ findings }) => findings.map(({ code, state }) => `${code} ${state}`);
const found = (states, root = {}) => listed(check({ initial: 'a', states, ...root }));
const [guard, end] = [() => true, { type: 'final' }];
const count = assign({ n: ({ context }) => context.n + 1 });

test('a transition is shadowed by an earlier one, by `always`, or by every state within', () => {
  const b = { on: { GO: 'a' } };
  expect(found({ a: { on: { GO: ['b', { guard, target: 'b' }] } }, b })).toEqual(['shadowed m.a']);
  expect(found({ a: { always: 'b', on: { GO: 'b' } }, b })).toEqual(['shadowed m.a']);
  expect(found({ a: { on: { GO: 'b' } }, b }, { on: { GO: '.a' } })).toEqual(['shadowed m']);
  expect(found({ a: { on: { GO: [{ guard, target: 'b' }, 'b'] } }, b })).toEqual([]);
  expect(found({ a: { on: { GO: { guard, target: 'b' } } }, b }, { on: { GO: '.a' } })).toEqual([]);
});

test('names are followed into built-in actions and guards, and provide() supplies them', () => {
  const machine = setup({ guards: { both: and(['known', not('inner')]), known: guard } }).createMachine({
    entry: [{ type: 'greet' }, raise({ type: 'GO' }, { delay: 'SOON' }), spawnChild('helper')],
    invoke: { src: 'mailer' },
    after: { LATE: { guard: 'both' }, 5: {} },
  });
  const names = (one) => checkMachine(one).findings.map(({ message }) => /\w+ "\w+"/.exec(message)[0]);
  const rest = ['guard "inner"', 'action "greet"', 'delay "SOON"', 'actor "helper"', 'actor "mailer"'];
  expect(names(machine)).toEqual(['delay "LATE"', ...rest]);
  expect(names(machine.provide({ delays: { LATE: 0 } }))).toEqual(rest);
});

const ring = { initial: 'x', states: { x: { always: 'y' }, y: { always: 'x' } } };
test.each([
  ['a ring with a way in', { a: { always: 'b' }, b: { always: 'c' }, c: { always: 'b' } }, ['m.b', 'm.c']],
  ['an assignment in place', { a: { always: { actions: count } } }, ['m.a']],
  [
    "a parent's transition",
    { a: { ...ring, states: { x: { always: 'y' }, y: {} }, always: '.x' } },
    ['m.a', 'm.a.x'],
  ],
  ['a step that changes nothing', { a: { always: 'a' } }, []],
  [
    'a counted loop',
    {
      a: { always: [{ guard: ({ context }) => context.n > 3, target: 'c' }, 'b'] },
      b: { always: { target: 'a', actions: count } },
      c: end,
    },
    [],
  ],
  [
    'a ring that another region ends',
    { a: { type: 'parallel', states: { ring, exit: { always: '#m.b' } } }, b: end },
    [],
  ],
])('%s is an eventless loop only if XState never comes to rest', (_, states, looping) => {
  expect(found(states).filter((line) => line.startsWith('eventless'))).toEqual(
    looping.map((id) => `eventless_loop ${id}`),
  );
  const config = { id: 'm', initial: 'a', context: { n: 0 }, states, options: { maxIterations: 100 } };
  expect(createActor(createMachine(config)).getSnapshot().status === 'error').toBe(looping.length > 0);
});

test('a state cannot finish only in a machine that has an end, however large', () => {
  const cycle = { b: { on: { GO: 'c' } }, c: { on: { GO: 'b' } } };
  const states = { a: { on: { FAIL: 'b', PAY: 'end' } }, ...cycle, end };
  expect(found(states)).toEqual(['cannot_finish m.b', 'cannot_finish m.c']);
  expect(found(states, { on: { RESET: '.a' } })).toEqual([]);
  expect(found({ a: { initial: 'a', states, onDone: { target: 'a', reenter: true } } })).toEqual([]);

  const sound = { initial: 'a', states: { a: { on: { GO: 'end' } }, end } };
  const regions = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`r${index}`, sound]));
  const large = (more) => listed(check({ type: 'parallel', states: { ...regions, ...more } }));
  expect(large({ odd: { initial: 'a', states } })).toEqual([
    'cannot_finish m.odd.b',
    'cannot_finish m.odd.c',
  ]);
  expect(large({ endless: { initial: 'b', states: cycle } })).toEqual([]);
});

test('findings in invoked machines are warnings, given once, which fail a strict check', () => {
  const kid = createMachine({ id: 'kid', initial: 'x', states: { x: {}, orphan: {} } });
  const middle = setup({ actors: { kid } }).createMachine({ invoke: [{ src: 'kid' }, { src: kid }] });
  const parent = createMachine({ invoke: { src: middle } });
  expect(checkMachine(parent)).toMatchObject({ ok: true, unreachable: [] });
  expect(listed(checkMachine(parent))).toEqual(['unreachable kid.orphan']);
  expect(checkMachine(parent, { strict: true }).ok).toBe(false);
});

test('a waiver holds for its own code, in its state and those within', () => {
  const latch = (meta) => ({ a: { on: { GO: 'b' } }, b: { meta, initial: 'x', states: { x: {} } } });
  const waived = latch({ allow: ['dead_end'] });
  expect(check({ initial: 'a', states: waived })).toMatchObject({ ok: true, deadEnds: [], findings: [] });
  expect(found({ ...waived, a: { on: { GO: 'b', FALL: 'c' } }, c: {} })).toEqual(['dead_end m.c']);
  expect(found(latch({ allow: ['unreachable'] }))).toEqual(['dead_end m.b.x']);
  expect(found(latch({ allow: ['admin', 'name', { role: 1 }] }))).toEqual(['dead_end m.b.x']);
  expect(() => found(latch({ allow: ['deadend'] }))).toThrow('"m.b" names "deadend"');
});
