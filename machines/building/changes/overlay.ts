import { DEFAULT_PROFILE } from '../../lift/profile';
import type { Building } from '../building';
import { isSame } from './merge';

const UNNAMED = 'Building';

export interface Overlaid {
  readonly building: Building;
  /** The lifts and boxes that the file does not mention. */
  readonly kept: readonly string[];
  readonly notes: readonly string[];
}

/** A file laid over a running building, so that the lifts which it does not mention run as they did. */
export function overlay(running: Building, file: Building): Overlaid {
  const [liftIds, boxIds] = [file.lifts, file.compartments].map((all) => new Set(all.map(({ id }) => id)));
  const others = running.lifts.filter(({ id }) => !liftIds?.has(id));
  const otherBoxes = running.compartments.filter(({ id }) => !boxIds?.has(id));
  const usedByOthers = new Set(others.map(({ profile }) => profile));
  const usedByFile = new Set(file.lifts.map(({ profile }) => profile));
  const profiles = new Map(running.profiles);
  const renamed = new Map<string, string>();
  for (const [name, profile] of file.profiles) {
    // Every building has a default profile, whether or not its file wrote one.
    if (profile === DEFAULT_PROFILE && !usedByFile.has(name)) continue;
    const isTaken = (key: string): boolean =>
      (key !== name && file.profiles.has(key)) ||
      (usedByOthers.has(key) && !isSame(profiles.get(key), profile));
    let free = name;
    for (let count = 2; usedByFile.has(name) && isTaken(free); count++) free = `${name}-${count}`;
    if (free !== name) renamed.set(name, free);
    profiles.set(free, profile);
  }
  const lifts = file.lifts.map((lift) => ({ ...lift, profile: renamed.get(lift.profile) ?? lift.profile }));
  return {
    building: {
      name: others.length > 0 || file.name === UNNAMED ? running.name : file.name,
      profiles,
      lifts: [...lifts, ...others],
      compartments: [...file.compartments, ...otherBoxes],
    },
    kept: [...others, ...otherBoxes].map(({ id }) => id),
    notes: [...renamed].map(
      ([name, free]) => `Other lifts use the profile "${name}", so the file's is named "${free}".`,
    ),
  };
}
