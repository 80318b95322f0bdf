import { setFlagsFromString } from 'node:v8';
import { expect, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { Authority } from '../../../server/engine/authority';
import { hostEvents } from '../../../server/engine/host/events';
import { VirtualClock } from '../../support/virtualClock';
import { ANSWER_KEEP_MS, Answers } from '../../../server/engine/storage/answers';
import { interestOf } from '../../../server/engine/world/interest';
import { World } from '../../../server/engine/world/world';

const GAME = { id: 'game', role: 'scope' };
const lift = (id, fields = {}) => ({ id, floors: { count: 5 }, ...fields });
const worldOf = (lifts, compartments = []) => World.of(resolveBuilding({ lifts, compartments }).building, 0);

test("a cabin's context does not become a hash table, which would triple the cost of an event", () => {
  setFlagsFromString('--allow-natives-syntax');
  const isCompact = new Function('object', 'return %HasFastProperties(object)');
  const world = worldOf([lift('A')]);
  world.execute(GAME, { do: 'goto', lift: 'A', floor: 3 }, 0.5);
  world.advance(60_000);
  expect(isCompact(world.lifts.get('A').actor.getSnapshot().context)).toBe(true);
});

test('lifts share their floors if those are equal, and only then', () => {
  const world = worldOf([lift('A'), lift('B', { floors: { count: 5, first: 1 } })]);
  const definition = { engineEntity: '0x1', position: [9, 0, 0], floorCount: 5 };
  world.execute(GAME, { do: 'adopt', definition }, 0);
  const [a, b, adopted] = [...world.lifts.values()].map(({ info }) => info.floors);
  expect(adopted).toBe(a);
  expect([a[0].floor, b[0].floor]).toEqual([0, 1]);
});

test.each([
  ['nobody', 50],
  ['a game', 25],
  ['a game that has stopped', 50],
])(
  'with %s listening, a busy world wakes every %i ms, and each deadline keeps its own time',
  (who, beatMs) => {
    const ids = Array.from({ length: 300 }, (_, index) => `L${index}`);
    const [world, clock] = [worldOf(ids.map((id) => lift(id))), new VirtualClock(0)];
    const authority = new Authority(world, clock);
    const stop = who !== 'nobody' && hostEvents(authority, console.error)('stateChanged', () => {});
    if (who.endsWith('stopped')) for (let times = 0; times < 2; times++) stop();
    const [lateness, openedAt] = [[], []];
    authority.events.on('woke', (lateMs) => lateness.push(lateMs));
    world.events.on('changed', ({ status }) => status.state === 'open' && openedAt.push(status.since));
    for (const id of ids) {
      clock.advance(1);
      authority.request(GAME, { command: { do: 'call', lift: id, floor: 0 } }, () => undefined);
    }
    clock.advance(1000);
    expect(openedAt).toEqual(ids.map((_, index) => 1001 + index));
    expect(lateness.length).toBeLessThanOrEqual(300 / beatMs + 1);
    expect(Math.max(...lateness)).toBe(beatMs - 1);
  },
);

test('a subscription gives its buckets, and its lifts with their boxes', () => {
  const lifts = [lift('A'), lift('B', { bucket: 1 }), lift('C', { bucket: 2 })];
  const world = worldOf(lifts, [
    { id: 'onA', lift: 'A' },
    { id: 'van', bucket: 1 },
  ]);
  const seen = interestOf(world, { id: 'v', role: 'viewer' }, { buckets: [1, 7], lifts: ['A', 'B', 'Z'] });
  expect([...seen].map(({ info }) => info.id).sort()).toEqual(['A', 'B', 'onA', 'van']);
});

test('answers are forgotten by age, and one given anew after a failure gets its full time', () => {
  const answers = new Answers();
  const give = (key, at) => answers.remember({ key, at, result: { ok: true } });
  give('old', 0);
  give('retried', 0);
  answers.forget('retried');
  give('retried', 10);
  give('new', ANSWER_KEEP_MS);
  expect(['old', 'retried', 'new'].filter((key) => answers.recall(key))).toEqual(['retried', 'new']);
});
