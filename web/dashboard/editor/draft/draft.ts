import type { Building, LiftDefinition } from '../../../../machines/building/building';
import type { BuildingFile } from '../../../../machines/building/schema';
import { toBuildingFile } from '../../../../machines/building/toBuildingFile';
import type { Profile } from '../../../../machines/lift/profile';
import type { Side } from '../../../../machines/lift/shaft';
import type { Vec3 } from '../../../../machines/math';

export interface DraftFloor {
  readonly floor: number;
  readonly name?: string | undefined;
  readonly height: number;
  readonly align?: number | undefined;
  readonly sides?: readonly Side[] | undefined;
}

export interface DraftShaft {
  readonly base: Vec3;
  readonly up: Vec3;
  /** Left out while the shaft ends at its top stop, so that it grows with the floors. */
  readonly length?: number | undefined;
}

/** A lift's entry in a building file, with its floors listed. They keep their places in the list as they move. */
export interface DraftLift extends Omit<BuildingFile['lifts'][number], 'floors' | 'shaft'> {
  readonly shaft: DraftShaft;
  readonly floors: readonly DraftFloor[];
}

export type DraftBox = NonNullable<BuildingFile['compartments']>[number];

/** A building file by id and name. It is never changed in place, so drafts share what they have in common. */
export interface Draft {
  readonly name: string;
  readonly profiles: ReadonlyMap<string, Profile>;
  readonly lifts: ReadonlyMap<string, DraftLift>;
  readonly compartments: readonly DraftBox[];
}

export const EMPTY_DRAFT: Draft = { name: '', profiles: new Map(), lifts: new Map(), compartments: [] };

/** For a function of something that never changes. */
export function remembered<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}

const fileWith = (parts: Partial<Building>): BuildingFile =>
  toBuildingFile({ name: '', profiles: new Map(), lifts: [], compartments: [], ...parts });

/** An applied lift says `open: false` where a file says nothing, and the draft has one way to say it. */
export function draftLift(lift: LiftDefinition): DraftLift {
  const cabin = { ...lift.cabin, open: lift.cabin.open ? true : undefined };
  return fileWith({ lifts: [{ ...lift, cabin }] }).lifts[0] as DraftLift;
}

export const draftOf = ({ name, profiles, lifts, compartments }: Building, entryOf = draftLift): Draft => ({
  name,
  profiles,
  lifts: new Map(lifts.map((lift) => [lift.id, entryOf(lift)])),
  compartments: fileWith({ compartments }).compartments ?? [],
});

export const withLift = (draft: Draft, lift: DraftLift): Draft => ({
  ...draft,
  lifts: new Map(draft.lifts).set(lift.id, lift),
});

/** The boxes that it carries go with it. */
export const withoutLift = (draft: Draft, id: string): Draft => ({
  ...draft,
  lifts: new Map([...draft.lifts].filter(([key]) => key !== id)),
  compartments: draft.compartments.filter(({ lift }) => lift !== id),
});

/** It keeps its place in the list, and its boxes. */
export const withLiftRenamed = (draft: Draft, from: string, id: string): Draft => ({
  ...draft,
  lifts: new Map([...draft.lifts].map(([key, lift]) => (key === from ? [id, { ...lift, id }] : [key, lift]))),
  compartments: draft.compartments.map((box) => (box.lift === from ? { ...box, lift: id } : box)),
});

/** Its lifts go back to the default profile. */
export const withoutProfile = (draft: Draft, name: string): Draft => ({
  ...draft,
  profiles: new Map([...draft.profiles].filter(([key]) => key !== name)),
  lifts: new Map(
    [...draft.lifts].map(([id, lift]) => [
      id,
      lift.profile === name ? { ...lift, profile: undefined } : lift,
    ]),
  ),
});

export const withProfile = (draft: Draft, name: string, profile: Profile): Draft => ({
  ...draft,
  profiles: new Map(draft.profiles).set(name, profile),
});

export const profileNameOf = (lift: DraftLift): string => lift.profile ?? 'default';

/** As it would be sent or saved: a key that holds undefined is gone. */
export const plain = (value: object): Record<string, unknown> =>
  JSON.parse(JSON.stringify(value)) as Record<string, unknown>;
