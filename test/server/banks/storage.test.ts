import { expect, test } from 'vitest';
import { pragma } from '../../../server/store/format';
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
