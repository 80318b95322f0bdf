import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished } from 'vitest';
import { createServer } from '../../../server';
import { KEYS } from '../../../server/store/redis/keys';
import { redisTest as test, startRedis } from '../../support/redis';
import { freePort } from '../../support/redisProcess.mjs';
import { startServer, TOKEN } from '../../support/server';
import { startNodes } from './nodes';

const start = (options) => createServer({ port: 0, ...options });

test('a Redis that cannot be used is named with the cause, and without its password', async () => {
  const port = await freePort();
  await expect(start({ redis: `redis://:hunter2@127.0.0.1:${port}` })).rejects.toThrow(
    `Cannot use Redis at redis://127.0.0.1:${port}: connect ECONNREFUSED 127.0.0.1:${port}.`,
  );
  await expect(start({ redis: '127.0.0.1:6379' })).rejects.toThrow('Write it like redis://');
  await expect(start({ advertise: 'http://127.0.0.1:1' })).rejects.toThrow('Give a Redis URL too');
  const { url } = await startRedis(['--requirepass', 'right']);
  await expect(start({ redis: url.replace('//', '//:wrong@') })).rejects.toThrow('WRONGPASS');
  await expect(start({ redis: `${url.replace('//', '//:right@')}/99` })).rejects.toThrow(
    'DB index is out of range',
  );
  await expect(start({ redis: url, advertise: 'node1' })).rejects.toThrow('"node1" is not a URL');
});

test('data of a later format is refused and left alone', async () => {
  const redis = await startRedis();
  const client = redis.client();
  await client.hset(KEYS.meta, 'format', 2);
  await expect(start({ redis: redis.url })).rejects.toThrow('Its data has format 2');
  expect(await client.keys('*')).toEqual([KEYS.meta]);
});

test('a node warns of the Redis settings under which an answered request can be lost', async () => {
  const warningsWith = async (flags) =>
    (await startServer({ redis: (await startRedis(flags)).url })).server.warnings;
  expect(await warningsWith([])).toEqual([]);
  expect(await warningsWith(['--appendfsync', 'everysec', '--maxmemory-policy', 'allkeys-lru'])).toEqual([
    expect.stringContaining('appendfsync always'),
    expect.stringContaining('noeviction'),
  ]);
  expect(await warningsWith(['--no-appendfsync-on-rewrite', 'yes'])).toEqual([
    expect.stringContaining('no-appendfsync-on-rewrite no'),
  ]);
});

test('nodes share one operator token, and another database is another service', async () => {
  const { url } = await startRedis();
  const servers = [];
  for (const redis of [url, url, `${url}/1`])
    servers.push((await startServer({ redis, token: undefined })).server);
  expect(servers.map(({ token }) => token === servers[0].token)).toEqual([true, true, false]);
  servers[0].players.set('pat', { position: [0, 0, 0] });
  await expect.poll(() => servers[1].players.all()).toHaveLength(1);
  expect(servers[2].players.all()).toEqual([]);
});

test('a damaged bucket says so and is left alone, while the others run', async () => {
  const { redis, nodes, add } = await startNodes(1);
  await nodes[0].server.close();
  const client = redis.client();
  await client.hset(KEYS.table(3, 'lift_records'), '"D"', '1 {"record":');
  const { server, join, api } = await add();
  const said = 'Bucket 3 is damaged in Redis: row 1 of its table "lift_records" cannot be read.';
  expect(server.warnings).toEqual([said]);
  const operator = await join(TOKEN);
  expect(await operator.request('D', 1)).toEqual({ ok: false, reason: 'unavailable', message: said });
  expect(await operator.request('C', 1)).toEqual({ ok: true });
  expect((await api('/healthz')).status).toBe(503);
  expect(await client.hget(KEYS.table(3, 'lift_records'), '"D"')).toBe('1 {"record":');
});

test.for([
  ['positions', 3, 'Bucket 3 cannot be restored'],
  ['profiles', 0, 'Bucket 0 is damaged in Redis'],
])('unreadable %s stop their bucket, and not each node that takes it', async ([table, bucket, said]) => {
  const { redis, nodes, add } = await startNodes(1);
  await nodes[0].server.close();
  await redis.client().hset(KEYS.table(bucket, table), '"default"', '1 {');
  const { server } = await add();
  expect(server.warnings).toEqual([expect.stringContaining(said)]);
  expect(await server.scope('game').goTo('C', 1)).toEqual({ ok: true });
});

test('a change that a full Redis refuses is neither answered as done nor shown', async () => {
  const { redis, nodes } = await startNodes(1);
  const { socket, heard } = await nodes[0].plainSocket();
  const goto = () => socket.emitWithAck('request', { command: { do: 'goto', lift: 'A', floor: 5 } });
  const client = redis.client();
  await client.config('SET', 'maxmemory', 1);
  expect(await goto()).toMatchObject({ reason: 'unavailable' });
  await client.config('SET', 'maxmemory', 0);
  await expect.poll(async () => (await nodes[0].api('/api/lifts/A')).body.state).toBe('idle');
  expect(JSON.stringify(heard)).not.toContain('"moving"');
  expect(await goto()).toEqual({ ok: true });
});

test('the ACL user of the manual can run a service, and a missing permission is named', async () => {
  const redis = await startRedis();
  const rules = /`ACL SETUSER hoistway on >PASSWORD (.+?)`/.exec(readFileSync('docs/scaling.md', 'utf8'))[1];
  const permit = (...more) => redis.client().acl('SETUSER', 'hoistway', 'on', '>50%/#', ...more);
  const url = redis.url.replace('//', `//hoistway:${encodeURIComponent('50%/#')}@`);
  await permit(...rules.split(' '));
  const { server, join } = await startServer({ redis: ` ${url}/1\n` });
  expect(await (await join(TOKEN)).request('A', 1)).toEqual({ ok: true });
  await server.close();
  await permit('-spublish');
  await expect(start({ redis: url })).rejects.toThrow(/NOPERM.*spublish/);
  await permit('resetchannels');
  await expect(start({ redis: url })).rejects.toThrow(/NOPERM.*channel/);
  await expect(start({ redis: redis.url.replace('//', '//:50%x@') })).rejects.toThrow('Percent-encode');
});

test('rediss, in any case, speaks TLS and names the host that it wants', async () => {
  const asked = [];
  const SNICallback = (name, answer) => (asked.push(name), answer(new Error('No certificate')));
  const tls = createTlsServer({ SNICallback });
  await once(tls.listen(0, 'localhost'), 'listening');
  onTestFinished(() => void tls.close());
  for (const scheme of ['rediss', 'REDISS'])
    await expect(start({ redis: `${scheme}://localhost:${tls.address().port}` })).rejects.toThrow(
      'Cannot use',
    );
  expect(asked).toEqual(['localhost', 'localhost']);
});

test('a Redis that forbids CONFIG is judged by its INFO', async () => {
  const warningsWith = async (...flags) => {
    const { url } = await startRedis(['--rename-command', 'CONFIG', '', ...flags]);
    return (await startServer({ redis: url })).server.warnings;
  };
  expect(await warningsWith()).toEqual([expect.stringContaining('forbids CONFIG GET')]);
  expect(await warningsWith('--appendonly', 'no', '--maxmemory-policy', 'allkeys-lru')).toEqual([
    expect.stringContaining('appendonly yes'),
    expect.stringContaining('noeviction'),
  ]);
});

const keepingWarnings = (kept) => ({ debug() {}, info() {}, error() {}, warn: (_, text) => kept.push(text) });

test.for([
  ['is flushed', (redis) => redis.client().flushall()],
  ['restarts with no log', (redis) => redis.kill().then(redis.start)],
])('every node warns when Redis %s', async ([, lose]) => {
  const redis = await startRedis(['--appendonly', 'no']);
  const logs = [[], []];
  for (const log of logs) await startServer({ redis: redis.url, logger: keepingWarnings(log) });
  await lose(redis);
  for (const log of logs) await expect.poll(() => log.join()).toContain('Redis has lost the state');
});

test('a node that joins again warns of a setting that has changed, and of no loss', async () => {
  const log = [];
  const { redis } = await startNodes(1, { logger: keepingWarnings(log) });
  const client = redis.client();
  await client.config('SET', 'appendonly', 'no');
  await client.client('KILL', 'TYPE', 'normal');
  await expect
    .poll(() => log)
    .toEqual([expect.stringContaining('appendonly yes'), 'Joined the service again']);
});

test.for([
  ['Redis is full', (redis) => redis.client().config('SET', 'maxmemory', 1)],
  ['Redis has too few replicas', (redis) => redis.client().config('SET', 'min-replicas-to-write', 1)],
  ['The server cannot reach Redis', (redis) => redis.kill()],
])('the health check and a refusal both say: %s', async ([cause, spoil]) => {
  const { redis, nodes } = await startNodes(1);
  const message = `${cause}, so nothing was changed.`;
  await spoil(redis);
  await expect.poll(() => nodes[0].api('/healthz')).toMatchObject({ status: 503, body: { message } });
  expect(await nodes[0].server.scope('game').goTo('A', 1)).toMatchObject({ reason: 'unavailable', message });
});
