import { counted } from '../../building/reader/wording';
import { messageOf } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import { Explorer } from './explorer';
import { withoutContext } from './freeGuards';
import type { TestModel } from './model';
import { dataText } from './names';
import { DEFAULT_LIMIT, type TestOptions } from './options';
import { player, type Expect, type Failure } from './players';
import { shrink } from './shrink';
import { describeStep, stepsTo, type Step } from './steps';
import { Survey } from './survey';
import { replaySource } from './testFile';
import { endOf, randomWalks, type Choice } from './walks';

export interface PathPlayer {
  (steps: readonly Step[]): Promise<void>;
  /** Notes where a step is written, so that its failure points there. */
  readonly step: (step: Step) => Step;
  /** Plays random walks, with the chart as it is now saying what to expect. A failure is shrunk. */
  readonly walk: (
    options: { readonly walks: number } & Pick<TestOptions, 'seed' | 'guards'>,
  ) => Promise<void>;
}

const dataOf = (step: Step): unknown =>
  'send' in step
    ? Object.fromEntries(Object.entries(step.send).filter(([key]) => key !== 'type'))
    : 'resolve' in step
      ? step.output
      : undefined;

function failureText(steps: readonly Step[], { index, error }: Failure): string {
  const made = steps.slice(0, (index ?? Infinity) + 1);
  const path = made.map((step) => describeStep(step) + dataText(dataOf(step)));
  const what =
    index === null
      ? 'Stopping the system failed'
      : `Step ${index + 1} of ${steps.length} (${made.map(describeStep).at(-1) ?? ''}) differed`;
  return `${what}: ${messageOf(error)}\nPath: ${path.join(' → ')}`;
}

/**
 * Plays the paths of a file from `hoistway testgen`: on the model's adapter, or without one on the machine
 * itself, whose results go to the test runner's `expect`.
 */
export function pathPlayer(setting: {
  readonly machine: MachineLike;
  readonly model?: object;
  readonly expect: Expect;
}): PathPlayer {
  const model: TestModel = setting.model ?? {};
  const attempt = player(() => asMachine(setting.machine), model, setting.expect);
  const places = new WeakMap<Step, Error>();

  function step(written: Step): Step {
    places.set(written, new Error());
    return written;
  }

  async function play(steps: readonly Step[]): Promise<void> {
    const failure = await attempt(steps);
    if (!failure) return;
    if (failure.index === null) throw failure.error;
    const error = new Error(failureText(steps, failure), { cause: failure.error });
    const failed = steps[failure.index];
    // The stack's first lines are its heading and `step` itself.
    const frames = failed && places.get(failed)?.stack?.split('\n').slice(2);
    if (frames) error.stack = [`Error: ${error.message}`, ...frames].join('\n');
    throw error;
  }

  const walk: PathPlayer['walk'] = async ({ walks, seed = 1, guards }) => {
    const walked = guards === 'free' ? withoutContext(model) : model;
    const explorer = new Explorer(asMachine(setting.machine), walked, guards === 'free');
    // Only a search can tell which events such a function has samples for. The others are sent bare.
    if (typeof walked.events === 'function') Survey.of(explorer, DEFAULT_LIMIT);
    let number = 0;
    for (const { start, choices, end } of randomWalks(explorer, walks, seed)) {
      number++;
      let steps = stepsTo(end, walked);
      let failure = await attempt(steps);
      if (!failure) continue;
      const failingPart = async (tried: readonly Choice[]): Promise<Choice[] | null> => {
        const reached = endOf(explorer, { start, choices: tried });
        const found = await attempt(stepsTo(reached.end, walked));
        return found && reached.made.slice(0, found.index ?? Infinity);
      };
      const failing = choices.slice(0, failure.index ?? Infinity);
      const short = stepsTo(
        endOf(explorer, { start, choices: await shrink(failing, failingPart) }).end,
        walked,
      );
      // A system that is not deterministic may pass this time, and then the first failure is all there is.
      const again = await attempt(short);
      if (again) [steps, failure] = [short, again];
      throw new Error(
        `Walk ${number} of seed ${seed} failed after ${counted(failing.length, 'move')}${again ? `, and shrinks to ${short.length - 1}` : ', but not again'}.\n` +
          `${failureText(steps, failure)}\nTo keep it as a test:\n${replaySource(steps, walked)}`,
        { cause: failure.error },
      );
    }
  };

  return Object.assign(play, { step, walk });
}
