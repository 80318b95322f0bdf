import { expect, test } from 'vitest';
import { deadlineEventOf } from '../../../machines/deadline';
import { cabinMachine } from '../../../machines/lift/cabin';
import { initialCabin } from '../../../machines/lift/cabinContext';
import { stateName, stateValue } from '../../../machines/lift/stateNames';
import { STATE_FACTS } from '../../../machines/protocol/lift';
import { LIFT_STATES } from '../../../machines/protocol/liftSchemas';
import { chartGraph } from '../../../machines/workbench/graph';

function snapshotIn(state, fields = {}) {
  const context = { ...initialCabin(), ...fields };
  return cabinMachine.resolveState({ value: stateValue(state, context), context });
}

/** A name, with the fields that tell apart the states that share it. */
const RECORDS = [
  ...LIFT_STATES.map((state) => [state, {}]),
  ['moving', { operatorPaused: true }],
  ['open', { doorsHeld: true }],
  ['open', { overloaded: true }],
  ['open', { restrictions: ['waitsOpen'] }],
  ['open', { obstructed: true }],
  ['open', { obstructed: true, dueAt: 1 }],
  ['closing', { nudging: true, doorFrom: 1 }],
];

test('each state that the cabin can stay in has a record of its own, to be restored by', () => {
  const leaves = chartGraph(cabinMachine).states.filter(({ kind }) => kind === 'atomic');
  expect(RECORDS.map((record) => snapshotIn(...record)._nodes.at(-1).id).sort()).toEqual(
    leaves.map(({ id }) => id).sort(),
  );
  expect(RECORDS.map((record) => stateName(snapshotIn(...record)))).toEqual(RECORDS.map(([name]) => name));
});

test.each(LIFT_STATES)('what clients and stores are told of %s is true of the chart', (state) => {
  const snapshot = snapshotIn(state);
  expect(STATE_FACTS[state]).toEqual({
    phase: snapshot.matches('moving') ? state : 'idle',
    doorsClosed: !snapshot.matches('doors'),
    isTimed: deadlineEventOf(snapshot) !== undefined,
  });
});
