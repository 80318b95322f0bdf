import type { AnyStateMachine } from 'xstate';
import { listOf, printable } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import { stateNamed } from '../rules';
import { explain } from './advice';
import { checkModel } from './checkModel';
import { caseTests } from './complete';
import { Explorer, trailOf, type Visit } from './explorer';
import { withoutContext } from './freeGuards';
import { growthIn, type Growth } from './growth';
import type { TestModel } from './model';
import { pathName } from './names';
import { COVERS, DEFAULT_LIMIT, GUARD_MODES, type TestOptions } from './options';
import { freeze, mergePaths } from './paths';
import { StateSpace, type Case } from './stateSpace';
import { describeStep, stepsTo, type Step } from './steps';
import { Survey } from './survey';
import type { Uncovered } from './uncovered';
import { randomWalks } from './walks';

/** The steps that the tests of cases may have, for each step of the limit. */
const STEPS_WRITTEN = { wholeSpace: 4, partOfSpace: 0.1 };

export interface Test {
  readonly name: string;
  readonly steps: readonly Step[];
  /** The situation that it tests, with which its name and this many of its steps begin. */
  readonly given?: { readonly name: string; readonly steps: number };
}

export interface TestSuite {
  readonly tests: readonly Test[];
  readonly transitions: { readonly total: number; readonly covered: number };
  /** A case is one move in one situation. */
  readonly cases: { readonly total: number; readonly covered: number };
  /** False if there are more cases than `total`. */
  readonly allCasesCounted: boolean;
  readonly uncovered: readonly Uncovered[];
  readonly limitHit: boolean;
  /** What to bound, if the limit was hit. */
  readonly growth: readonly Growth[];
}

function checkAdapter({ adapter }: TestModel, steps: readonly Step[]): void {
  for (const [field, method] of [
    ['waitMs', 'wait'],
    ['resolve', 'resolve'],
    ['reject', 'reject'],
    ['guards', 'arrange'],
  ] as const) {
    const step = steps.find((one) => field in one && !('start' in one));
    if (adapter && step && !adapter[method]) {
      throw new InputError(
        `The model's adapter needs a \`${method}\` function, for ${field === 'guards' ? 'the free guards of ' : ''}the step "${printable(describeStep(step))}".`,
      );
    }
  }
}

function withUniqueNames(tests: readonly Test[]): Test[] {
  const uses = new Map<string, number>();
  return tests.map((test) => {
    const use = (uses.get(test.name) ?? 0) + 1;
    uses.set(test.name, use);
    return use === 1 ? test : { ...test, name: `${test.name} (${use})` };
  });
}

/** Only for counting, so a fault that lies beyond every test must not stop them. */
function spaceIfSound(explorer: Explorer, limit: number): StateSpace | null {
  try {
    return StateSpace.of(explorer, limit);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Adds to `covered`. It is whole if every case of the space has all its tests. */
function coverCases(
  explorer: Explorer,
  space: StateSpace,
  limit: number,
  covered: Set<Case>,
): { tests: Test[]; isWhole: boolean } {
  const tests: Test[] = [];
  const givens = new Map<Visit, Test['given']>();
  let stepsLeft = limit * (space.isWhole ? STEPS_WRITTEN.wholeSpace : STEPS_WRITTEN.partOfSpace);
  for (const { name, end, given, covers } of caseTests(explorer, space)) {
    const steps = freeze(explorer, end, ({ depth }) => depth > given.visit.depth);
    stepsLeft -= steps.length;
    if (stepsLeft < 0) return { tests, isWhole: false };
    if (!givens.has(given.visit)) givens.set(given.visit, { name: given.name, steps: given.visit.depth + 1 });
    tests.push({ name: `${given.name}: ${name}`, steps, given: givens.get(given.visit) });
    if (covers) covered.add(covers);
  }
  return { tests, isWhole: space.isWhole };
}

export function generateSuite(
  machine: AnyStateMachine,
  given: unknown = {},
  options: TestOptions = {},
): TestSuite {
  const { limit = DEFAULT_LIMIT, walks, seed = 1 } = options;
  const checked = checkModel(given, machine);
  const model = options.guards === 'free' ? withoutContext(checked) : checked;
  const explorer = new Explorer(machine, model, options.guards === 'free');
  const { graph } = explorer;
  const to = options.to === undefined ? undefined : stateNamed(graph, options.to, '--to');
  const isComplete = to === undefined && (options.cover ?? model.cover) === 'complete';

  const survey = Survey.of(explorer, limit, to);
  const arrival = to === undefined ? undefined : survey.entered.get(to);
  const paths = to === undefined ? mergePaths(explorer, survey.witnesses) : [];
  const tests: Test[] = paths.map(({ end, newlyTaken }) => {
    const untested = new Set(newlyTaken);
    const isNew = ({ outcome }: Visit): boolean =>
      outcome.taken.filter((id) => untested.delete(id)).length > 0;
    return { name: pathName(graph, newlyTaken), steps: freeze(explorer, end, isNew) };
  });
  if (arrival)
    tests.push({ name: `reaches ${options.to ?? ''}`, steps: freeze(explorer, arrival, () => false) });
  const ends = [...paths.map(({ end }) => end), ...(arrival ? [arrival] : [])];
  const taken = new Set(ends.flatMap(trailOf).flatMap(({ outcome }) => outcome.taken));
  // On the way to one state, only what barred that way is worth telling.
  const missed = graph.transitions.filter(
    ({ id }) => !taken.has(id) && !survey.witnesses.has(id) && !arrival,
  );
  const reasons = missed.map((transition) => explain(explorer, transition, survey, limit));

  const space = isComplete ? StateSpace.of(explorer, limit) : spaceIfSound(explorer, limit);
  const covered = space?.casesOn(ends) ?? new Set<Case>();
  const cases =
    isComplete && space ? coverCases(explorer, space, limit, covered) : { tests: [], isWhole: true };
  const walked = Array.from(
    walks === undefined ? [] : randomWalks(explorer, walks, seed),
    ({ end }, index) => ({
      name: `random walk ${index + 1} of seed ${seed}`,
      steps: stepsTo(end, model),
    }),
  );

  const all = withUniqueNames([...tests, ...cases.tests, ...walked]);
  const steps = all.flatMap((test) => test.steps);
  checkAdapter(model, steps);
  for (const { takes = [] } of steps) for (const id of takes) taken.add(id);
  const crowded = survey.limitHit
    ? survey.visits
    : cases.isWhole
      ? []
      : (space?.places.map(({ visit }) => visit) ?? []);
  return {
    tests: all,
    transitions: { total: graph.transitions.length, covered: taken.size },
    cases: { total: space?.cases.length ?? 0, covered: covered.size },
    allCasesCounted: space?.isWhole ?? false,
    uncovered: reasons.filter(({ id }) => !taken.has(id)),
    limitHit: survey.limitHit || !cases.isWhole,
    growth: growthIn(explorer, crowded),
  };
}

/** The tests that `hoistway testgen` would write, as data for `pathPlayer`. */
export function generateTests<Machine extends MachineLike, System>(
  machine: Machine,
  options: TestOptions & { readonly model?: TestModel<Machine, System> } = {},
): TestSuite {
  const { model, limit = DEFAULT_LIMIT, cover, guards } = options;
  if (!Number.isInteger(limit) || limit < 1) throw new InputError('The limit must be a whole number from 1.');
  if (cover !== undefined && !COVERS.includes(cover))
    throw new InputError(`cover must be ${listOf(COVERS, 'or')}.`);
  if (guards !== undefined && !GUARD_MODES.includes(guards))
    throw new InputError(`guards must be ${listOf(GUARD_MODES, 'or')}.`);
  return generateSuite(asMachine(machine), model, options);
}
