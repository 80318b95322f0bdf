import { expect, test } from 'vitest';
import { ADOPT, FLOORS, GAME, Site, TOWER } from './site';

const withLift = (fields) => ({ building: { ...TOWER, lifts: [{ id: 'A', floors: FLOORS, ...fields }] } });

test("the building's and operators' lifts and boxes come back by themselves", () => {
  const site = new Site();
  const { id } = site.must(ADOPT);
  site.must({ do: 'teleport', lift: id, floor: 4 });
  site.must({ do: 'adoptCompartment', definition: { id: 'crate', lift: id } });
  site.must({ do: 'lock', lift: 'A', value: true });
  site.must({ do: 'driver', compartment: 'van', player: 'pat' });
  site.must({ do: 'place', compartment: 'van', position: [1, 2, 3] });
  const views = () => [id, 'crate', 'A', 'van'].map((one) => site.view(one));
  const before = views();
  site.restart({ crash: true });
  expect(views()).toEqual(before);
  expect(site.world.compartments.get('van').driver).toBe('pat');
});

test("a scope's lift waits through restarts, and returns with its state and boxes when adopted again", () => {
  const site = new Site();
  const { id } = site.must(ADOPT, GAME);
  site.must({ do: 'adoptCompartment', definition: { id: 'crate', lift: id } }, GAME);
  site.must({ do: 'toggle', compartment: 'crate' }, GAME);
  site.must({ do: 'goto', lift: id, floor: 3 }, GAME);
  site.restart({ downMs: 60_000 });
  site.restart();
  expect([site.view(id), site.view('crate')]).toEqual([undefined, undefined]);
  expect(site.must(ADOPT, GAME).id).toBe(id);
  expect(site.view(id)).toMatchObject({ held: true, activeFloor: 0, requested: [3] });
  expect(site.view('crate').state).toBe('open');
});

test('stopping a scope forgets its waiting lift, and the boxes that others put on it', async () => {
  const site = new Site();
  const { id } = site.must(ADOPT, GAME);
  site.must({ do: 'adoptCompartment', definition: { id: 'crate', lift: id } });
  site.must({ do: 'lock', lift: id, value: true }, GAME);
  site.restart();
  const stopped = site.authority.stopScope('game');
  site.endTurn();
  await stopped;
  site.restart();
  site.must(ADOPT, GAME);
  expect([site.view(id).flags.locked, site.view('crate')]).toEqual([false, undefined]);
});

test('a lift whose floors no longer fit stands idle at its nearest floor, with a warning', () => {
  const site = new Site();
  site.must({ do: 'goto', lift: 'A', floor: 9, travelMs: 10_000 });
  site.clock.advance(5000);
  const { revision, height } = site.view();
  expect(height).toBeCloseTo(15.75, 0);
  site.restart(withLift({ floors: { count: 4, spacing: 8 } }));
  expect(site.view()).toMatchObject({ state: 'idle', activeFloor: 2, requested: [], revision: revision + 1 });
  expect(site.warnings).toEqual([expect.stringMatching(/"A".*nearest floor, 2/)]);
});

test('a trip goes on when the file only adds floors', () => {
  const site = new Site();
  site.must({ do: 'goto', lift: 'A', floor: 9 });
  site.restart(withLift({ floors: { count: 12, spacing: 3.5 } }));
  expect(site.view()).toMatchObject({ state: 'moving', targetFloor: 9, floorCount: 12 });
  expect(site.warnings).toEqual([]);
});

test('a removed lift of the building stays away until its entry changes', () => {
  const site = new Site();
  site.must({ do: 'remove', lift: 'A' });
  site.restart();
  expect(site.view()).toBeUndefined();
  expect(site.warnings[0]).toContain('removed "A"');
  site.restart(withLift({ capacity: 3 }));
  expect(site.view().capacity).toBe(3);
});

test('an adopted entity that the building now lists runs only once', () => {
  const site = new Site();
  site.must(ADOPT);
  site.restart(withLift({ engineEntity: '0xab' }));
  expect([...site.world.lifts.keys()]).toEqual(['A']);
  expect(site.warnings).toEqual([expect.stringContaining('takes the place')]);
});

test('a retune lasts until the file changes that profile, and is then gone for good', () => {
  const site = new Site();
  site.must({ do: 'retune', profile: 'default', values: { doorDwellMs: 700 } });
  site.restart();
  site.restart();
  expect(site.view().tuning.doorDwellMs).toBe(700);
  site.restart({ building: { ...TOWER, profiles: { default: { doorDwellMs: 900 } } } });
  expect(site.view().tuning.doorDwellMs).toBe(900);
  expect(site.warnings).toEqual([expect.stringContaining('Profile "default"')]);
  site.restart({ building: TOWER });
  expect([site.view().tuning.doorDwellMs, site.warnings]).toEqual([3000, []]);
});

test('awkward text stays text, in ids, owners, request ids and the audit log', () => {
  const site = new Site();
  const names = ['__proto__', 'a\0b', 'a\0c', '\ud800', '\ud801', "'; DROP TABLE lifts; --", '1e3', '🛗'];
  const who = (id) => ({ id, role: 'operator' });
  for (const name of names) {
    site.must({ do: 'retune', profile: name, values: { cruiseSpeed: 2 } }, who(name), name);
    site.must({ do: 'driver', compartment: 'van', player: name });
    site.restart({ crash: true });
    expect(site.world.compartments.get('van').driver).toBe(name);
    expect(site.authority.audit.latest(2)[1].who).toBe(name);
    site.must({ do: 'remove', lift: 'A' }, who(name), name);
  }
  expect([...site.world.profiles.keys()]).toEqual(['default', ...names]);
  expect(site.view()).toBeDefined();
});

const withBox = (fields) => ({ ...TOWER, compartments: [{ id: 'box', lift: 'A', ...fields }] });

test('a box with new speeds catches up under the old ones, and then uses the new', () => {
  const site = new Site();
  site.must({ do: 'toggle', compartment: 'box' });
  site.restart({ crash: true, downMs: 3000, building: withBox({ doorSpeed: 10 }) });
  expect([site.view('box').state, site.view().held, site.warnings]).toEqual(['open', true, []]);
  site.must({ do: 'toggle', compartment: 'box' });
  expect(site.world.nextDueAt).toBe(3000 + 9000);
});

test('a box with a new travel is closed with a warning, above any revision that it had reached', () => {
  const site = new Site();
  site.must({ do: 'toggle', compartment: 'box' });
  site.until('box', 'open');
  const { revision } = site.view('box');
  site.restart({ crash: true, building: withBox({ boxTravel: 2 }) });
  expect(site.view('box')).toMatchObject({ state: 'closed', boxHeight: 0, revision: revision + 1 });
  expect([site.view().held, site.warnings]).toEqual([false, [expect.stringContaining('"box"')]]);
});

test('a lift that waited for a box since changed left when the old one shut', () => {
  const site = new Site();
  site.must({ do: 'toggle', compartment: 'box' });
  site.must({ do: 'goto', lift: 'A', floor: 9 });
  site.clock.advance(1000);
  site.must({ do: 'toggle', compartment: 'box' });
  site.restart({ crash: true, downMs: 4000, building: withBox({ boxTravel: 2 }) });
  expect(site.world.lifts.get('A').status.leg.startedAt).toBeCloseTo(2000);
  expect(site.warnings).toEqual([]);
});

test('what cannot go on at all is replaced as it would have been by now', () => {
  const site = new Site();
  site.must({ do: 'goto', lift: 'A', floor: 1 });
  site.must({ do: 'goto', lift: 'A', floor: 9 });
  site.must({ do: 'toggle', compartment: 'van' });
  site.clock.advance(60_000);
  const [lift, van] = [site.view(), site.view('van')];
  const lifts = [{ id: 'A', floors: { count: 10, spacing: 4 } }];
  site.restart({ crash: true, building: { lifts, compartments: [{ id: 'van', lift: 'A' }] } });
  expect(site.view()).toMatchObject({ activeFloor: 8, revision: lift.revision + 1 });
  expect(site.view('van')).toMatchObject({ state: 'closed', revision: van.revision + 1 });
});

test.each([
  { do: 'adopt', definition: { id: 'east', position: [9, 0, 0], floorCount: 5 } },
  { do: 'define', definition: { id: 'east', floors: FLOORS } },
])("a scope's named lift returns with its state on the next $do", (command) => {
  const site = new Site();
  site.must(command, GAME);
  site.must({ do: 'teleport', lift: 'east', floor: 4 }, GAME);
  site.restart();
  expect(site.view('east')).toBeUndefined();
  site.must(command, GAME);
  expect(site.view('east')).toMatchObject({ owner: 'game', activeFloor: 4 });
});
