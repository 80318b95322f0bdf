import type { Redis } from 'ioredis';
import type { FencedWriter } from '../store/redis/fencedWriter';
import { KEYS } from '../store/redis/keys';
import { script } from '../store/redis/scripts';
import { ANSWER_KEEP_MS } from '../engine/storage/answers';
import type { Entity } from '../engine/world/entity';

// The directory maps each lift or compartment id to its bucket. An entry is the bucket's number, with a suffix
// while the id is only reserved, or was removed so recently that a retry may still arrive.
const [RESERVED, REMOVED] = ['?', '-'];
const RESERVE_MS = 15_000;

export type Kind = Entity['kind'];

const reserveScript = script(
  'reserveId',
  `
local key, bucket = unpack(ARGV)
local held = call('GET', key)
if held and string.sub(held, -1) ~= '${REMOVED}' then return held end
call('SET', key, bucket .. '${RESERVED}', 'PX', ${RESERVE_MS})
return bucket`,
);

const unreserveScript = script(
  'unreserveId',
  `if call('GET', ARGV[1]) == ARGV[2] .. '${RESERVED}' then call('DEL', ARGV[1]) end`,
);

export async function lookUp(redis: Redis, kind: Kind, id: string): Promise<number | undefined> {
  const entry = await redis.get(KEYS.home(kind, id));
  return entry === null ? undefined : parseInt(entry);
}

/** Returns the bucket that holds the id: the one asked for, unless another already has it. */
export const reserve = async (redis: Redis, kind: Kind, id: string, bucket: number): Promise<number> =>
  parseInt(String(await reserveScript(redis, [KEYS.home(kind, id), bucket])));

export const unreserve = (redis: Redis, kind: Kind, id: string, bucket: number): Promise<unknown> =>
  unreserveScript(redis, [KEYS.home(kind, id), bucket]);

export function register(writer: FencedWriter, kind: Kind, id: string): void {
  writer.add('SET', KEYS.home(kind, id), writer.fence.bucket);
}

export function unregister(writer: FencedWriter, kind: Kind, id: string): void {
  const { bucket } = writer.fence;
  writer.add('replace', KEYS.home(kind, id), bucket, `${bucket}${REMOVED}`, ANSWER_KEEP_MS);
}
