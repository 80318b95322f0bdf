import { askModel } from './checkModel';
import { trailOf, type Visit } from './explorer';
import type { Expectation, Move, Start, TestModel } from './model';
import type { Outcome } from './simulator';

/** One line of a generated test: a move, and what must hold after it. */
export type Step = (({ readonly start: true } & Start) | Move) &
  Expectation & {
    /** The ids of the transitions that the move takes. They are checked when there is no adapter. */
    readonly takes?: readonly string[];
  };

/** A value as JSON holds it, which is how a generated file holds it. */
function asJson(value: unknown): unknown {
  const ancestors: unknown[] = [];
  const text = JSON.stringify([value], function (this: unknown, _key, item: unknown): unknown {
    ancestors.length = ancestors.indexOf(this) + 1;
    if (typeof item === 'bigint') return String(item);
    if (ancestors.includes(item)) return '[circular]';
    const plain = item instanceof Map || item instanceof Set ? [...item] : item;
    if (typeof item === 'object' && item !== null) ancestors.push(item, plain);
    return plain;
  });
  return (JSON.parse(text) as unknown[])[0];
}

/** The part of a step that tells what a move led to. */
export function resultOf(
  { snapshot, taken, emitted }: Outcome,
  model: TestModel,
): Expectation & Pick<Step, 'takes'> {
  return {
    ...(taken.length > 0 && { takes: [...new Set(taken)] }),
    state: snapshot.value as Expectation['state'],
    ...(model.observe && { observed: askModel('observe', () => asJson(model.observe?.(snapshot))) }),
    ...(emitted.length > 0 && { emitted: asJson(emitted) as Expectation['emitted'] }),
  };
}

/** The steps from the start to this visit. */
export const stepsTo = (last: Visit, model: TestModel): Step[] =>
  trailOf(last).map(({ via, start, outcome }) => ({
    ...(via ? via.option.move : { start: true, ...start }),
    ...resultOf(outcome, model),
  }));

export function describeStep(step: Step): string {
  if ('start' in step) return 'start';
  if ('send' in step) return `send ${step.send.type}`;
  if ('waitMs' in step) return `wait ${step.waitMs} ms`;
  return 'resolve' in step ? `resolve ${step.resolve}` : `reject ${step.reject}`;
}
