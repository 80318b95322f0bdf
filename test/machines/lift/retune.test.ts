import { expect, test } from 'vitest';
import { createActor } from 'xstate';
import { cabinMachine, DEFAULT_PROFILE, travelTimeMs } from '../../../machines';

const profile = { ...DEFAULT_PROFILE, cruiseSpeed: 1, doorOpenMs: 50, doorDwellMs: 70 };

function cabinAfter(...events) {
  const cabin = createActor(cabinMachine).start();
  for (const event of events) cabin.send({ at: 0, ...event });
  return cabin.getSnapshot().context;
}

const press = (floor) => ({ type: 'PRESS', floor });
const retune = { type: 'RETUNE', profile };

test('a new profile applies to the next leg', () => {
  expect(cabinAfter(retune, press(2)).dueAt).toBe(travelTimeMs(profile, 7));
});

test('a leg under way keeps its law, even through a retarget', () => {
  expect(cabinAfter(press(2), retune, press(1)).dueAt).toBeCloseTo(2365.5, 1);
});

test('a door phase keeps its deadline, and the next takes the new time', () => {
  expect(cabinAfter(press(0), retune).dueAt).toBe(1000);
  expect(cabinAfter(press(0), retune, { type: 'DOORS_OPENED', at: 1000 }).dueAt).toBe(1070);
});
