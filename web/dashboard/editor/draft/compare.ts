import { changesBetween, fullEntry, type Entries } from '../../../../machines/building/changes/entries';
import { isSame, merge } from '../../../../machines/building/changes/merge';
import { DocumentError } from '../../../../machines/building/reader/problem';
import { Report } from '../../../../machines/building/reader/report';
import type { Change, ChangeKind, Clash, Entry } from '../../../../machines/protocol/changes';
import { plain, remembered, type Draft } from './draft';

const entriesIn = remembered(({ name, profiles, lifts, compartments }: Draft): Entries => ({
  building: new Map([['', { name }]]),
  profile: profiles,
  lift: lifts,
  compartment: new Map(compartments.map((box) => [box.id, box])),
}));

export const entryIn = (draft: Draft, { kind, id }: Pick<Change, 'kind' | 'id'>): Entry | null =>
  (entriesIn(draft)[kind].get(id) as Entry | undefined) ?? null;

const fullForms = new WeakMap<Entry, Entry | undefined>();

/** Undefined while it has problems. */
function inFull(kind: ChangeKind, entry: Entry | null): Entry | null | undefined {
  if (!entry) return null;
  if (fullForms.has(entry)) return fullForms.get(entry);
  try {
    const value = plain(entry);
    fullForms.set(entry, Report.on({ value }, (_, report) => fullEntry(kind, value, Infinity, report)).value);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    fullForms.set(entry, undefined);
  }
  return fullForms.get(entry);
}

export const isAlike = (kind: ChangeKind, a: Entry | null, b: Entry | null): boolean =>
  a === b || isSame(inFull(kind, a) ?? a, inFull(kind, b) ?? b);

/** The set that makes `to` of `from`. */
export const changesOf = (from: Draft, to: Draft): Change[] =>
  changesBetween(entriesIn(from), entriesIn(to), isAlike);

/** The draft with the `after` of each change. */
export function withChanges(draft: Draft, changes: readonly Change[]): Draft {
  if (changes.length === 0) return draft;
  function changed<Value>(wanted: ChangeKind): Map<string, Value> {
    const entries = new Map(entriesIn(draft)[wanted]);
    for (const { id, after } of changes.filter(({ kind }) => kind === wanted)) {
      if (after) entries.set(id, after);
      else entries.delete(id);
    }
    return entries as Map<string, Value>;
  }
  return {
    name: changed<{ name: string }>('building').get('')?.name ?? draft.name,
    profiles: changed('profile'),
    lifts: changed('lift'),
    compartments: [...changed<Draft['compartments'][number]>('compartment').values()],
  };
}

export type Side = 'mine' | 'theirs';
/** Undefined leaves the clash unsettled. */
export type Choose = (clash: Clash) => Side | undefined;

/** The draft's entry with another's change to it merged in. Undefined if that leaves a clash, or a problem. */
export function mergedInto(draft: Draft, change: Change, choose?: Choose): Entry | null | undefined {
  const { kind, id, before = null, after } = change;
  const own = entryIn(draft, change);
  if (isAlike(kind, own, before)) return after;
  if (isAlike(kind, own, after)) return own;
  const [base, mine, theirs] = [before, own, after].map((entry) => inFull(kind, entry));
  if (base === undefined || mine === undefined || theirs === undefined) return undefined;
  const sides: (Side | undefined)[] = [];
  const merged = merge(base, mine, theirs, (clash) => {
    const side = choose?.({ kind, id, ...clash });
    sides.push(side);
    return clash[side ?? 'mine'];
  });
  return sides.includes(undefined) ? undefined : merged;
}
