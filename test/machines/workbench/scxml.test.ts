import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createMachine, initialTransition, raise, transition } from 'xstate';
import { cabinMachine, compartmentMachine, doorMachine } from '../../../machines';
import { toScxml } from '../../../machines/workbench/export/scxml';
import { chartGraph } from '../../../machines/workbench/graph';
import { folderWith } from '../../support/files';
import { findProgram, PROGRAMS } from '../../support/programs.mjs';

const python = findProgram(PROGRAMS.scxml);
const ring = {
  initial: 'x',
  states: {
    x: { on: { STEP: 'y' } },
    y: { on: { 'STEP.far': { guard: 'may', target: 'z' } } },
    z: { type: 'final' },
  },
};
const nested = createMachine(
  {
    id: 'nested',
    initial: 'off',
    states: {
      off: { on: { DEEP: 'on.deep', SHALLOW: 'on.left.last' } },
      on: {
        type: 'parallel',
        on: { OFF: 'off', TRIP: { actions: raise({ type: 'OFF' }) } },
        states: {
          deep: { type: 'history', history: 'deep' },
          left: {
            initial: 'ring',
            on: { AGAIN: 'left' },
            states: { last: { type: 'history' }, ring: { ...ring, onDone: 'rest' }, rest: {} },
          },
          right: ring,
        },
      },
    },
  },
  { guards: { may: () => true } },
);

const namedDone = createMachine(
  {
    id: 'namedDone',
    initial: 'busy',
    states: {
      busy: { ...ring, on: { done: 'told', 'done.early': 'early' } },
      told: { initial: 'over', states: { over: { type: 'final' } }, on: { 'done.*': 'busy' } },
      early: { on: { STEP: 'busy' } },
    },
  },
  { guards: { may: () => true } },
);
const finalRegion = createMachine(
  {
    id: 'finalRegion',
    initial: 'both',
    states: {
      both: { type: 'parallel', states: { ring, over: { type: 'final' } }, onDone: 'rest' },
      rest: { on: { AGAIN: 'ready' } },
      ready: { on: { AGAIN: 'both' } },
    },
  },
  { guards: { may: () => true } },
);

test.skipIf(!python).each([cabinMachine, doorMachine, compartmentMachine, nested, namedDone, finalRegion])(
  "Qt's interpreter follows $id as XState does",
  (original) => {
    const graph = chartGraph(original);
    const { guards, actions } = original.implementations;
    const types = graph.transitions
      .filter(({ trigger }) => trigger.kind === 'event')
      .map(({ event }) => event.replace('*', 'any'));
    // SCXML repeats an `always` without a target while its guard passes, and here no action ends that.
    const repeating = graph.transitions
      .filter(({ event, targets }) => event === '' && targets.length === 0)
      .map(({ guard }) => guard);
    // Both sides are told the same random outcomes for the guards.
    const step = fc.record({
      type: fc.constantFrom(...types),
      passing: fc.subarray(Object.keys(guards).filter((name) => !repeating.includes(name))),
    });
    const drawn = fc.sample(fc.array(step, { minLength: 90, maxLength: 90 }), { numRuns: 12, seed: 1 });
    let [passing, asked] = [[], 0];
    const guardNamed = (name) => () => {
      if (++asked > 500) throw new Error('endless');
      return passing.includes(name);
    };
    const machine = original.provide({
      guards: Object.fromEntries(Object.keys(guards).map((name) => [name, guardNamed(name)])),
      actions: Object.fromEntries(Object.keys(actions).map((name) => [name, () => {}])),
    });
    const played = drawn.map((steps) => {
      [passing, asked] = [[], 0];
      let [snapshot] = initialTransition(machine);
      return steps.flatMap((event) => {
        [passing, asked] = [event.passing, 0];
        try {
          // Qt tries `always` with the new outcomes before it takes the event. An unknown event makes XState do so.
          [snapshot] = transition(machine, transition(machine, snapshot, { type: 'SETTLE' })[0], event);
        } catch (error) {
          // Outcomes that contradict each other can send `always` transitions round for ever, on either side.
          if (error.message.includes('endless')) return [];
          throw error;
        }
        return { event, active: snapshot._nodes.map(({ id }) => id).sort() };
      });
    });
    const runs = played.map((run) => run.map(({ event }) => event));
    const expected = played.map((run) => run.map(({ active }) => active));
    expect(runs.flat().length).toBeGreaterThanOrEqual(720);
    const file = folderWith({ 'chart.scxml': toScxml(graph) })('chart.scxml');
    const output = execFileSync(python, ['test/machines/workbench/interpret.py', file], {
      input: JSON.stringify(runs),
      stdio: 'pipe',
      timeout: 30_000,
      // Qt logs every action.
      maxBuffer: 64 * 2 ** 20,
    });
    const withoutAdded = (active) => active.filter((id) => id !== 'finalRegion.both.over.end');
    expect(JSON.parse(output).map((run) => run.map(withoutAdded))).toEqual(expected);
    expect(new Set(expected.flat().map(String)).size).toBeGreaterThan(3);
  },
);
