import { expect, test } from 'vitest';
import { deadlineEventOf } from '../../../machines/deadline';
import { cabinMachine } from '../../../machines/lift/cabin';
import { initialCabin } from '../../../machines/lift/cabinContext';
import { STATE_VALUES, stateName } from '../../../machines/lift/stateNames';
import { LIFT_STATES, STATE_FACTS } from '../../../machines/protocol/lift';
import { chartGraph } from '../../../machines/workbench/graph';

const snapshotIn = (state) =>
  cabinMachine.resolveState({ value: STATE_VALUES[state], context: initialCabin() });

test('each state that the cabin can stay in has a name of its own, to be restored by', () => {
  const leaves = chartGraph(cabinMachine).states.filter(({ kind }) => kind === 'atomic');
  expect(LIFT_STATES.map((state) => snapshotIn(state)._nodes.at(-1).id).sort()).toEqual(
    leaves.map(({ id }) => id).sort(),
  );
  expect(LIFT_STATES.map((state) => stateName(snapshotIn(state)))).toEqual(LIFT_STATES);
});

test.each(LIFT_STATES)('what clients and stores are told of %s is true of the chart', (state) => {
  const snapshot = snapshotIn(state);
  expect(STATE_FACTS[state]).toEqual({
    phase: snapshot.matches('moving') ? state : 'idle',
    doorsClosed: !snapshot.matches('doors'),
    isTimed: deadlineEventOf(snapshot) !== undefined,
  });
});
