import type { Redis } from 'ioredis';
import { KEYS } from './keys';
import { script, type Argument } from './scripts';

/** A node's right to write one bucket. The epoch is new with each change of owner. */
export interface Fence {
  readonly bucket: number;
  readonly node: string;
  readonly epoch: number;
}

/** A Redis command, or one of the script's own steps. */
export type Step = readonly [name: string, ...args: Argument[]];

const fencedWrite = script(
  'fencedWrite',
  `
local bucket, node, epoch, number = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
if not holdsLease(node, clock()) or call('HGET', OWNERS, bucket) ~= epoch .. ' ' .. node then return lapsed() end
if tonumber(call('HGET', WRITES, bucket)) ~= number - 1 then
  return redis.error_reply('GAP an earlier write was refused')
end

local steps = {}
function steps.audit(limit, entry)
  local audited = call('HINCRBY', META, 'audit', 1)
  call('ZADD', '${KEYS.audit}', audited, string.format('{"number":%d,%s', audited, string.sub(entry, 2)))
  call('ZREMRANGEBYSCORE', '${KEYS.audit}', '-inf', audited - limit)
end
function steps.dropOlder(list, time)
  while (tonumber(string.match(call('LINDEX', list, 0) or '', '^%S+')) or math.huge) <= tonumber(time) do
    call('LPOP', list)
  end
end
function steps.replace(key, expected, value, keepMs)
  if call('GET', key) == expected then call('SET', key, value, 'PX', keepMs) end
end

local at = 5
while at <= #ARGV do
  local last = at + ARGV[at]
  local step = steps[ARGV[at + 1]]
  if step then step(unpack(ARGV, at + 2, last)) else call(unpack(ARGV, at + 1, last)) end
  at = last + 1
end
call('HSET', WRITES, bucket, number)
`,
);

/** Writes a bucket, whole or not at all, in order, and only while its fence holds. */
export class FencedWriter {
  private steps: Argument[] = [];
  private written = 0;

  constructor(
    private readonly redis: Redis,
    readonly fence: Fence,
    /** Takes each write as it is sent. It settles when Redis has confirmed or refused it. */
    private readonly onSent: (write: Promise<unknown>) => void,
  ) {}

  /** Queues a step for the next `send`. */
  add(...step: Step): void {
    this.steps.push(step.length, ...step);
  }

  send(): void {
    if (this.steps.length === 0) return;
    const { bucket, node, epoch } = this.fence;
    const head: Argument[] = [bucket, node, epoch, ++this.written];
    this.onSent(fencedWrite(this.redis, head.concat(this.steps)));
    this.steps = [];
  }
}
