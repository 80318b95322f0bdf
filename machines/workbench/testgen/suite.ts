import type { AnyStateMachine } from 'xstate';
import { printable } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import { checkGraph } from '../check';
import { chartGraph, type ChartGraph, type ChartTransition } from '../graph';
import { triggerText } from '../phrases';
import { checkModel } from './checkModel';
import { Explorer } from './explorer';
import { DEFAULT_LIMIT } from './limit';
import type { Move, TestModel } from './model';
import { mergePaths, type Path } from './paths';
import { describeStep, resultOf, type Step } from './steps';
import { survey, type Uncovered } from './survey';

const CLAUSES_IN_A_NAME = 2;

export interface TestSuite {
  readonly tests: readonly { readonly name: string; readonly steps: readonly Step[] }[];
  readonly transitions: { readonly total: number; readonly covered: number };
  readonly uncovered: readonly Uncovered[];
  readonly limitHit: boolean;
}

function clauseOf(graph: ChartGraph, transition: ChartTransition): string {
  const { source, targets, trigger, guard, description } = transition;
  if (description !== null) return description.trim().replace(/\.$/, '');
  const short = (id: string): string => (id.startsWith(`${graph.id}.`) ? id.slice(graph.id.length + 1) : id);
  const effect = targets.length > 0 ? `goes to ${targets.map(short).join(' and ')}` : 'stays';
  const text = triggerText(transition);
  const when = trigger.kind === 'always' ? 'at once' : trigger.kind === 'after' ? text : `on ${text}`;
  return `${short(source)} ${effect} ${when}${guard === null || guard === 'inline' ? '' : ` if ${guard}`}`;
}

function nameOf(graph: ChartGraph, { newlyTaken }: Path): string {
  const named = newlyTaken
    .slice(-CLAUSES_IN_A_NAME)
    .flatMap((id) => graph.transitions.filter((one) => one.id === id));
  return named.map((transition) => clauseOf(graph, transition)).join('; ') || 'starts in its initial state';
}

/**
 * Plays a path afresh and freezes what happens. A wait that a path is there to test stops 1 ms short first,
 * which catches a timer that fires early.
 */
function freeze({ simulator }: Explorer, model: TestModel, { visits, newlyTaken }: Path): Step[] {
  const untested = new Set(newlyTaken);
  let outcome = simulator.start(model.input);
  const steps: Step[] = [{ start: true, ...resultOf(outcome, model) }];
  const play = (move: Move): void => {
    outcome = simulator.move(outcome, move);
    steps.push({ ...move, ...resultOf(outcome, model) });
  };
  for (const { via, outcome: found } of visits) {
    const isNew = found.taken.filter((id) => untested.delete(id)).length > 0;
    const move = via?.option.move;
    if (move && isNew && 'waitMs' in move && Number.isInteger(move.waitMs) && move.waitMs > 1) {
      play({ waitMs: move.waitMs - 1 });
      play({ waitMs: 1 });
    } else if (move) play(move);
    if (
      outcome.fault ||
      JSON.stringify(resultOf(outcome, model)) !== JSON.stringify(resultOf(found, model))
    ) {
      throw new InputError(
        `The same steps gave two results, so no test could rely on them: ${printable(steps.map(describeStep).join(', '))}.\nLook for a guard, an action or an \`observe\` that reads the time or a random number, or that changes the context in place.`,
      );
    }
  }
  return steps;
}

function checkAdapter({ adapter }: TestModel, steps: readonly Step[]): void {
  for (const [field, method] of [
    ['waitMs', 'wait'],
    ['resolve', 'resolve'],
    ['reject', 'reject'],
  ] as const) {
    const step = steps.find((one) => field in one);
    if (adapter && step && !adapter[method]) {
      throw new InputError(
        `The model's adapter needs a \`${method}\` function, for the step "${printable(describeStep(step))}".`,
      );
    }
  }
}

/** Tests that take every transition that the model's samples can reach within `limit` steps of search. */
export function generateSuite(
  machine: AnyStateMachine,
  given: unknown = {},
  limit = DEFAULT_LIMIT,
): TestSuite {
  const model = checkModel(given, machine);
  const graph = chartGraph(machine);
  const explorer = new Explorer(machine, graph, model);
  const { witnesses, limitHit, explain } = survey(explorer, graph, checkGraph(graph).unreachable, limit);
  const uses = new Map<string, number>();
  const tests = mergePaths(explorer, witnesses).map((path) => {
    const name = nameOf(graph, path);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return { name: use === 1 ? name : `${name} (${use})`, steps: freeze(explorer, model, path) };
  });
  const steps = tests.flatMap((test) => test.steps);
  checkAdapter(model, steps);
  const covered = new Set(steps.flatMap(({ takes }) => takes ?? []));
  return {
    tests,
    transitions: { total: graph.transitions.length, covered: covered.size },
    uncovered: graph.transitions.filter(({ id }) => !covered.has(id)).map(explain),
    limitHit,
  };
}

/** The tests that `hoistway testgen` would write, as data for `pathPlayer`. */
export function generateTests<Machine extends MachineLike, System>(
  machine: Machine,
  options: { readonly model?: TestModel<Machine, System>; readonly limit?: number } = {},
): TestSuite {
  const { model, limit = DEFAULT_LIMIT } = options;
  if (!Number.isInteger(limit) || limit < 1) throw new InputError('The limit must be a whole number from 1.');
  return generateSuite(asMachine(machine), model, limit);
}
