// With free guards a path chooses what each guard answers, so the chart runs on its structure alone.
import { and, createMachine, not, or, raise, type AnyStateMachine } from 'xstate';
import { describeGuard, fieldsOf, operatorOf } from '../describe';
import type { GuardOutcomes, TestModel } from './model';
import type { Config } from './traced';

/** Stands for a delay that is computed from the context. */
const COMPUTED_DELAY_MS = 1000;
/** A choice of outcomes that takes one transition more often than this in a move keeps the machine looping. */
const MAX_LAPS = 3;
/** Parallel regions multiply the choices of one move. Those with the fewest changes are tried first. */
const MAX_CHOICES_A_MOVE = 128;

/** One guard as written on one transition. */
interface Asker {
  readonly name: string;
  readonly source: string;
}

/** The answers of one move. */
export class FreeGuards {
  /** In the order that they were asked for. */
  readonly outcomes = new Map<string, boolean>();
  private readonly byName = new Map<string, { passes: boolean; afterTaken: number; times: number }>();
  private readonly byAsker = new Map<Asker, { passes: boolean; entries: number }>();

  constructor(
    private readonly chosen: GuardOutcomes,
    private readonly run: { readonly taken: readonly string[]; readonly entered: readonly string[] },
  ) {}

  /**
   * A guard may change its answer once a transition has run its actions. One that XState merely asks again, for
   * a state that has stayed active, does not: that would multiply the choices and take no other transition.
   */
  answer(asker: Asker): boolean {
    const entries = this.run.entered.filter((id) => id === asker.source).length;
    const earlier = this.byAsker.get(asker);
    if (earlier?.entries === entries) return earlier.passes;
    const passes = this.decide(asker.name);
    this.byAsker.set(asker, { passes, entries });
    return passes;
  }

  checkProgress(transition: string): void {
    if (this.run.taken.filter((id) => id === transition).length >= MAX_LAPS)
      throw new Error(`The machine never comes to rest: it keeps taking ${transition}.`);
  }

  private decide(name: string): boolean {
    const [last, afterTaken] = [this.byName.get(name), this.run.taken.length];
    if (last?.afterTaken === afterTaken) return last.passes;
    const times = (last?.times ?? 0) + 1;
    const key = times === 1 ? name : `${name} (${times})`;
    const passes = this.chosen[key] === true;
    this.byName.set(name, { passes, afterTaken, times });
    this.outcomes.set(key, passes);
    return passes;
  }
}

/** Every way that the guards of one move can answer, without those that loop unless all do. */
export function guardChoices(
  play: (guards: GuardOutcomes) => { readonly guards: FreeGuards | null; readonly fault?: unknown },
): GuardOutcomes[] {
  const queue: [string, boolean][][] = [[]];
  const choices: GuardOutcomes[] = [];
  for (const fixed of queue) {
    const { guards, fault } = play(Object.fromEntries(fixed));
    const asked = [...(guards?.outcomes ?? [])];
    if (!fault) choices.push(Object.fromEntries(asked));
    for (const [index, [name]] of asked.entries())
      if (index >= fixed.length && queue.length < MAX_CHOICES_A_MOVE)
        queue.push([...asked.slice(0, index), [name, true]]);
  }
  return choices.length > 0 ? choices : [{}];
}

/** The parts of a model that need no context, with one sample of each event. */
export function withoutContext(model: TestModel): TestModel {
  const { events, actors, invariants, cover, adapter } = model;
  const samples = (Array.isArray(events) ? events : []) as readonly { type: string }[];
  const firsts = samples.filter(({ type }, index) => samples.findIndex((one) => one.type === type) === index);
  return { events: firsts, actors, impossible: model.impossible?.bind(model), invariants, cover, adapter };
}

/** A machine with the same states, transitions, timers and raised events, and no context. */
export function structureOf(machine: AnyStateMachine, answer: (asker: Asker) => boolean): AnyStateMachine {
  const { actions: named, delays, actors } = machine.implementations;
  const inlineNames = new Map<unknown, string>();

  function freed(guard: unknown, source: string, event: string): unknown {
    const { guards, stateValue } = fieldsOf(guard);
    if (stateValue !== undefined) return guard;
    if (Array.isArray(guards)) {
      const [parts, operator] = [guards.map((part) => freed(part, source, event)), operatorOf(guard)];
      return operator === 'not' ? not(parts[0] as never) : { and, or }[operator](parts as never);
    }
    let name = describeGuard(guard);
    if (name === 'inline') {
      const place = `${source}:${event}`;
      const before = [...inlineNames.values()].filter((other) => other.startsWith(`${place}:`)).length;
      name = inlineNames.get(guard) ?? `${place}:${before}`;
      inlineNames.set(guard, name);
    }
    const asker = { name, source };
    return () => answer(asker);
  }

  const structural = (actions: unknown): unknown[] =>
    [actions ?? []].flat().flatMap((action) => {
      const name = typeof action === 'string' ? action : fieldsOf(action).type;
      const own = typeof action === 'function' ? action : fieldsOf(named)[String(name)];
      const { type, event, delay, id, sendId } = fieldsOf(own);
      if (type === 'xstate.cancel' && typeof sendId === 'string') return [own];
      if (type !== 'xstate.raise' || typeof event !== 'object') return [];
      return [
        typeof delay === 'function'
          ? raise(event as never, { id: id as string, delay: COMPUTED_DELAY_MS })
          : own,
      ];
    });

  const transitions = (written: unknown, source: string, event: string): unknown =>
    [written].flat().map((one) => {
      if (typeof one !== 'object' || one === null) return { target: one };
      const { guard, actions } = fieldsOf(one);
      return {
        ...one,
        actions: structural(actions),
        guard: guard === undefined ? guard : freed(guard, source, event),
      };
    });

  function stripped(node: AnyStateMachine['root']): Config {
    const { config, id } = node;
    const each = (holder: unknown, keys = Object.keys(fieldsOf(holder)), prefix = ''): object =>
      Object.fromEntries(
        keys
          .filter((key) => key in fieldsOf(holder) && (fieldsOf(holder)[key] ?? holder !== config))
          .map((key) => [key, transitions(fieldsOf(holder)[key], id, prefix + key)]),
      );
    return {
      ...config,
      ...each(config, ['always', 'onDone']),
      ...{ context: {}, output: undefined, entry: structural(config.entry), exit: structural(config.exit) },
      on: each(config.on),
      ...(config.after && { after: each(config.after, undefined, 'after ') }),
      ...(typeof config.initial === 'object' && { initial: { ...fieldsOf(config.initial), actions: [] } }),
      invoke: [config.invoke ?? []].flat().map((one) => ({
        ...one,
        ...each(
          one,
          ['onDone', 'onError', 'onSnapshot'].filter((key) => fieldsOf(one)[key]),
        ),
        input: undefined,
      })),
      ...(config.states && {
        states: Object.fromEntries(Object.entries(node.states).map(([key, child]) => [key, stripped(child)])),
      }),
    } as unknown as Config;
  }

  // Any name may be asked for, since a delay's implementation is often provided only where the machine runs.
  const fixedDelays = new Proxy(fieldsOf(delays), {
    get: (known, name: string) => (typeof known[name] === 'number' ? known[name] : COMPUTED_DELAY_MS),
  });
  return createMachine(stripped(machine.root) as never, { actors, delays: fixedDelays } as never);
}
