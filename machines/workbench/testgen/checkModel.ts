import type { AnyEventObject, AnyStateMachine } from 'xstate';
import { listOf, printable, quote, suggest } from '../../building/reader/wording';
import { InputError, messageOf } from '../../errors';
import { fieldsOf } from '../describe';
import { withDescendants } from '../graph';
import type { TestModel } from './model';
import { COVERS } from './options';

const PARTS = [
  ...['input', 'inputs', 'events', 'actors', 'impossible', 'stateKey'],
  ...['observe', 'invariants', 'cover', 'hiddenState', 'adapter'],
];

/** An error in one line, without XState's preamble on a guard, which repeats the transition's id. */
export const printableMessage = (error: unknown): string =>
  printable(
    messageOf(error)
      .replace(/^Unable to evaluate guard.*\n/, '')
      .replace(/\s*\n\s*/g, ' '),
  );

/** Calls into the user's model, and names the part that threw. */
export function askModel<Answer>(part: string, ask: () => Answer): Answer {
  try {
    return ask();
  } catch (error) {
    throw new InputError(`The model's \`${part}\` failed: ${printableMessage(error)}`, { cause: error });
  }
}

export function checkEvents(events: unknown): readonly AnyEventObject[] {
  if (Array.isArray(events) && events.every((event) => typeof fieldsOf(event).type === 'string')) {
    return events as AnyEventObject[];
  }
  throw new InputError("The model's `events` must be, or return, a list of events such as [{ type: 'GO' }].");
}

function checkNames(value: unknown, what: string, names: readonly string[]): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new InputError(`${what} must be an object.`);
  }
  const unknown = Object.keys(value).find((key) => !names.includes(key));
  if (unknown === undefined) return;
  const mend = names.length > 0 ? suggest(unknown, names) : 'Leave it out.';
  throw new InputError(`${what} has the unknown name ${quote(unknown)}. ${mend}`);
}

/** A spawned child is known by the events that await its end. */
function actorNames(machine: AnyStateMachine): string[] {
  const names = withDescendants(machine.root).flatMap((node) => [
    ...node.invoke.flatMap(({ id, src }) =>
      typeof src === 'string' && !src.startsWith('xstate.') ? [id, src] : [id],
    ),
    ...[...node.transitions.keys()].flatMap((type) => /^xstate\.\w+\.actor\.(.+)$/s.exec(type)?.[1] ?? []),
  ]);
  return [...new Set([...Object.keys(machine.implementations.actors), ...names])];
}

/** Refuses a model of the wrong shape. A typo in a name would otherwise only show as poor coverage. */
export function checkModel(model: unknown, machine: AnyStateMachine): TestModel {
  checkNames(model, 'The model', PARTS);
  const {
    input,
    inputs,
    events,
    stateKey,
    observe,
    impossible,
    invariants,
    cover,
    actors = {},
    adapter,
  } = fieldsOf(model);
  if (inputs !== undefined && (!Array.isArray(inputs) || inputs.length === 0 || input !== undefined))
    throw new InputError("The model's `inputs` must be a list of one or more, in place of `input`.");
  if (cover !== undefined && !COVERS.some((known) => known === cover))
    throw new InputError(`The model's \`cover\` must be ${listOf(COVERS, 'or')}.`);
  if (invariants !== undefined && typeof invariants !== 'object')
    throw new InputError(
      "The model's `invariants` must be functions by name, as in { neverInDebt: (snapshot) => … }.",
    );
  if (events !== undefined && typeof events !== 'function') checkEvents(events);
  const { start, send, check } = fieldsOf(adapter);
  const functions = {
    ...(stateKey !== undefined && { stateKey }),
    ...(observe !== undefined && { observe }),
    ...(impossible !== undefined && { impossible }),
    ...Object.fromEntries(
      Object.entries(fieldsOf(invariants)).map(([name, rule]) => [`invariants.${printable(name)}`, rule]),
    ),
    ...(adapter !== undefined && { 'adapter.start': start, 'adapter.send': send, 'adapter.check': check }),
  };
  for (const [name, value] of Object.entries(functions)) {
    if (typeof value !== 'function') throw new InputError(`The model's \`${name}\` must be a function.`);
  }
  checkNames(actors, "The model's `actors`", actorNames(machine));
  for (const [name, samples] of Object.entries(fieldsOf(actors))) {
    const what = `The model's actor ${quote(name)}`;
    checkNames(samples, what, ['outputs', 'errors']);
    if (!Object.values(fieldsOf(samples)).every((list) => list === undefined || Array.isArray(list))) {
      throw new InputError(`${what} must give its outputs and errors as lists.`);
    }
  }
  return model as TestModel;
}
