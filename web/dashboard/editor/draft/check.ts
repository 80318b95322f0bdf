import { bankFault } from '../../../../machines/bank/agreement';
import type { Building, LiftDefinition } from '../../../../machines/building/building';
import { resolveBuilding } from '../../../../machines/building/resolveBuilding';
import { canonicalEntity } from '../../../../machines/building/entityHex';
import { resolveCompartment } from '../../../../machines/building/resolveCompartment';
import { resolveLift } from '../../../../machines/building/resolveLift';
import { resolveProfile } from '../../../../machines/building/resolveProfile';
import { toBuildingFile } from '../../../../machines/building/toBuildingFile';
import { DocumentError, type Path, type Problem } from '../../../../machines/building/reader/problem';
import { Report } from '../../../../machines/building/reader/report';
import { writeYaml } from '../../../../machines/building/reader/writeYaml';
import type { Profile } from '../../../../machines/lift/profile';
import { inFieldWords } from '../fields/labels';
import { plain, profileNameOf, remembered, type Draft, type DraftBox, type DraftLift } from './draft';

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
    const { value, warnings } = Report.on({ value: plain(entry) }, resolve);
    return { value, problems: [], warnings: warnings.map(inFieldWords) };
  } catch (error) {
    if (error instanceof DocumentError) return { problems: error.problems.map(inFieldWords), warnings: [] };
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

const bankOf = ({ bank, bucket = 0 }: DraftLift): string | undefined => bank && `bank ${bucket} ${bank}`;
const entityOf = ({ engineEntity, bucket = 0 }: DraftLift): string | undefined =>
  engineEntity && `entity ${bucket} ${canonicalEntity(engineEntity)}`;

/** The lifts that share each bank, and each game entity. */
const sharersIn = remembered((lifts: Draft['lifts']) => {
  const sharers = new Map<string | undefined, DraftLift[]>();
  for (const lift of lifts.values())
    for (const key of [bankOf(lift), entityOf(lift)].filter(Boolean)) {
      const group = sharers.get(key) ?? [];
      sharers.set(key, group);
      group.push(lift);
    }
  return sharers;
});

/** A lift's own problems, or else those that it has with other lifts. */
export function liftProblems({ lifts }: Draft, lift: DraftLift): readonly Problem[] {
  const { value, problems } = checkLift(lift);
  if (!value) return problems;
  const others = (key: string | undefined): DraftLift[] =>
    (sharersIn(lifts).get(key) ?? []).filter(({ id }) => id !== lift.id);
  const disagreement = bankFault(
    value,
    others(bankOf(lift)).flatMap((car) => checkLift(car).value ?? []),
  );
  const [twin] = others(entityOf(lift));
  return [
    ...(disagreement ? [{ path: ['bank'], message: disagreement }] : []),
    ...(twin
      ? [{ path: ['engineEntity'], message: `Lift ${twin.id} has this entity. Give each its own.` }]
      : []),
  ];
}

/** Without its lift, which answers for itself. */
const checkBox = remembered((box: DraftBox) =>
  check({ ...box, lift: undefined }, (value, report) => resolveCompartment(value, new Map(), report)),
);

export function boxProblems({ lifts }: Draft, box: DraftBox): readonly Problem[] {
  const isCarried = box.lift === undefined || lifts.has(box.lift);
  return isCarried
    ? checkBox(box).problems
    : [{ path: ['lift'], message: 'Its lift has gone. Pick another.' }];
}

export interface Faults {
  readonly lifts: readonly DraftLift[];
  readonly profiles: readonly (readonly [name: string, values: Profile])[];
  readonly boxes: readonly DraftBox[];
}

/** The parts of a draft that have problems. A lift that is just as the server has it was checked there. */
export const faultsOf = (draft: Draft, server: Draft): Faults => ({
  lifts: [...draft.lifts.values()].filter(
    (lift) => lift !== server.lifts.get(lift.id) && liftProblems(draft, lift).length > 0,
  ),
  profiles: [...draft.profiles].filter(([, values]) => !checkProfile(values).value),
  boxes: draft.compartments.filter((box) => boxProblems(draft, box).length > 0),
});

/** The problems at a path or further in, with paths that go on from there. */
export const within = (problems: readonly Problem[], ...start: Path): Problem[] =>
  problems
    .filter(({ path }) => start.every((key, depth) => path[depth] === key))
    .map((problem) => ({ ...problem, path: problem.path.slice(start.length) }));

export const messageOf = (problems: readonly Problem[]): string =>
  problems.map(({ message }) => message).join(' ');

/** Throws a `DocumentError` if it has problems. */
export function buildingOf({ name, profiles, lifts, compartments }: Draft): Building {
  const file = { name, profiles: Object.fromEntries(profiles), lifts: [...lifts.values()], compartments };
  return resolveBuilding(plain(file), NO_LIMITS).building;
}

/** The draft as a building file, with defaults left out. */
export const writeDraft = (draft: Draft): string => writeYaml(toBuildingFile(buildingOf(draft)));
