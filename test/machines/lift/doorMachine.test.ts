import { expect, test } from 'vitest';
import { createActor } from 'xstate';
import { doorMachine } from '../../../machines';

test('a door by itself opens, restarts its dwell, reverses and shuts', () => {
  const door = createActor(doorMachine).start();
  const steps = [
    ['PRESS', 0, 'opening', 1000],
    ['PRESS', 500, 'opening', 1000],
    ['DOORS_OPENED', 1000, 'open', 4000],
    ['PRESS', 2000, 'open', 5000],
    ['DWELL_OVER', 5000, 'closing', 6000],
    ['PRESS', 5250, 'opening', 5500],
    ['DOORS_OPENED', 5500, 'open', 8500],
    ['DWELL_OVER', 8500, 'closing', 9500],
    ['DOORS_SHUT', 9500, 'closed', null],
  ];
  for (const [type, at, value, dueAt] of steps) {
    door.send({ type, at });
    expect(door.getSnapshot()).toMatchObject({ value, context: { dueAt } });
  }
});
