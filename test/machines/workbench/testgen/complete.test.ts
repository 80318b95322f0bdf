import { describe, expect, test } from 'vitest';
import { assign } from 'xstate';
import { pathPlayer } from '../../../../machines/workbench/testgen/pathPlayer';
import { generateSuite } from '../../../../machines/workbench/testgen/suite';
import { chart, count, playAll, stepsOf } from './charts';

const COMPLETE = { cover: 'complete' };
const reset = assign({ count: 0 });
const breaker = chart(
  {
    closed: {
      on: {
        FAIL: [
          { guard: ({ context }) => context.count === 2, target: 'open', actions: reset },
          { actions: count },
        ],
        OK: { actions: reset },
      },
    },
    open: { after: { 1000: 'closed' }, on: { RESET: 'closed' } },
  },
  { context: { count: 0 } },
);

/** The real breaker, whose count and timer no test can see. */
const breakerWith = (fault) => ({
  start: () => ({ at: 'closed', failures: 0, leftMs: null, trips: 0 }),
  send(real, { type }) {
    if (real.at === 'open') {
      if (type === 'RESET')
        Object.assign(real, { at: 'closed' }, fault !== 'leaks its timer' && { leftMs: null });
      if (type === 'OK' && fault === 'closes on a success') real.at = 'closed';
      if (type === 'FAIL' && fault === 'restarts its timer') real.leftMs = 1000;
    } else if (type === 'OK' && fault !== 'forgets to reset') real.failures = 0;
    else if (type === 'FAIL' && ++real.failures === 3) {
      Object.assign(real, { at: 'open', leftMs: 1000 }, fault !== 'keeps its count' && { failures: 0 });
      if (++real.trips === 4 && fault === 'wears out') real.at = 'closed';
    }
  },
  wait(real, ms) {
    if (real.leftMs !== null && (real.leftMs -= ms) <= 0)
      Object.assign(real, { at: real.at === 'open' ? 'closed' : 'open', leftMs: null });
  },
  check: (real, { state }) => expect(real.at).toBe(state),
});

describe('complete coverage', () => {
  const [plain, complete] = [generateSuite(breaker), generateSuite(breaker, {}, COMPLETE)];

  test('counts each move in each situation, and the default says how many it leaves', () => {
    expect([plain.cases.total, complete.cases]).toEqual([13, { total: 13, covered: 13 }]);
    expect(plain.cases.covered).toBeLessThan(13);
    expect(generateSuite(breaker, COMPLETE).tests).toEqual(complete.tests);
  });

  test('passes a sound system, and the chart itself', async () => {
    await expect(playAll(complete, breaker, { adapter: breakerWith(null) })).resolves.toBeUndefined();
    await expect(playAll(complete, breaker)).resolves.toBeUndefined();
  });

  test.each([
    'closes on a success',
    'forgets to reset',
    'keeps its count',
    'restarts its timer',
    'leaks its timer',
  ])('fails one that %s', (fault) =>
    expect(playAll(complete, breaker, { adapter: breakerWith(fault) })).rejects.toThrow('differed'),
  );

  test('sends every sample, and names what must not happen', () => {
    const safe = chart({
      locked: { on: { PIN: { guard: ({ event }) => event.pin === 1, target: 'open' } } },
      open: { on: { LOCK: 'locked' } },
    });
    const { tests } = generateSuite(safe, { events: [1, 2].map((pin) => ({ type: 'PIN', pin })) }, COMPLETE);
    expect(tests.map(({ name }) => name)).toEqual(
      expect.arrayContaining([
        'in locked at the start: PIN(2) is turned down by its guard',
        'in locked at the start: LOCK is ignored',
        'in open after PIN(1): PIN(2) is ignored',
      ]),
    );
  });

  test('makes no move that the model calls impossible', () => {
    const impossible = (snapshot, { send }) => snapshot.matches('closed') && send?.type === 'RESET';
    const suite = generateSuite(breaker, { impossible }, COMPLETE);
    expect(suite.cases).toEqual({ total: 10, covered: 10 });
    for (const { steps } of suite.tests)
      expect(
        steps.filter((step, index) => step.send?.type === 'RESET' && steps[index - 1].state === 'closed'),
      ).toEqual([]);
  });

  test('tells hidden states apart by what they do', async () => {
    const lamp = chart({
      off: { on: { ARM: 'armed' } },
      armed: { on: { DISARM: 'off', FIRE: 'lit' } },
      lit: {},
    });
    const adapter = {
      start: () => ({}),
      send: (real, { type }) =>
        type === 'ARM' ? (real.armed = true) : type === 'FIRE' && (real.lit ||= real.armed),
      check: (real, { observed }) => expect(real.lit ?? false).toBe(observed),
    };
    const model = { adapter, observe: ({ value }) => value === 'lit' };
    await playAll(generateSuite(lamp, model, COMPLETE), lamp, model);
    await expect(
      playAll(generateSuite(lamp, { ...model, hiddenState: true }, COMPLETE), lamp, model),
    ).rejects.toThrow('differed');
  });

  test('an endless space gives the key that grows, and the nearest tests', () => {
    const endless = chart({ a: { on: { ADD: { actions: count } } } }, { context: { count: 0, name: 'x' } });
    const suite = generateSuite(endless, {}, { ...COMPLETE, limit: 500 });
    expect(suite).toMatchObject({
      limitHit: true,
      allCasesCounted: false,
      growth: [{ key: 'context.count' }],
    });
    expect(suite.cases.covered).toBeGreaterThan(3);
    expect(generateSuite(endless, {}, { limit: 500 })).toMatchObject({ limitHit: false, growth: [] });
  });
});

describe('random walks', () => {
  const walk = (model, seed = 1) => pathPlayer({ machine: breaker, model, expect }).walk({ walks: 40, seed });

  test('pass a sound system', () => expect(walk({ adapter: breakerWith(null) })).resolves.toBeUndefined());

  test('find a fault that needs a long history, and shrink it to a path that replays', async () => {
    const model = { adapter: breakerWith('wears out') };
    await playAll(generateSuite(breaker, {}, COMPLETE), breaker, model);
    const { message } = await walk(model).catch((error) => error);
    // Four trips of three failures, with a recovery between each two.
    expect(message).toContain('shrinks to 15.');
    const play = pathPlayer({ machine: breaker, model, expect });
    const replay = new Function('play', 'step', `return ${message.slice(message.indexOf('play(['))}`);
    await expect(replay(play, play.step)).rejects.toThrow('Step 16 of 16');
  });

  test('check invariants, of the chart and of the system', async () => {
    await expect(walk({ invariants: { low: ({ context }) => context.count < 2 } })).rejects.toThrow(
      /shrinks to 2\.\n.*"low" is broken/,
    );
    const invariants = { same: ({ context }, real) => expect(real.failures).toBe(context.count) };
    await expect(walk({ invariants, adapter: breakerWith('forgets to reset') })).rejects.toThrow(
      /shrinks to 2\.\n.*"same"/,
    );
  });

  test('are the same for a seed, and wait for any time', () => {
    const [first, again, other] = [1, 1, 2].map((seed) =>
      stepsOf(generateSuite(breaker, {}, { walks: 5, seed })),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect(new Set(first.map(({ waitMs }) => waitMs)).size).toBeGreaterThan(6);
  });
});

test('a failure points at its step', async () => {
  const play = pathPlayer({ machine: breaker, expect });
  const writtenHere = () => play.step({ send: { type: 'RESET' }, state: 'open' });
  const { stack } = await play([{ start: true, state: 'closed' }, writtenHere()]).catch((error) => error);
  expect(stack.split('\n').find((line) => line.startsWith('    at '))).toContain('writtenHere');
});
