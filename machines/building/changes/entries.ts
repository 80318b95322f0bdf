// The full form of an entry: as a file has it, with defaults written out, so that one meaning has one spelling.
import * as z from 'zod/mini';
import { DEFAULT_BOX } from '../../compartment/pose';
import type { Change, ChangeKind, Entry, Outcome } from '../../protocol/changes';
import type { Building, CompartmentDefinition, LiftDefinition } from '../building';
import type { Report } from '../reader/report';
import { readShape } from '../reader/shape';
import { resolveLift } from '../resolveLift';
import { resolveProfile } from '../resolveProfile';
import { compartmentSchema, label } from '../schema';
import { toBuildingFile } from '../toBuildingFile';
import { isSame } from './merge';

const NOTHING: Building = { name: '', profiles: new Map(), lifts: [], compartments: [] };
const nameSchema = z.strictObject({ name: label });

export function fullLift(lift: LiftDefinition): Entry {
  const { capacity, profile, cabin } = lift;
  const entry = toBuildingFile({ ...NOTHING, lifts: [lift] }).lifts[0];
  const floors = (entry?.floors as readonly object[]).map((floor) => ({
    align: 0,
    sides: ['front'],
    ...floor,
  }));
  return { ...entry, capacity, profile, cabin: { ...cabin, open: cabin.open ?? false }, floors };
}

const withBoxDefaults = (entry: Entry): Entry => ({
  ...DEFAULT_BOX,
  ...(entry.lift === undefined && { position: [0, 0, 0], bucket: 0 }),
  ...entry,
});

export const fullBox = (box: CompartmentDefinition): Entry =>
  withBoxDefaults({ ...toBuildingFile({ ...NOTHING, compartments: [box] }).compartments?.[0] });

/** Checks an entry by itself. What it says of other entries is not checked. */
export function fullEntry(
  kind: ChangeKind,
  entry: Entry,
  maxFloors: number,
  report: Report,
): Entry | undefined {
  if (kind === 'building') return readShape(nameSchema, entry, report);
  if (kind === 'profile') return resolveProfile(entry, report) as Entry | undefined;
  if (kind === 'compartment') {
    const box = readShape(compartmentSchema, entry, report);
    return box && withBoxDefaults(box);
  }
  const named = readShape(z.optional(label), entry.profile ?? 'default', report.at('profile'));
  const lift = resolveLift(entry, { profileNames: [named ?? 'default'], maxFloors }, report);
  return lift && fullLift(lift);
}

export type Entries = Readonly<Record<ChangeKind, ReadonlyMap<string, object>>>;

export const entriesOf = ({ name, profiles, lifts, compartments }: Building): Entries => ({
  building: new Map([['', { name }]]),
  profile: profiles,
  lift: new Map(lifts.map((lift) => [lift.id, fullLift(lift)])),
  compartment: new Map(compartments.map((box) => [box.id, fullBox(box)])),
});

/** The set that makes one building of another. */
export const changesBetween = (
  from: Entries,
  to: Entries,
  isAlike: (kind: ChangeKind, a: Entry | null, b: Entry | null) => boolean = (_, a, b) => isSame(a, b),
): Change[] =>
  (Object.keys(from) as ChangeKind[]).flatMap((kind) =>
    [...new Set([...from[kind].keys(), ...to[kind].keys()])].flatMap((id) => {
      const [before, after] = [from[kind].get(id) ?? null, to[kind].get(id) ?? null] as (Entry | null)[];
      const change = { kind, id, before: before ?? null, after: after ?? null };
      return isAlike(kind, change.before, change.after) ? [] : [change];
    }),
  );

/** On Redis a bucket answers for its own lifts alone, though a profile reaches those of every bucket. */
export function liftsReached(
  { differences, reaches }: Outcome,
  lifts: Iterable<{ readonly id: string; readonly profile?: string | undefined }>,
): string[] {
  const retuned = new Set(differences.flatMap(({ kind, id }) => (kind === 'profile' ? [id] : [])));
  const sharing = [...lifts].filter(({ profile = 'default' }) => retuned.has(profile));
  return [...new Set([...reaches, ...sharing.map(({ id }) => id)])].sort();
}
