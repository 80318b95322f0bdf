import { expect, test } from 'vitest';
import { pragma } from '../../../server/store/format';
import { Crowd } from '../../../server/engine/traffic/crowd';
import { ADOPT, GAME, Site } from '../store/site';
import { hall, litIn, PAIR } from './rig';

test('lit calls, lanterns and load survive a crash, and the calls are then answered', () => {
  const site = new Site({ lifts: PAIR });
  for (const command of [hall(0, 'up'), hall(6, 'down'), { do: 'load', lift: 'A', value: 4 }])
    site.must(command);
  const before = [site.view('A'), site.view('B')];
  expect(before).toMatchObject([{ lantern: 'up', load: 4 }, { hallCalls: [{ floor: 6 }] }]);
  site.restart({ crash: true });
  expect([site.view('A'), site.view('B')]).toEqual(before);
  site.until('B', 'open');
  expect(site.view('B')).toMatchObject({ activeFloor: 6, lantern: 'down', hallCalls: [] });
});

test('a retried call applies once, even across a restart', () => {
  const site = new Site({ lifts: PAIR });
  site.must(hall(1, 'up'), undefined, 'first');
  site.until('A', 'closing');
  site.restart({ downMs: 2000 });
  site.must(hall(1, 'up'), undefined, 'first');
  expect([site.view('A').state, litIn(site.world)]).toEqual(['idle', []]);
});

test('a refused commit takes back a call, a load and the reassignments that they caused', () => {
  const site = new Site({ lifts: PAIR });
  site.must(hall(2, 'up'));
  site.clock.advance(500);
  pragma(site.db, `max_page_count = ${pragma(site.db, 'page_count')}`);
  const answers = [
    site.post(hall(8, 'down')),
    site.post({ do: 'load', lift: 'A', value: 13 }),
    site.post({ do: 'remove', lift: 'A' }),
    site.post({ ...ADOPT, definition: { ...ADOPT.definition, floorCount: 500 } }, GAME),
  ];
  expect(litIn(site.world).sort()).toEqual(['B 2 up', 'B 8 down']);
  site.endTurn();
  expect(answers.flat().map(({ reason }) => reason)).toEqual(Array(4).fill('unavailable'));
  expect([litIn(site.world), site.view('A').load, site.view('B').state]).toEqual([['A 2 up'], 0, 'idle']);
  pragma(site.db, 'max_page_count = 100000');
  site.until('A', 'open');
  expect(site.view('A')).toMatchObject({ activeFloor: 2, lantern: 'up' });
});

const [A, B] = PAIR;
const FAR = { ...B, initialFloor: 0 };

test.each([
  ['is gone from the file', [FAR]],
  ['has new floors', [{ ...A, floors: [0, 9].map((floor) => ({ floor, height: floor * 3.5 })) }, FAR]],
  ['has moved to another bank', [{ ...A, bank: 'other' }, FAR]],
  ['has left the bank', [{ ...A, bank: undefined }, FAR]],
])('a call outlives a restart after which its car %s, and is answered once', (_, lifts) => {
  const site = new Site({ lifts: PAIR });
  site.must(hall(2, 'up'));
  expect(litIn(site.world)).toEqual(['A 2 up']);
  site.restart({ crash: true, building: { lifts } });
  expect(litIn(site.world)).toEqual(['B 2 up']);
  site.until('B', 'open');
  expect(site.view('B')).toMatchObject({ activeFloor: 2, lantern: 'up' });
  site.restart();
  expect(litIn(site.world)).toEqual([]);
});

test('a lone car that is set idle among new floors still answers its call', () => {
  const site = new Site({ lifts: [A] });
  site.must(hall(5, 'down'));
  site.restart({ building: { lifts: [{ ...A, floors: { count: 10, spacing: 4 } }] } });
  site.until('A', 'open');
  expect(site.view()).toMatchObject({ activeFloor: 5, lantern: 'down' });
});

test.each([
  ['goes to a running car', [B], ['B 1 up']],
  ['waits for it if there is no other', [], []],
])("the call of a scope's car that has yet to return %s", (_, lifts, meanwhile) => {
  const site = new Site({ lifts });
  const adopt = { ...ADOPT, definition: { ...ADOPT.definition, bank: 'main' } };
  const { id } = site.must(adopt, GAME);
  site.must(hall(1, 'up'));
  expect(litIn(site.world)).toEqual([`${id} 1 up`]);
  site.restart();
  expect(litIn(site.world)).toEqual(meanwhile);
  site.must(adopt, GAME);
  expect(litIn(site.world)).toEqual([expect.stringMatching(/ 1 up$/)]);
});

test('simulated people are gone after a crash, and the car that they filled answers its call', () => {
  const site = new Site({ lifts: [{ ...A, capacity: 1 }] });
  const { world } = site;
  const people = [{ arrivesAt: 0, from: 0, to: 3 }].values();
  new Crowd(world, world.banks.get('main', 0), people, 0, () => undefined);
  site.authority.catchUp();
  site.until('A', 'moving');
  site.must(hall(1, 'down'));
  const { revision } = site.view();
  expect(world.lifts.get('A').status.full).toBe(true);
  site.restart({ crash: true });
  expect(site.view()).toMatchObject({ load: 0, revision: revision + 1 });
  site.clock.advance(60_000);
  expect([site.view().activeFloor, litIn(site.world)]).toEqual([1, []]);
});

test.each([
  [4, 8, 3],
  [8, 4, 0],
])('with 4 aboard and a capacity that went from %i to %i, a called car ends at floor %i', (was, is, end) => {
  const site = new Site({ lifts: [{ ...A, capacity: was }] });
  site.must({ do: 'load', lift: 'A', value: 4 });
  if (was === 4) site.must(hall(3, 'up'));
  site.restart({ building: { lifts: [{ ...A, capacity: is }] } });
  if (was !== 4) site.must(hall(3, 'up'));
  site.clock.advance(60_000);
  expect(site.world.lifts.get('A').status).toMatchObject({ load: 4, full: is === 4, floor: end });
});
