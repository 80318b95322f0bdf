import type { Json } from '../../../../machines/workbench/inspection/feed';

export interface ContextRow {
  /** The keys from the top, as JSON. */
  readonly path: string;
  readonly key: string;
  readonly depth: number;
  readonly text: string;
  /** Undefined for a value that has no parts. */
  readonly open: boolean | undefined;
  readonly change: 'added' | 'removed' | 'changed' | undefined;
  readonly was: string | undefined;
}

const PREVIEW_CHARACTERS = 600;

const partsOf = (value: Json | undefined): Map<string, Json> =>
  new Map(typeof value === 'object' && value !== null ? Object.entries(value) : []);

const preview = (value: Json | undefined): string => JSON.stringify(value).slice(0, PREVIEW_CHARACTERS);

function changeOf(value: Json | undefined, before: Json | undefined): ContextRow['change'] {
  if (value === undefined) return 'removed';
  if (before === undefined) return 'added';
  return JSON.stringify(value) === JSON.stringify(before) ? undefined : 'changed';
}

/** A value as the rows of a tree. A branch is open if something in it changed, unless `chosen` says otherwise. */
export function contextRows(
  value: Json | undefined,
  before: Json | undefined,
  chosen: ReadonlyMap<string, boolean>,
  keys: readonly string[] = [],
): ContextRow[] {
  const [parts, oldParts] = [partsOf(value), partsOf(before)];
  return [...new Set([...parts.keys(), ...oldParts.keys()])].flatMap((key) => {
    const [part, oldPart] = [parts.get(key), oldParts.get(key)];
    const path = JSON.stringify([...keys, key]);
    const change = changeOf(part, oldPart);
    const changedWithin = change === 'changed' && partsOf(oldPart).size > 0;
    const open = partsOf(part).size > 0 ? (chosen.get(path) ?? changedWithin) : undefined;
    const text = open ? '' : preview(part === undefined ? oldPart : part);
    const was = change === 'changed' && !open ? preview(oldPart) : undefined;
    const row = { path, key, depth: keys.length, text, open, change, was };
    return open ? [row, ...contextRows(part, oldPart, chosen, [...keys, key])] : [row];
  });
}
