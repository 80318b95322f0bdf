import { createNanoEvents } from 'nanoevents';
import { expect, test } from 'vitest';
import { VirtualClock } from '../../support/virtualClock';
import { announceArrivals } from '../../../web/dashboard/shell/arrivals';

function heardWhenAllArrive(count) {
  const [clock, events, said] = [new VirtualClock(), createNanoEvents(), []];
  const floors = [{ floor: 1, name: 'Roof' }];
  const lifts = Array.from({ length: count }, (_, id) => ({
    id: `${id}`,
    phase: 'moving',
    floors,
    activeFloor: 1,
  }));
  const client = { lifts: { all: () => lifts }, on: events.on.bind(events) };
  announceArrivals(
    client as never,
    clock,
    () => '5',
    (words) => said.push(words),
  );
  for (const lift of lifts) {
    events.emit('updated', { ...lift, phase: 'idle' });
    clock.advance(10);
  }
  clock.advance(60_000);
  return said;
}

test('arrivals close together are gathered, with the chosen lift first', () => {
  expect(heardWhenAllArrive(6)).toEqual([
    'Lift 0 arrived at Roof.',
    'Lift 5 arrived at Roof. Lift 1 arrived at Roof. Lift 2 arrived at Roof. 2 more arrived.',
  ]);
});

test('on a big server only the chosen lift is announced', () => {
  expect(heardWhenAllArrive(2048)).toEqual(['Lift 5 arrived at Roof.']);
});
