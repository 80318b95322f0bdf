import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { InputError } from '../../../machines/errors';
import type { Clock } from '../../../machines/clock';
import { KEYS, REDIS_FORMAT } from './keys';

const CONNECT_MS = 2000;

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** The URL without its password, for messages. Throws if it is not one of Redis. */
export function shownRedisUrl(given: unknown): string {
  const url = typeof given === 'string' && URL.canParse(given) ? new URL(given) : null;
  if (
    !url ||
    !['redis:', 'rediss:'].includes(url.protocol) ||
    !/^\/?\d*$/.test(url.pathname) ||
    ![url.username, url.password].every(isDecodable)
  ) {
    throw new InputError(
      'The Redis URL is not valid. Write it like redis://127.0.0.1:6379 or rediss://user:password@host/2. Percent-encode any %, /, ? or # in the password.',
    );
  }
  return `${url.protocol}//${url.host}${url.pathname}`;
}

/**
 * Opens a connection that queues nothing and never reconnects, because a write or message that was sent again
 * later could overtake or repeat others. `onEnd` is called when it is lost.
 */
export async function connectRedis(url: string, clock: Clock, onEnd: (cause: Error) => void): Promise<Redis> {
  // ioredis knows the scheme only in lower case, and would connect to REDISS:// without TLS.
  const { href, protocol, hostname } = new URL(url);
  const hasName = !hostname.startsWith('[') && isIP(hostname) === 0;
  const redis = new Redis(href, {
    // Node sends no TLS server name (SNI) by default, and a proxy for many hosts needs it.
    ...(protocol === 'rediss:' && hasName && { tls: { servername: hostname } }),
    lazyConnect: true,
    enableOfflineQueue: false,
    retryStrategy: null,
    maxRetriesPerRequest: 0,
    protocol: 2,
    disconnectTimeout: 0,
  });
  let cause: Error | undefined;
  let cancel: (() => void) | undefined;
  redis.on('error', (error: Error) => (cause = error));
  try {
    await new Promise((resolve, reject) => {
      cancel = clock.after(CONNECT_MS, () => reject(new Error('It did not answer in time')));
      redis.connect().then(resolve, reject);
    });
    // A database that does not exist is only reported as an event, and the connection goes on in database 0.
    if (cause) throw cause;
  } catch (error) {
    redis.disconnect();
    throw cause ?? error;
  } finally {
    cancel?.();
  }
  redis.once('close', () => onEnd(cause ?? new Error('The connection to Redis ended')));
  return redis;
}

/** Throws if this Redis cannot hold the service. */
export async function checkRedis(redis: Redis): Promise<void> {
  const info = await redis.info();
  const version = /^redis_version:(\S+)/m.exec(info)?.[1] ?? 'unknown';
  if (!(parseInt(version) >= 7)) throw new Error(`It is version ${version}, and 7 or later is needed`);
  if (/^cluster_enabled:1/m.test(info)) throw new Error('It is a Redis Cluster. Use a single primary');
  await redis.hsetnx(KEYS.meta, 'format', REDIS_FORMAT);
  const format = Number(await redis.hget(KEYS.meta, 'format'));
  if (format !== REDIS_FORMAT)
    throw new Error(
      `Its data has format ${format}, and this Hoistway reads ${REDIS_FORMAT}. Upgrade Hoistway`,
    );
}

/** By the first word of an error that Redis replied with. */
const FAULTS = new Map([
  ['OOM', 'Redis is full'],
  ['READONLY', 'Redis is a read-only replica'],
  ['MISCONF', 'Redis cannot write to its disk'],
  ['NOREPLICAS', 'Redis has too few replicas'],
  ['LOADING', 'Redis is still loading its data'],
  ['BUSY', 'Redis is busy with a script'],
  ['NOAUTH', 'Redis refuses the password'],
  ['WRONGPASS', 'Redis refuses the password'],
  ['NOPERM', "Redis does not give the server's user a permission that it needs"],
]);

/** Why Redis cannot be used, in words fit for any visitor. The log has the error itself. */
export function faultOf(cause: unknown): string {
  if (!(cause instanceof Error) || cause.name !== 'ReplyError') return 'The server cannot reach Redis';
  return FAULTS.get(cause.message.split(' ', 1).join()) ?? 'Redis refused a command';
}

/** Warnings about the settings under which Redis may lose what it has confirmed. */
export async function durabilityWarnings(redis: Redis): Promise<string[]> {
  // Hosted services often forbid CONFIG.
  const settingOf = async (name: string): Promise<string | undefined> =>
    ((await redis.config('GET', name).catch(() => [])) as string[])[1];
  const [info, fsync, skipsFsync] = await Promise.all([
    redis.info(),
    settingOf('appendfsync'),
    settingOf('no-appendfsync-on-rewrite'),
  ]);
  const hasNoLog = /^aof_enabled:0/m.test(info);
  const eviction = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  return [
    !hasNoLog &&
      fsync === undefined &&
      'Redis forbids CONFIG GET, so check yourself that it runs with appendfsync always. If not, answered requests can be lost.',
    (hasNoLog || (fsync ?? 'always') !== 'always') &&
      'Answered requests can be lost if Redis or its machine fails. Run it with appendonly yes and appendfsync always.',
    skipsFsync === 'yes' &&
      'Answered requests can be lost while Redis rewrites its log. Run it with no-appendfsync-on-rewrite no.',
    (eviction ?? 'noeviction') !== 'noeviction' &&
      'Redis may drop state when it is full. Run it with maxmemory-policy noeviction.',
  ].filter((warning) => warning !== false);
}
