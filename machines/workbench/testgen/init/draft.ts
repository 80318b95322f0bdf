// Makes the samples and the `stateKey` of a first model, by trying them on the machine.
import type { AnyEventObject, AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import { fieldsOf } from '../../describe';
import { chartGraph, withDescendants } from '../../graph';
import { Explorer } from '../explorer';
import { growthIn } from '../growth';
import type { References } from '../literal';
import type { TestModel } from '../model';
import { Simulator } from '../simulator';
import { StateSpace } from '../stateSpace';
import { Survey } from '../survey';
import { Comparisons } from './comparisons';
import { Sampler, untyped, type Shape } from './samples';

const LEARNING = { rounds: 12, steps: 1000 };
const BOUNDING = { rounds: 8, steps: 5000 };
/** How far a count matters, where no guard tells. */
const USUAL_BOUND = 3;
const FEW_VALUES = 16;

/** What a machine's types say. What they leave open is untyped, or absent. */
export interface MachineShapes {
  readonly input?: Shape;
  /** By type. */
  readonly events?: ReadonlyMap<string, Shape>;
  /** By the actor's `src`. */
  readonly outputs?: ReadonlyMap<string, Shape>;
}

/** For each key of the context that keeps growing, how far it is counted. Null leaves it out. */
export type Bounds = ReadonlyMap<string, number | null>;

export interface Draft {
  /** For `literal`, with `references`. */
  readonly samples: Pick<TestModel, 'input' | 'inputs' | 'events' | 'actors'>;
  readonly references: References;
  readonly bounds: Bounds;
}

/** The model's file has the same function, as text. */
const upTo = (value: unknown, most: number): number =>
  Math.max(-most, Math.min(most, Array.isArray(value) ? value.length : Number(value)));

function completed(machine: AnyStateMachine, typed: MachineShapes): Required<MachineShapes> {
  const heard = [...new Set(chartGraph(machine).transitions.map(({ event }) => event))];
  const sent = heard.filter((type) => type !== '' && !/^xstate\.|\*$/.test(type));
  const eventOf = (type: string): Shape => ({
    ...untyped(),
    usedAs: 'object',
    fields: new Map([['type', { kind: 'value', value: type }]]),
  });
  const invoked = withDescendants(machine.root).flatMap((node) => node.invoke);
  const awaited = heard
    .flatMap((type) => /^xstate\.done\.actor\.(.+)$/s.exec(type)?.[1] ?? [])
    .map((id) => {
      const src = invoked.find((one) => one.id === id)?.src;
      return typeof src === 'string' && !src.startsWith('xstate.') ? src : id;
    });
  return {
    input: typed.input ?? untyped(),
    events: typed.events ?? new Map(sent.map((type) => [type, eventOf(type)])),
    outputs: new Map(awaited.map((name) => [name, typed.outputs?.get(name) ?? untyped()])),
  };
}

function samplesOf(
  { input, events, outputs }: Required<MachineShapes>,
  sampler: Sampler,
  isWanted: (shape: Shape, name: string) => boolean,
): { inputs: unknown[]; events: AnyEventObject[]; actors: NonNullable<TestModel['actors']> } {
  const listed = (shape: Shape, name: string): unknown[] => {
    const samples = isWanted(shape, name) ? sampler.of(shape, name) : [];
    return samples.some((one) => one !== undefined) ? samples : [];
  };
  const actors = [...outputs].map(([name, shape]) => [name, { outputs: listed(shape, 'output') }] as const);
  return {
    inputs: listed(input, 'input'),
    events: [...events.values()].flatMap((shape) => sampler.of(shape, 'event')) as AnyEventObject[],
    actors: Object.fromEntries(actors.filter(([, { outputs }]) => outputs.length > 0)),
  };
}

/** A guess may make the machine throw or loop. Generating the tests will say so, with the cause. */
function attempt<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}

/** What one round learns lets the next get further. */
function learn(machine: AnyStateMachine, shapes: Required<MachineShapes>, comparisons: Comparisons): void {
  for (let round = 0; round < LEARNING.rounds; round++) {
    const sampler = new Sampler(comparisons, 'watch');
    const { inputs, ...rest } = samplesOf(shapes, sampler, () => true);
    const maxSteps = LEARNING.steps / Math.max(1, inputs.length);
    for (const input of inputs.length > 0 ? inputs : [undefined]) {
      attempt(() => {
        const explorer = new Explorer(machine, { ...rest, input });
        for (const from of explorer.starts) explorer.search({ from, maxSteps, see: () => false });
      });
    }
    if (!sampler.hasLearnt) return;
  }
}

/** Bounds one key after another until the state space ends, but never at the cost of a transition. */
function boundsFor(machine: AnyStateMachine, model: TestModel, comparisons: Comparisons): Bounds {
  const explorerWith = (bounds: Bounds): Explorer => {
    const stateKey = ({ context }: AnyMachineSnapshot): unknown => {
      const fields = fieldsOf(context);
      const bounded = [...bounds].map(
        ([key, most]) => [key, most === null ? null : upTo(fields[key], most)] as const,
      );
      return { ...fields, ...Object.fromEntries(bounded) };
    };
    return new Explorer(machine, { ...model, stateKey });
  };
  const coverage = (bounds: Bounds): number => Survey.of(explorerWith(bounds), BOUNDING.steps).witnesses.size;

  let bounds: Bounds = new Map();
  for (let round = 0; round < BOUNDING.rounds; round++) {
    const explorer = explorerWith(bounds);
    const space = StateSpace.of(explorer, BOUNDING.steps);
    if (space.isWhole) break;
    const visits = space.places.map(({ visit }) => visit);
    const [before, covered] = [bounds, coverage(bounds)];
    for (const growth of growthIn(explorer, visits)) {
      const key = /^stateKey\.([\w$]+)/.exec(growth.key)?.[1];
      if (key === undefined) continue;
      const values = visits.map(({ outcome }) => fieldsOf(outcome.snapshot.context)[key]);
      const isCount = values.some((value) => typeof value === 'number' || Array.isArray(value));
      const compared = [...comparisons.numbersOf(key), ...comparisons.numbersOf(key, '.length')];
      const most = Math.max(USUAL_BOUND, ...compared.map(Math.abs));
      const bound = isCount && !bounds.has(key) ? most : null;
      // What a guard reads may matter further on than this short search goes.
      if (bound === null && comparisons.isRead(key) && (isCount || growth.values <= FEW_VALUES)) continue;
      if (bounds.get(key) === bound) continue;
      const tighter = new Map(bounds).set(key, bound);
      if (coverage(tighter) >= covered) bounds = tighter;
    }
    if (bounds === before) break;
  }
  return bounds;
}

/** `moduleText` is the source of the machine's module. */
export function draftModel(
  machine: AnyStateMachine,
  typed: MachineShapes,
  moduleText: string,
  language: 'ts' | 'js',
): Draft {
  const shapes = completed(machine, typed);
  const comparisons = new Comparisons(machine, moduleText);
  learn(machine, shapes, comparisons);

  const isUsed = (shape: Shape, name: string): boolean =>
    shape.kind !== 'untyped' || shape.usedAs !== undefined || comparisons.isRead(name);
  const runnable = samplesOf(shapes, new Sampler(comparisons, 'run'), isUsed);
  const simulator = new Simulator(machine);
  const starts = runnable.inputs.map((input) => attempt(() => !simulator.start(input).fault));
  const modelOf = ({ inputs: all, events, actors }: typeof runnable): Draft['samples'] => {
    // One input that fails would stop the generation. If all do, they are kept for the user to mend.
    const inputs = all.filter((_, index) => starts[index] === true || !starts.includes(true));
    return {
      ...(inputs.length > 1 ? { inputs } : inputs.length === 1 && { input: inputs[0] }),
      events,
      ...(Object.keys(actors).length > 0 && { actors }),
    };
  };
  const writer = new Sampler(comparisons, language);
  return {
    samples: modelOf(samplesOf(shapes, writer, isUsed)),
    references: writer.references,
    bounds: attempt(() => boundsFor(machine, modelOf(runnable), comparisons)) ?? new Map(),
  };
}
