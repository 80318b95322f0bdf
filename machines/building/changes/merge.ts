import { tidy } from '../../math';
import type { Clash, Difference, Entry } from '../../protocol/changes';
import { isRecord } from '../reader/scalars';

type Path = Clash['path'];
type Parts = Map<string | number, unknown>;

/** Whatever the order of keys, or a number's last digits. Null is as good as left out. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a === 'number' && typeof b === 'number') return tidy(a) === tidy(b);
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
  return (a ?? null) === (b ?? null);
}

/** The parts that can be edited apart: fields, and floors by their numbers. Any other list is one value. */
function partsOf(value: unknown, path: Path): Parts | undefined {
  if (Array.isArray(value) && path[0] === 'floors' && path.length === 1)
    return new Map((value as { floor: number }[]).map((floor) => [floor.floor, floor]));
  return isRecord(value) ? new Map(Object.entries(value)) : undefined;
}

const keysOf = (...all: Parts[]): (string | number)[] => [...new Set(all.flatMap((one) => [...one.keys()]))];

/** Gives the value to keep where both sides changed one field. */
export type Settle = (clash: Pick<Clash, 'path' | 'mine' | 'theirs'>) => unknown;

function mergeAt(path: Path, base: unknown, mine: unknown, theirs: unknown, settle: Settle): unknown {
  if (isSame(base, mine) || isSame(mine, theirs)) return theirs;
  if (isSame(base, theirs)) return mine;
  const [old, own, other] = [base, mine, theirs].map((value) => partsOf(value, path));
  if (!old || !own || !other) return settle({ path, mine, theirs });
  const parts = keysOf(own, other)
    .map((key) => [key, mergeAt([...path, key], old.get(key), own.get(key), other.get(key), settle)] as const)
    .filter(([, value]) => value !== undefined);
  return Array.isArray(mine) ? parts.map(([, floor]) => floor) : Object.fromEntries(parts);
}

/** A three-way merge of entries in full form. Null is an entry that does not exist. */
export const merge = (
  base: Entry | null,
  mine: Entry | null,
  theirs: Entry | null,
  settle: Settle,
): Entry | null => (mergeAt([], base, mine, theirs, settle) ?? null) as Entry | null;

export function differencesOf(
  from: unknown,
  to: unknown,
  path: Path = [],
): Omit<Difference, 'kind' | 'id'>[] {
  if (isSame(from, to)) return [];
  const [old, next] = [partsOf(from, path), partsOf(to, path)];
  if (!old || !next) return [{ path, from, to }];
  return keysOf(old, next).flatMap((key) => differencesOf(old.get(key), next.get(key), [...path, key]));
}
