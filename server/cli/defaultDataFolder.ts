import { createHash } from 'node:crypto';
import { join, parse, relative } from 'node:path';

/** Named after the building's file. Files of one name in different folders do not share their state. */
export function defaultDataFolder(building: string | undefined): string {
  if (building === undefined) return join('.hoistway', 'demo');
  const { dir, base } = parse(relative('.', building));
  const place = dir === '' ? '' : `-${createHash('sha256').update(dir).digest('hex').slice(0, 8)}`;
  return join('.hoistway', base + place);
}
