import type { LiftDefinition } from '../../../../machines/building/building';
import { resolveBuilding } from '../../../../machines/building/resolveBuilding';
import { resolveLift } from '../../../../machines/building/resolveLift';
import { resolveProfile } from '../../../../machines/building/resolveProfile';
import { toBuildingFile } from '../../../../machines/building/toBuildingFile';
import { DocumentError, type Path, type Problem } from '../../../../machines/building/reader/problem';
import { Report } from '../../../../machines/building/reader/report';
import { writeYaml } from '../../../../machines/building/reader/writeYaml';
import type { Profile } from '../../../../machines/lift/profile';
import { plain, profileNameOf, remembered, type Draft, type DraftLift } from './draft';

export interface Checked<Value> {
  /** Undefined while there are problems. */
  readonly value?: Value;
  readonly problems: readonly Problem[];
  readonly warnings: readonly Problem[];
}

/** A server's limits are its own to enforce: it may have raised them. */
const NO_LIMITS = { maxFloors: Infinity, maxLifts: Infinity };

function check<Value>(
  entry: object,
  resolve: (value: unknown, report: Report) => Value | undefined,
): Checked<Value> {
  try {
    return { ...Report.on({ value: plain(entry) }, resolve), problems: [] };
  } catch (error) {
    if (error instanceof DocumentError) return { problems: error.problems, warnings: [] };
    throw error;
  }
}

// Entries are checked singly and once, so that a drag costs the same in a building of any size.
export const checkLift = remembered((lift: DraftLift): Checked<LiftDefinition> =>
  check(lift, (value, report) =>
    resolveLift(value, { profileNames: [profileNameOf(lift)], ...NO_LIMITS }, report),
  ),
);

export const checkProfile = remembered((profile: Profile): Checked<Profile> =>
  check(profile, resolveProfile),
);

/** The problems at a path or further in, with paths that go on from there. */
export const within = (problems: readonly Problem[], ...start: Path): Problem[] =>
  problems
    .filter(({ path }) => start.every((key, depth) => path[depth] === key))
    .map((problem) => ({ ...problem, path: problem.path.slice(start.length) }));

export const messageOf = (problems: readonly Problem[]): string =>
  problems.map(({ message }) => message).join(' ');

/** The draft as a building file, with defaults left out. Throws a `DocumentError` if it has problems. */
export function writeDraft({ name, profiles, lifts, compartments }: Draft): string {
  const file = { name, profiles: Object.fromEntries(profiles), lifts: [...lifts.values()], compartments };
  return writeYaml(toBuildingFile(resolveBuilding(plain(file), NO_LIMITS).building));
}
