import type { Redis } from 'ioredis';
import type { FencedWriter } from '../store/redis/fencedWriter';
import { KEYS } from '../store/redis/keys';
import { script } from '../store/redis/scripts';
import { ANSWER_KEEP_MS } from '../engine/storage/answers';
import type { Entity } from '../engine/world/entity';

// Which bucket has the lift or box of each id. An entry is the bucket's number, with a mark after it while the
// id is only reserved, or has been removed and a retry may still come.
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

/** Gives the bucket that has the id, which is the wanted one unless another came first. */
export const reserve = async (redis: Redis, kind: Kind, id: string, bucket: number): Promise<number> =>
  parseInt(String(await reserveScript(redis, [KEYS.home(kind, id), bucket])));

export const unreserve = (redis: Redis, kind: Kind, id: string, bucket: number): Promise<unknown> =>
  unreserveScript(redis, [KEYS.home(kind, id), bucket]);

export function enlist(writer: FencedWriter, kind: Kind, id: string): void {
  writer.add('SET', KEYS.home(kind, id), writer.fence.bucket);
}

export function unlist(writer: FencedWriter, kind: Kind, id: string): void {
  const { bucket } = writer.fence;
  writer.add('replace', KEYS.home(kind, id), bucket, `${bucket}${REMOVED}`, ANSWER_KEEP_MS);
}
