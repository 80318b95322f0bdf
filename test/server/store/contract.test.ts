// What every store promises, from its rows up to a whole server.
import { describe, expect, onTestFinished, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { addBuckets, claimBuckets, renewLease } from '../../../server/cluster/leases';
import { VirtualClock } from '../../support/virtualClock';
import { openDatabase } from '../../../server/store/database';
import { FencedWriter } from '../../../server/store/redis/fencedWriter';
import { fetchAudit, fetchBucket } from '../../../server/store/redis/redisRows';
import { RedisStore } from '../../../server/store/redis/redisStore';
import { SqliteStore } from '../../../server/store/sqlite';
import { ANSWER_KEEP_MS } from '../../../server/engine/storage/answers';
import { World } from '../../../server/engine/world/world';
import { folderWith } from '../../support/files';
import { startRedis } from '../../support/redis';
import { redisServer } from '../../support/redisProcess.mjs';
import { startServer, TOKEN } from '../../support/server';
import { ADOPT, FLOORS, TOWER } from './site';

const MAX_AUDIT = 3;

/** `save` resolves once the changes are durable, and `reopen` gives what a new process would find. */
const STORES = {
  SQLite: {
    options: () => ({ data: folderWith({})() }),
    open() {
      const folder = folderWith({})();
      let store = new SqliteStore(openDatabase(folder), MAX_AUDIT);
      onTestFinished(() => store.close());
      return {
        save: (changes) => store.write(changes),
        reopen() {
          store.close();
          store = new SqliteStore(openDatabase(folder), MAX_AUDIT);
          return store.load();
        },
      };
    },
  },
  Redis: {
    isMissing: !redisServer,
    options: async () => ({ redis: (await startRedis()).url }),
    async open() {
      const redis = (await startRedis()).client();
      await addBuckets(redis, [0]);
      await renewLease(redis, {
        node: 'n',
        leaseMs: 600_000,
        info: {},
        knownVersion: null,
        previousId: null,
      });
      let written;
      const writer = new FencedWriter(
        redis,
        (await claimBuckets(redis, 'n', [0]))[0],
        (write) => (written = write),
      );
      let store = new RedisStore(writer, null, MAX_AUDIT);
      return {
        save: (changes) => (store.write(changes), written),
        async reopen() {
          store = new RedisStore(writer, await fetchBucket(redis, 0), MAX_AUDIT);
          const stored = store.load();
          return stored && { ...stored, audit: (await fetchAudit(redis, 100)).reverse() };
        },
      };
    },
  },
};

const world = World.of(resolveBuilding(TOWER).building, 0);
const [{ info, record }, van] = [world.lifts.get('A'), world.compartments.get('van')];
const lift = (id, more = {}) => [
  id,
  { info: { ...info, id }, record, inFile: null, removed: false, ...more },
];
const answer = (key, at) => ({ key, at, result: { ok: true } });
const audited = (number) => ({ number, at: 1, who: 'olive', what: { do: 'pause' }, result: 'ok' });
const changes = ({ lifts = [], compartments = [], profiles = [], ...rest } = {}) => ({
  time: 5,
  revisionFloor: 0,
  lifts: new Map(lifts),
  compartments: new Map(compartments),
  profiles: new Map(profiles),
  answers: [],
  audit: [],
  ...rest,
});

for (const [name, { open, options, isMissing }] of Object.entries(STORES)) {
  describe.skipIf(isMissing)(`the ${name} store`, () => {
    test('is empty when new, and gives back all that was written', async () => {
      const store = await open();
      expect(await store.reopen()).toBeNull();
      const all = changes({
        time: 1_798_000_000_000.125,
        revisionFloor: 7,
        lifts: [lift('A', { inFile: '{}' })],
        compartments: [
          [
            'van',
            {
              info: van.info,
              record: van.status,
              driver: 'pat',
              vehicleSpeed: 0.1,
              inFile: null,
              removed: true,
            },
          ],
        ],
        profiles: [['slow', { profile: info.tuning, inFile: null }]],
        answers: [answer('k', 1_798_000_000_000)],
        audit: [audited(1)],
      });
      await store.save(all);
      expect(await store.reopen()).toEqual(all);
    });

    test('keeps rows in the order of their first writing, through changes, removals and restarts', async () => {
      const store = await open();
      const ids = Array.from({ length: 300 }, (_, index) => String((index * 7) % 300));
      await store.save(changes({ lifts: ids.map((id) => lift(id)) }));
      await store.reopen();
      const moved = lift('7', { record: { ...record, revision: 9 } });
      await store.save(changes({ lifts: [['0', null], moved] }));
      await store.save(changes({ lifts: [lift('0')] }));
      const { lifts } = await store.reopen();
      expect([...lifts.keys()]).toEqual([...ids.slice(1), '0']);
      expect(lifts.get('7')).toEqual(moved[1]);
    });

    test('keeps any text as text', async () => {
      const store = await open();
      const ids = ['a\0b', '\ud800', '\ud801', "'); DROP TABLE lifts; --", '* 3\r\n$4', '__proto__', '1 2'];
      const audit = [{ ...audited(1), who: ids.join() }];
      const all = changes({
        lifts: ids.map((id) => lift(id)),
        answers: ids.map((id) => answer(id, 1)),
        audit,
      });
      await store.save(all);
      expect(await store.reopen()).toEqual(all);
    });

    test('drops old answers, and bounds the audit log', async () => {
      const store = await open();
      await store.save(
        changes({ answers: [answer('old', 1), answer('young', 3)], audit: [1, 2, 3].map(audited) }),
      );
      const time = ANSWER_KEEP_MS + 2;
      await store.save(changes({ time, answers: [answer('new', time)], audit: [4, 5].map(audited) }));
      const { answers, audit } = await store.reopen();
      expect([answers.map(({ key }) => key), audit]).toEqual([['young', 'new'], [3, 4, 5].map(audited)]);
    });

    test('carries a server through a restart: trips, edits, tunings, answers, audit and token', async () => {
      const [stored, clock] = [await options(), new VirtualClock(1_000_000)];
      const start = () => startServer({ ...stored, building: TOWER, clock, token: undefined });
      const first = await start();
      const { token } = first.server;
      const operator = await first.join(token);
      await operator.command({ do: 'retune', profile: 'default', values: { doorDwellMs: 1234 } });
      await operator.command({ do: 'define', definition: { id: 'new', floors: FLOORS } });
      await operator.command({ do: 'goto', lift: 'A', floor: 9, travelMs: 10_000 });
      const { id } = await first.server.scope('game').adopt(ADOPT.definition);
      await first.server.scope('game').teleport(id, 3);
      const toggle = { method: 'POST', token, headers: { 'Idempotency-Key': 'once' } };
      await first.api('/api/compartments/van/toggle', toggle);
      operator.close();
      await first.server.close();

      clock.advance(10_001);
      const { server, api } = await start();
      const read = async (path) => (await api(path, { token })).body;
      expect((await api('/api/compartments/van/toggle', toggle)).status).toBe(200);
      expect((await read('/api/compartments')).find((box) => box.id === 'van').state).toBe('open');
      expect(await read('/api/lifts/A')).toMatchObject({ state: 'opening', activeFloor: 9 });
      expect((await read('/api/lifts/new')).owner).toBe('operator');
      expect((await read('/api/profiles')).profiles[0].values.doorDwellMs).toBe(1234);
      expect((await read('/api/audit')).entries.map(({ number }) => number)).toEqual([4, 3, 2, 1]);
      expect(await server.scope('game').adopt(ADOPT.definition)).toEqual({ ok: true, id });
      expect(server.scope('game').get(id).activeFloor).toBe(3);
    });

    test('lets a changed building file win over what an operator removed or edited', async () => {
      const stored = await options();
      const building = (count) => ({
        lifts: ['A', 'B'].map((id) => ({ id, floors: id === 'A' ? { count } : FLOORS })),
      });
      const first = await startServer({ ...stored, building: building(4) });
      const operator = await first.join(TOKEN);
      for (const id of ['A', 'B']) await operator.command({ do: 'remove', lift: id });
      await first.server.close();
      const { server, api } = await startServer({ ...stored, building: building(5) });
      expect((await api('/api/lifts')).body).toMatchObject([{ id: 'A', floorCount: 5 }]);
      expect(server.warnings).toEqual([expect.stringContaining('An operator removed "B"')]);
    });
  });
}
