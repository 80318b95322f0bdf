import type { Table } from '../../engine/storage/rows';

const PREFIX = 'hoistway:';

/** Raised with a migration whenever a key or a row changes its meaning. */
export const REDIS_FORMAT = 1;

/** Names from users go in as JSON, because UTF-8 cannot carry a lone surrogate. */
export const KEYS = {
  meta: `${PREFIX}meta`,
  nodes: `${PREFIX}nodes`,
  leases: `${PREFIX}leases`,
  owners: `${PREFIX}owners`,
  writes: `${PREFIX}writes`,
  players: `${PREFIX}players`,
  audit: `${PREFIX}audit`,
  table: (bucket: number, table: Table | 'positions'): string => `${PREFIX}bucket:${bucket}:${table}`,
  home: (kind: 'lift' | 'compartment', id: string): string => `${PREFIX}home:${kind}:${JSON.stringify(id)}`,
};
