import { expect, test, vi } from 'vitest';
import { readListing } from '../../../server/engine/sessions/listings';
import { Backend } from '../../../server/engine/sessions/backend';
import { pragma } from '../../../server/store/format';
import { ADOPT, GAME, OPERATOR, Site } from './site';

const lock = (value) => ({ do: 'lock', lift: 'A', value });
const count = (site, table) => site.db.prepare(`SELECT count(*) FROM ${table}`).raw().all()[0][0];

test('the store writes ahead, and syncs every commit', () => {
  const { db } = new Site();
  expect([pragma(db, 'journal_mode'), pragma(db, 'synchronous')]).toEqual(['wal', 2]);
});

test('requests of one turn share one transaction, and none is answered before it', () => {
  const site = new Site();
  const exec = vi.spyOn(site.db, 'exec');
  const answers = [1, 2, 3, 4].map((floor) => site.post({ do: 'goto', lift: 'A', floor }));
  expect(answers.flat()).toEqual([]);
  site.endTurn();
  expect(answers.flat()).toEqual(Array(4).fill({ ok: true }));
  expect(exec.mock.calls.flat()).toEqual(['BEGIN IMMEDIATE', 'COMMIT']);
});

test("a lift's definition is written again only after an edit", () => {
  const site = new Site();
  site.must(lock(true));
  site.db.exec(`CREATE TEMP TABLE writes (key);
    CREATE TEMP TRIGGER noted AFTER UPDATE ON store.lifts BEGIN INSERT INTO writes VALUES (new.key); END`);
  site.must(lock(false));
  expect(count(site, 'writes')).toBe(0);
  site.must({ do: 'retune', profile: 'default', values: { cruiseSpeed: 2 } });
  expect(count(site, 'writes')).toBe(1);
});

test('the audit log keeps its newest entries, and counts on after a restart', () => {
  const site = new Site(undefined, undefined, { maxAuditEntries: 3 });
  for (let index = 0; index < 7; index++) site.must(lock(index % 2 === 0));
  site.restart({ downMs: 50 });
  site.send({ do: 'pause', lift: 'B' });
  expect(count(site, 'audit')).toBe(3);
  expect(site.authority.audit.latest(9)).toMatchObject([
    { number: 8, at: 50, who: 'olive', what: { do: 'pause', lift: 'B' }, result: 'unknown_lift' },
    { number: 7, at: 0, result: 'ok' },
    { number: 6 },
  ]);
});

test('answers leave the store after a minute', () => {
  const site = new Site();
  for (let index = 0; index < 10; index++) {
    site.must(lock(index % 2 === 0), undefined, `request ${index}`);
    site.clock.advance(25_000);
  }
  expect(count(site, 'answers')).toBe(3);
});

test('a full disk refuses a whole batch and takes it back, and service returns with space', () => {
  const site = new Site();
  site.must({ do: 'goto', lift: 'A', floor: 2 });
  site.clock.advance(500);
  const before = site.view();
  const failures = [];
  site.authority.events.on('storeFailed', (error) => failures.push(error.code));
  pragma(site.db, `max_page_count = ${pragma(site.db, 'page_count')}`);

  const tall = { ...ADOPT, definition: { ...ADOPT.definition, floorCount: 500 } };
  const toggle = { do: 'toggle', compartment: 'van' };
  const answers = [
    site.post({ do: 'goto', lift: 'A', floor: 7 }),
    site.post({ do: 'retune', profile: 'default', values: { cruiseSpeed: 9 } }),
    site.post(toggle, undefined, 'retried'),
    site.post({ do: 'remove', lift: 'A' }),
    site.post(tall, GAME),
  ];
  site.endTurn();
  expect(answers.flat().map(({ reason }) => reason)).toEqual(Array(5).fill('unavailable'));
  expect(failures).toEqual(['SQLITE_FULL']);
  expect([...site.world.lifts.keys()]).toEqual(['A']);
  expect(site.view()).toEqual({ ...before, revision: expect.any(Number) });
  expect(site.view().revision).toBeGreaterThan(before.revision);
  expect([site.view('van').state, site.view('box').state]).toEqual(['closed', 'closed']);

  pragma(site.db, 'max_page_count = 100000');
  site.must(toggle, undefined, 'retried');
  const { id } = site.must(tall);
  site.restart({ crash: true, downMs: 60_000 });
  expect([site.view().activeFloor, site.view('van').state, site.view(id).floorCount]).toEqual([
    2,
    'open',
    500,
  ]);
  const results = site.authority.audit.latest(9).map(({ result }) => result);
  expect(results).toEqual(['ok', 'ok', ...Array(4).fill('unavailable'), 'ok']);
});

test('a batch from a socket that the store refuses costs one failed write, not one for each answer', () => {
  const site = new Site();
  const link = { send() {}, congested: false, close() {} };
  const session = new Backend(site.authority, null).connect(link, { identity: OPERATOR });
  const [failures, answers] = [[], []];
  site.authority.events.on('storeFailed', (error) => failures.push(error.code));
  site.db.exec('PRAGMA query_only = 1');
  for (const floor of [1, 2, 3])
    session.receive('request', { command: { do: 'goto', lift: 'A', floor } }, ({ reason }) =>
      answers.push(reason),
    );
  site.endTurn();
  expect(answers).toEqual(Array(3).fill('unavailable'));
  expect(failures).toEqual(['SQLITE_READONLY']);
});

test.each([
  ['lifts', 'A', lock(true)],
  ['compartments', 'van', { do: 'toggle', compartment: 'van' }],
])('the routes list %s under a revision that the store has', (of, id, command) => {
  const site = new Site();
  const revision = () =>
    readListing(site.authority, OPERATOR, { of }).items.find((item) => item.id === id).revision;
  const stored = revision();
  site.db.exec('PRAGMA query_only = 1');
  expect(site.send(command).reason).toBe('unavailable');
  expect(revision()).toBe(stored);
});
