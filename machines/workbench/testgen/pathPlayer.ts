import type { AnyStateMachine } from 'xstate';
import { messageOf } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import type { Expectation, TestAdapter, TestModel } from './model';
import { Simulator, type Outcome } from './simulator';
import { describeStep, resultOf, type Step } from './steps';

type Expect = (actual: unknown) => { toEqual(expected: unknown): unknown };

interface Player {
  /** Makes a step's move, and throws if the result is not what the step says. */
  play(step: Step): unknown;
  stop?(): unknown;
}

function expectationOf(step: Step): Expectation {
  const { state, observed, emitted } = step;
  return { state, ...('observed' in step && { observed }), ...(emitted && { emitted }) };
}

function machinePlayer(machine: AnyStateMachine, model: TestModel, expect: Expect): Player {
  const simulator = new Simulator(machine);
  let outcome: Outcome;
  return {
    play(step) {
      outcome = 'start' in step ? simulator.start(model.input) : simulator.move(outcome, step);
      if (outcome.fault) throw outcome.fault.error;
      expect(resultOf(outcome, model)).toEqual({ takes: step.takes, ...expectationOf(step) });
    },
  };
}

function adapterPlayer(adapter: TestAdapter): Player {
  let started: { system: unknown } | undefined;
  const lacks = (method: string): never => {
    throw new Error(`The adapter has no \`${method}\` function.`);
  };
  function move(system: unknown, step: Step): unknown {
    if ('start' in step) return undefined;
    if ('send' in step) return adapter.send(system, step.send);
    if ('waitMs' in step) return adapter.wait ? adapter.wait(system, step.waitMs) : lacks('wait');
    if ('resolve' in step)
      return adapter.resolve ? adapter.resolve(system, step.resolve, step.output) : lacks('resolve');
    return adapter.reject ? adapter.reject(system, step.reject, step.error) : lacks('reject');
  }
  return {
    async play(step) {
      started ??= { system: await adapter.start() };
      await move(started.system, step);
      await adapter.check(started.system, expectationOf(step));
    },
    stop: () => started && adapter.stop?.(started.system),
  };
}

function failureAt(steps: readonly Step[], index: number, cause: unknown): Error {
  const path = steps.slice(0, index + 1).map(describeStep);
  const message = messageOf(cause);
  return new Error(
    `Step ${index + 1} of ${steps.length} (${path.at(-1) ?? ''}) differed: ${message}\nPath: ${path.join(' → ')}`,
    { cause },
  );
}

/**
 * Plays the paths of a file from `hoistway testgen`: on the model's adapter, or without one on the machine
 * itself, whose results go to the test runner's `expect`.
 */
export function pathPlayer(setting: {
  readonly machine: MachineLike;
  readonly model?: object;
  readonly expect: Expect;
}): (steps: readonly Step[]) => Promise<void> {
  const model: TestModel = setting.model ?? {};
  return async (steps) => {
    const player = model.adapter
      ? adapterPlayer(model.adapter as TestAdapter)
      : machinePlayer(asMachine(setting.machine), model, setting.expect);
    const failures: unknown[] = [];
    for (const [index, step] of steps.entries()) {
      try {
        await player.play(step);
      } catch (error) {
        failures.push(failureAt(steps, index, error));
        break;
      }
    }
    // A failure to stop must not hide the step that failed.
    try {
      await player.stop?.();
    } catch (error) {
      failures.push(error);
    }
    if (failures.length > 0) throw failures[0];
  };
}
