import { expect, test } from 'vitest';
import { createEngine } from '../../../server/engine';
import { VirtualClock } from '../../support/virtualClock';
import { GAME, Site } from '../store/site';

const floorsAt = (...heights) => heights.map((height, floor) => ({ floor, height }));
const car = (id, ...heights) => ({ id, bank: 'main', floors: floorsAt(...heights) });
const USUAL = [0, 4, 8, 12];
const BUILDING = {
  name: 'Tower',
  profiles: { spare: { cruiseSpeed: 1 } },
  lifts: [car('A', ...USUAL), car('B', ...USUAL), { id: 'C', floors: floorsAt(...USUAL) }],
  compartments: [{ id: 'box', lift: 'C' }],
};
const move = (id, ...heights) => ({
  kind: 'lift',
  id,
  before: car(id, ...USUAL),
  after: car(id, ...heights),
});
const RAISE = ['A', 'B'].map((id) => move(id, 0, 4, 8, 15.5));
const EVERYTHING = [
  ...RAISE,
  { kind: 'building', id: '', after: { name: 'Spire' } },
  { kind: 'profile', id: 'spare', after: null },
  { kind: 'profile', id: 'quick', after: { cruiseSpeed: 9 } },
  { kind: 'lift', id: 'C', after: null },
  { kind: 'lift', id: 'D', after: { profile: 'quick', floors: { count: 2 } } },
  { kind: 'compartment', id: 'crate', after: { lift: 'D' } },
];
const apply = (changes, more = {}) => ({ do: 'apply', changes, ...more });
const heights = (site, id = 'A') => site.view(id).floors.map(({ height }) => height);
const shapeOf = ({ world }) => ({
  name: world.name,
  profiles: [...world.profiles.keys()].sort(),
  tops: Object.fromEntries([...world.lifts].map(([id, { info }]) => [id, info.floors.at(-1).height])),
  boxes: [...world.compartments.keys()],
});
const CHANGED = {
  name: 'Spire',
  profiles: ['default', 'quick'],
  tops: { A: 15.5, B: 15.5, D: 3.5 },
  boxes: ['crate'],
};

/** A and B are under way to the floor that `RAISE` moves, and will arrive at different times. */
function travelling() {
  const site = new Site(BUILDING);
  for (const lift of ['A', 'B']) {
    site.must({ do: 'goto', lift, floor: 3, travelMs: lift === 'A' ? 3000 : 30_000 });
    site.clock.advance(500);
  }
  return site;
}

test('a set is checked against the building that it makes, and outlasts a crash', () => {
  const site = new Site(BUILDING);
  const before = shapeOf(site);
  const dry = site.must(apply(EVERYTHING, { dryRun: true }));
  expect(dry.reaches).toEqual(['A', 'B', 'C', 'D']);
  expect(dry.differences).toContainEqual({
    kind: 'lift',
    id: 'B',
    path: ['floors', 3, 'height'],
    from: 12,
    to: 15.5,
  });
  expect(dry.differences).toContainEqual(expect.objectContaining({ id: 'box', to: null }));
  expect([shapeOf(site), site.authority.audit.latest(9)]).toEqual([before, []]);
  expect(site.must(apply(EVERYTHING))).toEqual(dry);
  site.restart({ crash: true });
  expect(shapeOf(site)).toEqual(CHANGED);
  expect(site.authority.audit.latest(1)[0].what.changes).toContain('Lift A, floor 3 height: 12 → 15.5');
});

test.each([
  ['of the same bank', [RAISE[0]]],
  ['there is no lift', [{ kind: 'compartment', id: 'x', after: { lift: 'gone' } }]],
  ['cannot be removed', [{ kind: 'profile', id: 'default', after: null }]],
  ['has it twice', [...RAISE, RAISE[0]]],
  ['another id', [{ kind: 'lift', id: 'E', after: car('F', 0, 4) }]],
  ['keeps its bucket', [{ kind: 'lift', id: 'C', after: { bucket: 2, floors: { count: 2 } } }]],
])('one fault (%s) refuses the whole set', (words, changes) => {
  const site = new Site(BUILDING);
  const before = shapeOf(site);
  expect(site.send(apply([EVERYTHING[2], EVERYTHING[4], ...changes])).message).toContain(words);
  expect(shapeOf(site)).toEqual(before);
});

test('a scope cannot remove the building’s lift', () => {
  expect(new Site(BUILDING).send(apply([EVERYTHING[5]]), GAME).reason).toBe('not_owner');
});

test('a failed write takes all of a set back', () => {
  const site = new Site(BUILDING);
  const before = shapeOf(site);
  site.db.exec('PRAGMA query_only = 1');
  expect(site.send(apply(EVERYTHING)).reason).toBe('unavailable');
  expect(shapeOf(site)).toEqual(before);
  site.db.exec('PRAGMA query_only = 0');
  site.restart();
  expect(shapeOf(site)).toEqual(before);
});

test('edits that do not touch are merged, and those that do are listed with both values', () => {
  const site = new Site(BUILDING);
  site.must(apply(RAISE));
  site.must(apply(['A', 'B'].map((id) => move(id, 0, 5, 8, 12))));
  expect(heights(site)).toEqual([0, 5, 8, 15.5]);
  expect(site.send(apply([move('A', 0, 4, 8, 13), { ...RAISE[1], after: null }]))).toMatchObject({
    reason: 'conflict',
    clashes: [
      { id: 'A', path: ['floors', 3, 'height'], mine: 13, theirs: 15.5 },
      { id: 'B', path: [], mine: null },
    ],
  });
});

test('a set waits whole, over a restart, and a lift with more to do is held for it', () => {
  const site = travelling();
  const before = shapeOf(site);
  expect(site.must(apply(EVERYTHING))).toMatchObject({ set: '0-1', waitsFor: ['A', 'B'] });
  site.must({ do: 'goto', lift: 'A', floor: 0 });
  site.restart({ crash: true, downMs: 20_000 });
  expect([shapeOf(site), site.view().state, site.view().height]).toEqual([before, 'idle', 12]);
  site.until('B', 'opening');
  site.endTurn();
  expect([shapeOf(site), site.view().state]).toEqual([CHANGED, 'moving']);
  site.restart({ crash: true });
  expect(shapeOf(site)).toEqual(CHANGED);
  expect(site.authority.audit.latest(1)).toMatchObject([
    { who: 'olive', what: { set: '0-1' }, result: 'ok' },
  ]);
});

test('a save holds a waiting set', async () => {
  const first = await createEngine({ building: BUILDING, clock: new VirtualClock() });
  await first.scope('game').command({ do: 'goto', lift: 'A', floor: 3 });
  expect(await first.scope('game').command(apply(RAISE))).toMatchObject({ waitsFor: ['A'] });
  const clock = new VirtualClock();
  const second = await createEngine({ building: BUILDING, clock, saved: first.save() });
  clock.advance(20_000);
  expect(second.save().lifts.find(({ info }) => info.id === 'B').info.floors[3].height).toBe(15.5);
  await Promise.all([first.close(), second.close()]);
});

test('a waiting set that cannot be stored goes on waiting', () => {
  const site = travelling();
  site.must(apply(RAISE));
  site.db.exec('PRAGMA query_only = 1');
  site.clock.advance(40_000);
  site.endTurn();
  expect([heights(site), site.world.changeSets.reports[0].state]).toEqual([USUAL, 'waiting']);
  site.db.exec('PRAGMA query_only = 0');
  site.clock.advance(3000);
  expect(heights(site)).toEqual([0, 4, 8, 15.5]);
});

test('sets that wait are bounded in number and in time, and can be withdrawn', () => {
  const site = travelling();
  const sets = Array.from({ length: 16 }, () => site.must(apply(RAISE)).set);
  expect(site.send(apply(RAISE)).reason).toBe('limit_reached');
  expect(site.send({ do: 'withdraw', set: sets[0] }, GAME).reason).toBe('not_owner');
  for (const set of sets.slice(1)) site.must({ do: 'withdraw', set });
  site.must({ do: 'pause', lift: 'B' });
  expect(site.view().held).toBe(false);
  site.clock.advance(300_000);
  expect(site.world.changeSets.reports.slice(0, 2)).toMatchObject([
    { state: 'refused', message: 'Lift B did not come to a floor in 5 minutes.' },
    { state: 'withdrawn' },
  ]);
  expect(heights(site)).toEqual(USUAL);
});
