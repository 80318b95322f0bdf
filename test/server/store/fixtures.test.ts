import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VirtualClock } from '../../support/virtualClock';
import { MIGRATIONS } from '../../../server/store/format';
import { REDIS_FORMAT } from '../../../server/store/redis/keys';
import { folderWith } from '../../support/files';
import { redisTest, startRedis } from '../../support/redis';
import { startServer } from '../../support/server';
import building from './fixtures/building.json';
import { ADOPT, GAME, Site } from './site';

const fixture = (format) => new URL(`fixtures/format-${format}.db`, import.meta.url);
const redisFixture = (format) => new URL(`fixtures/redis-format-${format}.json`, import.meta.url);
const WRITTEN_AT = 1_002_000;

test('the latest format of each store has a fixture', () => {
  expect(existsSync(fixture(MIGRATIONS.length))).toBe(true);
  expect(existsSync(redisFixture(REDIS_FORMAT))).toBe(true);
});

// Users have stores like this one. Neither the file nor these values may change: add a migration.
test('a store of format 1 opens, and everything in it carries on', () => {
  const folder = folderWith({ 'hoistway.db': readFileSync(fixture(1)) })();
  const site = new Site(building, folder, {}, WRITTEN_AT);
  expect(site.warnings).toEqual([expect.stringContaining('removed "removed"')]);
  expect(site.view('moving')).toMatchObject({ state: 'moving', requested: [5, 8], remainingMs: 8000 });
  expect(site.view('paused')).toMatchObject({ state: 'paused', targetFloor: 4, remainingMs: 6000 });
  expect(site.view('open')).toMatchObject({ state: 'open', tuning: { cruiseSpeed: 2.25 } });
  expect(site.view('held').held).toBe(true);
  expect(site.view('box').boxHeight).toBeCloseTo(-0.3);
  expect(site.world.compartments.get('van').driver).toBe('pat');
  expect([...site.world.lifts.values()].slice(4).map(({ info }) => info)).toMatchObject([
    {
      owner: 'operator',
      bucket: 7,
      engineEntity: expect.stringMatching(/f{16}/i),
      tuning: { cruiseSpeed: 8 },
    },
  ]);
  expect(site.authority.audit.latest(1)).toEqual([
    { number: 11, at: WRITTEN_AT, who: 'olive', what: { do: 'pause', lift: 'paused' }, result: 'ok' },
  ]);

  site.must({ do: 'toggle', compartment: 'box' }, undefined, 'toggle-1');
  const { id } = site.must(ADOPT, GAME);
  expect(site.view(id)).toMatchObject({ activeFloor: 2, flags: { locked: true } });
  expect(site.view('crate').lift).toBe(id);
  site.must({ do: 'resume', lift: 'paused' });
  site.clock.advance(2000);
  expect(site.view('open').state).toBe('closing');
  site.restart({ downMs: 120_000 });
  expect(['moving', 'paused'].map((lift) => site.view(lift).activeFloor)).toEqual([8, 4]);
  expect(site.view('box').state).toBe('open');
});

/** A fixture has every key of a stopped service, by type, as Redis gave it. */
async function redisWith(file) {
  const redis = await startRedis();
  const { hash, list, string, zset } = JSON.parse(readFileSync(file, 'utf8'));
  const load = redis.client().multi().mset(string);
  for (const [key, fields] of Object.entries(hash)) load.hset(key, fields);
  for (const [key, items] of Object.entries(list)) load.rpush(key, items);
  // Each member is followed by its score, and ZADD wants them the other way round.
  for (const [key, scored] of Object.entries(zset)) load.zadd(key, ...scored.toReversed());
  await load.exec();
  return redis.url;
}

// As above, neither the file nor these values may change.
redisTest('a Redis of format 1 opens, and everything in it carries on', async () => {
  const [redis, clock] = [await redisWith(redisFixture(1)), new VirtualClock(WRITTEN_AT)];
  const { server, api, plainSocket } = await startServer({ building, redis, clock, token: undefined });
  const token = 'token-of-format-1';
  const read = async (path) => (await api(`/api/${path}`, { token })).body;
  expect(server.warnings).toEqual([expect.stringContaining('removed "removed"')]);
  expect(await read('lifts')).toMatchObject([
    { id: 'moving', state: 'moving', requested: [5, 8], remainingMs: 8000 },
    { id: 'paused', state: 'paused', targetFloor: 4, remainingMs: 6000 },
    { id: 'open', state: 'open', tuning: { cruiseSpeed: 2.25 } },
    { id: 'held', held: true },
    { id: 'ab@7', owner: 'game', bucket: 7, activeFloor: 2, flags: { locked: true } },
  ]);
  expect(server.players.get('pat')).toEqual({ position: [4, 5, 6], bucket: 7, alive: true });

  const { socket } = await plainSocket({ token });
  const send = (id, command) => socket.emitWithAck('request', { id, command });
  expect(await send('toggle-1', { do: 'toggle', compartment: 'box' })).toEqual({ ok: true });
  expect(await send('new', { do: 'resume', lift: 'paused' })).toEqual({ ok: true });
  expect(await server.scope('game').setFlags('ab@7', { locked: false })).toEqual({ ok: true });
  expect((await read('audit?count=2')).entries).toMatchObject([
    { number: 10, what: { do: 'resume' } },
    { number: 9, at: WRITTEN_AT, who: 'operator', what: { do: 'pause', lift: 'paused' }, result: 'ok' },
  ]);
  clock.advance(120_000);
  expect((await read('lifts')).slice(0, 2).map(({ activeFloor }) => activeFloor)).toEqual([8, 4]);
  expect((await read('compartments')).find(({ id }) => id === 'box').state).toBe('open');
});
