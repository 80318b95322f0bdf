import type { Path, Problem } from '../../../../machines/building/reader/problem';

interface Choice {
  readonly value: string | number;
  readonly label: string;
}

/** One value of a building file's entry, as the editor shows it. */
export interface Field {
  readonly path: Path;
  readonly label: string;
  readonly kind: 'number' | 'text' | 'switch' | 'choice';
  readonly unit?: string;
  /** What holds while the field is empty. Without this it cannot be emptied. */
  readonly usual?: string | number;
  readonly choices?: readonly Choice[];
  readonly hint?: string;
  readonly disabled?: boolean;
  /** Takes two columns. */
  readonly wide?: boolean;
}

type Branch = Readonly<Record<string | number, unknown>>;

export const valueAt = (entry: unknown, path: Path): unknown =>
  path.reduce((value, key) => (value as Branch | undefined)?.[key], entry);

/** A copy with one value changed. Undefined takes the key away, and with it a section that is left empty. */
export function withValue(entry: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(entry, [key]), rest, value);
  if (Array.isArray(entry)) return entry.with(Number(key), inner);
  const kept = Object.entries({ ...(entry as Branch), [key]: inner }).filter(([, one]) => one !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** A problem with a whole section belongs to the section's first field. */
export const fieldOf = (fields: readonly Field[], { path }: Problem): Field | undefined =>
  fields.find((field) => path.length > 0 && path.every((key, depth) => field.path[depth] === key));
