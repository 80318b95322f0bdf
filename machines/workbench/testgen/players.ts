// Plays a path's steps: on the model's adapter, or on the machine itself.
import type { AnyStateMachine } from 'xstate';
import { messageOf } from '../../errors';
import { inputOf } from './explorer';
import { withoutContext } from './freeGuards';
import type { Expectation, TestAdapter, TestModel } from './model';
import { Simulator, type Outcome } from './simulator';
import { resultOf, type Step } from './steps';

export type Expect = (actual: unknown) => { toEqual(expected: unknown): unknown };

export interface Failure {
  /** Of the step. Null if only stopping the system failed. */
  readonly index: number | null;
  readonly error: unknown;
}

function expectationOf(step: Step): Expectation {
  const { state, observed, emitted } = step;
  return { state, ...('observed' in step && { observed }), ...(emitted && { emitted }) };
}

function lacks(method: string): never {
  throw new Error(`The adapter has no \`${method}\` function.`);
}

async function makeMove(adapter: TestAdapter, system: unknown, step: Step): Promise<unknown> {
  if ('start' in step) return undefined;
  if (step.guards) await (adapter.arrange ? adapter.arrange(system, step.guards) : lacks('arrange'));
  if ('send' in step) return adapter.send(system, step.send);
  if ('waitMs' in step) return adapter.wait ? adapter.wait(system, step.waitMs) : lacks('wait');
  if ('resolve' in step)
    return adapter.resolve ? adapter.resolve(system, step.resolve, step.output) : lacks('resolve');
  return adapter.reject ? adapter.reject(system, step.reject, step.error) : lacks('reject');
}

async function checkInvariants(
  { invariants = {} }: TestModel,
  { snapshot }: Outcome,
  system: unknown,
): Promise<void> {
  for (const [name, rule] of Object.entries(invariants)) {
    const broken = `the invariant "${name}" is broken`;
    let holds: unknown;
    try {
      holds = await rule(snapshot, system);
    } catch (cause) {
      throw new Error(`${broken}: ${messageOf(cause)}`, { cause });
    }
    if (holds === false) throw new Error(broken);
  }
}

/** Returns a function that plays one path, and gives its first failure. */
export function player(
  machine: () => AnyStateMachine,
  given: TestModel,
  expect: Expect,
): (steps: readonly Step[]) => Promise<Failure | null> {
  const simulators = new Map<boolean, Simulator>();
  function simulatorFor(hasFreeGuards: boolean): Simulator {
    const simulator = simulators.get(hasFreeGuards) ?? new Simulator(machine(), hasFreeGuards);
    simulators.set(hasFreeGuards, simulator);
    return simulator;
  }

  return async (steps) => {
    const hasFreeGuards = steps[0]?.guards !== undefined;
    const model = hasFreeGuards ? withoutContext(given) : given;
    const adapter = model.adapter as TestAdapter | undefined;
    const simulator = !adapter || model.invariants ? simulatorFor(hasFreeGuards) : null;
    let started: { system: unknown } | undefined;
    let outcome: Outcome | undefined;

    async function play(step: Step): Promise<void> {
      if (adapter) {
        started ??= { system: await adapter.start('input' in step ? step.input : undefined, step.guards) };
        await makeMove(adapter, started.system, step);
        await adapter.check(started.system, expectationOf(step));
      }
      if (!simulator) return;
      outcome =
        'start' in step || !outcome
          ? simulator.start(inputOf(step, model), step.guards)
          : simulator.move(outcome, step);
      if (outcome.fault) throw outcome.fault.error;
      if (!adapter) expect(resultOf(outcome, model)).toEqual({ takes: step.takes, ...expectationOf(step) });
      await checkInvariants(model, outcome, started?.system);
    }

    let failure: Failure | null = null;
    for (const [index, step] of steps.entries()) {
      failure = await play(step).then(
        () => null,
        (error: unknown) => ({ index, error }),
      );
      if (failure) break;
    }
    try {
      if (started) await adapter?.stop?.(started.system);
    } catch (error) {
      // A failure to stop must not hide the step that failed.
      failure ??= { index: null, error };
    }
    return failure;
  };
}
