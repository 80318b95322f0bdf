import { tidy } from '../../../../machines/math';
import type { Profile } from '../../../../machines/lift/profile';
import { checkLift } from './check';
import { remembered, type Draft, type DraftLift } from './draft';

/** The same text for the same values, whatever the order of their keys or their last digits. */
const fingerprint = remembered((entry: object): string =>
  JSON.stringify(entry, (_key, value: unknown) => {
    if (typeof value === 'number') return tidy(value);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  }),
);

type Same<Entry> = (a: Entry | undefined, b: Entry | undefined) => boolean;

const sameBy =
  <Entry>(meaning: (entry: Entry) => object): Same<Entry> =>
  (a, b) =>
    a === b || (a !== undefined && b !== undefined && fingerprint(meaning(a)) === fingerprint(meaning(b)));

export const isSameLift = sameBy<DraftLift>((lift) => checkLift(lift).value ?? lift);
export const isSameProfile = sameBy<Profile>((profile) => profile);

export interface Changes {
  readonly lifts: readonly DraftLift[];
  readonly profiles: readonly (readonly [name: string, values: Profile])[];
}

/** What the draft holds that the server does not. */
export const changesOf = (draft: Draft, server: Draft): Changes => ({
  lifts: [...draft.lifts.values()].filter((lift) => !isSameLift(lift, server.lifts.get(lift.id))),
  profiles: [...draft.profiles].filter(([name, values]) => !isSameProfile(values, server.profiles.get(name))),
});

type Entries<Entry> = ReadonlyMap<string, Entry>;

function follower<Entry>(
  before: Entries<Entry>,
  after: Entries<Entry>,
  isOurs: (key: string) => boolean,
  isSame: Same<Entry>,
): (entries: Entries<Entry>) => Entries<Entry> {
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (key) => !isSame(before.get(key), after.get(key)) && !isOurs(key),
  );
  return (entries) => {
    if (changed.length === 0) return entries;
    const next = new Map(entries);
    for (const key of changed.filter((one) => isSame(entries.get(one), before.get(one)))) {
      const entry = after.get(key);
      if (entry) next.set(key, entry);
      else next.delete(key);
    }
    return next;
  };
}

/**
 * Carries the server's changes into the parts of a draft that were not edited. The echo of what we `sent` is
 * not such a change: earlier drafts keep their values, so that an applied edit can still be undone.
 */
export function following(before: Draft, after: Draft, sent: Draft): (draft: Draft) => Draft {
  const lifts = follower(
    before.lifts,
    after.lifts,
    (id) => sent.lifts.has(id) && isSameLift(sent.lifts.get(id), after.lifts.get(id)),
    isSameLift,
  );
  const profiles = follower(
    before.profiles,
    after.profiles,
    (name) => isSameProfile(sent.profiles.get(name), after.profiles.get(name)),
    isSameProfile,
  );
  return (draft) => {
    const next = lifts(draft.lifts);
    const boxes = draft.compartments === before.compartments ? after.compartments : draft.compartments;
    return {
      name: draft.name === before.name ? after.name : draft.name,
      lifts: next,
      profiles: profiles(draft.profiles),
      compartments: boxes.every(({ lift }) => lift === undefined || next.has(lift))
        ? boxes
        : boxes.filter(({ lift }) => lift === undefined || next.has(lift)),
    };
  };
}
