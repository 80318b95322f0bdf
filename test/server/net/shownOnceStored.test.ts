import { expect, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { HostFeed } from '../../../server/cluster/owner/hostFeed';
import { hostEvents } from '../../../server/engine/host/events';
import { InspectionChannel } from '../../../server/engine/sessions/inspectionChannel';
import { startAuthority } from '../../../server/engine/startAuthority';
import { VirtualClock } from '../../support/virtualClock';

const { building } = resolveBuilding({ lifts: [{ id: 'A', floors: { count: 4 } }] });
const TRIP = ['moving', 'opening', 'open', 'closing', 'idle'];
const call = (floor) => ({ do: 'call', lift: 'A', floor });

/** Each of the three audiences keeps the records of the changes that it is told of. */
function watched() {
  const clock = new VirtualClock(0);
  const disk = { isFull: false, load: () => null, close() {} };
  disk.write = () => {
    if (disk.isFull) throw new Error('The disk is full.');
  };
  const authority = startAuthority(building, clock, {}, { store: disk, defer: (run) => clock.after(5, run) });
  const [host, mirror, frames] = [[], [], []];
  for (const name of ['stateChanged', 'removed'])
    hostEvents(authority, console.error)(name, (lift) => host.push(lift));
  new HostFeed(authority, ({ full, changes }) => full || mirror.push(...changes));
  const link = { send: (_, batch) => frames.push(...batch.frames) };
  new InspectionChannel(0, [{ kind: 'lift', id: 'A' }], authority, null, link);
  async function pass(ms) {
    clock.advance(ms);
    await new Promise(setImmediate);
  }
  const records = () => frames.flatMap(({ detail }) => detail?.record ?? []);
  const steps = () => frames.flatMap(({ type, detail }) => (type === 'service.state' ? detail.record : []));
  const seen = () => [host, mirror.map(({ status }) => status), steps()];
  const states = () => seen().map((told) => told.map(({ state }) => state));
  const give = (command) => authority.ask({ id: 'op', role: 'operator' }, { command });
  return { authority, disk, pass, give, seen, states, records };
}

test('the host, a mirror and the inspector are told of a change only after its write', async () => {
  const { give, pass, states } = watched();
  void give(call(2));
  await pass(0);
  expect(states()).toEqual([[], [], []]);
  await pass(5);
  expect(states()).toEqual(Array(3).fill(['moving']));
  await pass(60_000);
  expect(states()).toEqual(Array(3).fill(TRIP));
});

test.each([
  ['two presses', [call(2), call(3)]],
  ['a removal', [{ do: 'remove', lift: 'A' }]],
  ['an adoption', [{ do: 'adopt', definition: { engineEntity: '0x1', position: [9, 0, 0], floorCount: 3 } }]],
])('nobody sees %s that the store refused, nor the taking back', async (_, commands) => {
  const { disk, give, pass, states, records } = watched();
  await pass(5);
  disk.isFull = true;
  const answers = Promise.all(commands.map(give));
  await pass(5);
  expect((await answers).map(({ reason }) => reason)).toEqual(commands.map(() => 'unavailable'));
  expect(states()).toEqual([[], [], []]);
  expect(new Set(records().map(({ state }) => state))).toEqual(new Set(['idle']));
  disk.isFull = false;
  void give(call(1));
  await pass(60_000);
  expect(states()).toEqual(Array(3).fill(TRIP));
});

test('while the store fails, a stored trip is told once and in order, and nothing piles up', async () => {
  const { authority, disk, give, pass, seen, states } = watched();
  void give(call(2));
  await pass(5);
  disk.isFull = true;
  for (let round = 0; round < 300; round++) {
    void give(call(3));
    await pass(50);
    expect(authority.outbox.size).toBe(0);
  }
  expect(states()).toEqual(Array(3).fill(TRIP));
  // These are the revisions that a restart from the store would reach.
  for (const told of seen().slice(0, 2))
    expect(told.map(({ revision }) => revision)).toEqual([2, 3, 4, 5, 6]);
});
