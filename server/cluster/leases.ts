import type { Redis } from 'ioredis';
import type { Fence } from '../store/redis/fencedWriter';
import { KEYS } from '../store/redis/keys';
import { script } from '../store/redis/scripts';

/** This bucket always runs. It stores the profiles, and answers requests that belong to no other bucket. */
export const HOME_BUCKET = 0;

/** Raise it whenever a `NodeMessage` changes, so that nodes which would misread each other never run together. */
const BUS_VERSION = 2;

/**
 * Starts each node's entry in the roster. Nodes of bus version 1 check no version, but they fail to join when an
 * entry is not JSON, and their error quotes its first ten characters.
 */
const NODE_PREFIX = `Upgrade v${BUS_VERSION} `;

const OTHER_VERSION =
  'Nodes of another Hoistway release are using it, and this one cannot run beside them. Stop them all, then start the new ones';

export interface NodeInfo {
  readonly url: string;
  /** `url` was configured as an address that players can reach. */
  readonly isAdvertised: boolean;
  /** The node may own buckets: it has started, and is not leaving. */
  readonly isReady: boolean;
}

/** The live nodes, and the owner of each bucket. */
export interface Roster {
  readonly version: number;
  readonly nodes: ReadonlyMap<string, NodeInfo>;
  /** Null for a bucket that waits for an owner. */
  readonly owners: ReadonlyMap<number, Fence | null>;
}

export interface Renewal {
  readonly node: string;
  readonly leaseMs: number;
  readonly info: NodeInfo;
  /** Null for a node that joins. */
  readonly knownVersion: number | null;
  /** This process's previous member id. That member has stopped, so its buckets are freed at once. */
  readonly previousId: string | null;
}

export interface Renewed {
  readonly time: number;
  /** Rises whenever a profile is retuned. */
  readonly tuning: number;
  /** Null if it is still at `knownVersion`. */
  readonly roster: Roster | null;
}

const DISMISS = `
local function dismiss(node)
  if call('HDEL', LEASES, node) + call('HDEL', NODES, node) > 0 then nextVersion() end
end`;

const renewScript = script(
  'renewLease',
  `${DISMISS}
local node, leaseMs, info, known, previousId = unpack(ARGV)
local now, skew = clock()
if known ~= '' and not holdsLease(node, now) then return lapsed() end
local function isCompatible(other) return string.find(call('HGET', NODES, other) or '', '${NODE_PREFIX}', 1, true) == 1 end
local live, compatible = 0, 0
for _, other in ipairs(call('HKEYS', LEASES)) do
  if holdsLease(other, now) then
    live = live + 1
    if isCompatible(other) then compatible = compatible + 1 end
  end
end
-- Beside a compatible node, any other entry is left over from a failed attempt to join.
if live > 0 and compatible == 0 then return redis.error_reply('${OTHER_VERSION}') end
call('HSET', META, 'time', text(now), 'skew', text(skew))
call('HSET', LEASES, node, text(math.max(now + leaseMs, tonumber(call('HGET', LEASES, node)) or 0)))
for _, other in ipairs(call('HKEYS', LEASES)) do
  if other ~= node and (other == previousId or not holdsLease(other, now) or not isCompatible(other)) then
    dismiss(other)
  end
end
if call('HGET', NODES, node) ~= info then
  call('HSET', NODES, node, info)
  nextVersion()
end
local version, tuning = call('HGET', META, 'version'), call('HGET', META, 'tuning') or '0'
if version == known then return { text(now), tuning } end
return { text(now), tuning, version, call('HGETALL', NODES), call('HGETALL', OWNERS) }`,
);

const claimScript = script(
  'claimBuckets',
  `
local node, now, epochs = ARGV[1], clock(), {}
if not holdsLease(node, now) then return lapsed() end
for index = 2, #ARGV do
  local owner, epoch = call('HGET', OWNERS, ARGV[index]), 0
  if owner and not holdsLease(string.match(owner, ' (.*)') or '', now) then
    epoch = nextVersion()
    call('HSET', OWNERS, ARGV[index], string.format('%d %s', epoch, node))
    call('HSET', WRITES, ARGV[index], 0)
  end
  epochs[index - 1] = epoch
end
return epochs`,
);

const releaseScript = script(
  'releaseBucket',
  `
local bucket, owner, retires, answers = unpack(ARGV)
if call('HGET', OWNERS, bucket) ~= owner then return end
if retires == '1' then
  call('HDEL', OWNERS, bucket)
  call('DEL', answers)
else
  call('HSET', OWNERS, bucket, '')
end
call('HDEL', WRITES, bucket)
nextVersion()`,
);

const addScript = script(
  'addBuckets',
  `for _, bucket in ipairs(ARGV) do if call('HSETNX', OWNERS, bucket, '') == 1 then nextVersion() end end`,
);

const leaveScript = script('leaveService', `${DISMISS} dismiss(ARGV[1])`);

const pairsOf = (flat: readonly string[]): [string, string][] =>
  flat.flatMap((key, index) => (index % 2 === 0 ? [[key, flat[index + 1] ?? '']] : []));

function rosterOf(version: number, flatNodes: readonly string[], flatOwners: readonly string[]): Roster {
  const nodes = new Map(
    pairsOf(flatNodes).map(([id, info]) => [id, JSON.parse(info.slice(NODE_PREFIX.length)) as NodeInfo]),
  );
  const owners = pairsOf(flatOwners).map(([key, owner]): [number, Fence | null] => {
    const [bucket, [epoch, node = '']] = [Number(key), owner.split(' ')];
    return [bucket, nodes.has(node) ? { bucket, node, epoch: Number(epoch) } : null];
  });
  return { version, nodes, owners: new Map(owners.sort(([a], [b]) => a - b)) };
}

/**
 * Renews the one lease that covers all of a node's buckets, and removes expired nodes. Throws if this node's lease
 * has expired, or if it joins nodes of another bus version.
 */
export async function renewLease(redis: Redis, renewal: Renewal): Promise<Renewed> {
  const { node, leaseMs, info, knownVersion, previousId } = renewal;
  const reply = await renewScript(redis, [
    node,
    leaseMs,
    NODE_PREFIX + JSON.stringify(info),
    knownVersion ?? '',
    previousId ?? '',
  ]);
  const [time, tuning, version, nodes = [], owners = []] = reply as [
    string,
    string,
    string?,
    string[]?,
    string[]?,
  ];
  return {
    time: Number(time),
    tuning: Number(tuning),
    roster: version === undefined ? null : rosterOf(Number(version), nodes, owners),
  };
}

/** Gives a fence for each of the buckets that was still free. */
export async function claimBuckets(redis: Redis, node: string, buckets: readonly number[]): Promise<Fence[]> {
  const epochs = (await claimScript(redis, [node, ...buckets])) as number[];
  return buckets
    .map((bucket, index) => ({ bucket, node, epoch: epochs[index] ?? 0 }))
    .filter(({ epoch }) => epoch > 0);
}

/** A retired bucket gets no new owner until it is needed again, so its stored answers are deleted here. */
export const releaseBucket = (
  redis: Redis,
  { bucket, node, epoch }: Fence,
  retires: boolean,
): Promise<unknown> =>
  releaseScript(redis, [bucket, `${epoch} ${node}`, Number(retires), KEYS.table(bucket, 'answers')]);

export const addBuckets = (redis: Redis, buckets: readonly number[]): Promise<unknown> =>
  addScript(redis, buckets);

export const leaveService = (redis: Redis, node: string): Promise<unknown> => leaveScript(redis, [node]);
