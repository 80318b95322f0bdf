import type { Redis } from 'ioredis';
import type { AuditEntry } from '../../../machines/protocol/reports';
import { TABLES, type Table } from '../../engine/storage/rows';
import { KEYS } from './keys';

interface Row {
  /** A Redis hash is unordered, so each value starts with a sort key. For an answer that is its time. */
  readonly place: number;
  readonly json: string;
}

/** By key, which is JSON too. */
export type Rows = ReadonlyMap<string, Row>;

function rowOf(value: string): Row {
  const space = value.indexOf(' ');
  return { place: Number(value.slice(0, space)), json: value.slice(space + 1) };
}

export async function fetchTable(redis: Redis, bucket: number, table: Table): Promise<Rows> {
  const key = KEYS.table(bucket, table);
  const values = Object.entries(
    table === 'answers' ? await redis.lrange(key, 0, -1) : await redis.hgetall(key),
  );
  const rows = values.map(([name, value]) => [name, rowOf(value)] as const);
  return new Map(rows.sort(([, a], [, b]) => a.place - b.place));
}

/** Only a bucket's owner writes it, so for the owner these reads are one snapshot. The audit log is the service's. */
export async function fetchBucket(redis: Redis, bucket: number): Promise<ReadonlyMap<Table, Rows>> {
  const tables = TABLES.filter((table) => table !== 'audit');
  return new Map(
    await Promise.all(tables.map(async (table) => [table, await fetchTable(redis, bucket, table)] as const)),
  );
}

/** Newest first. */
export async function fetchAudit(redis: Redis, count: number, before?: number): Promise<AuditEntry[]> {
  const newest = before === undefined ? '+inf' : `(${before}`;
  const entries = await redis.zrevrangebyscore(KEYS.audit, newest, '-inf', 'LIMIT', 0, count);
  return entries.map((json) => JSON.parse(json) as AuditEntry);
}
