import type { ActorLogic, AnyStateMachine, AnyStateNode, Snapshot } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import { InputError } from '../../errors';
import { fieldsOf } from '../describe';
import type { ChartGraph } from '../graph';
import { askModel, printableMessage } from './checkModel';
import { isDate } from './literal';
import type { TestModel } from './model';
import { Moves, type Option } from './moves';
import { runningChildren, Simulator, type Outcome } from './simulator';

/** Gives equal values equal short names. It reads each object once, so a large unchanging context is cheap. */
export class Fingerprints {
  /** The characters read so far. */
  work = 0;
  private readonly byObject = new WeakMap<object, string>();
  private readonly byText = new Map<string, string>();

  of(value: unknown): string {
    if (typeof value === 'string') return this.shorten(JSON.stringify(value));
    if (typeof value === 'function') return 'function';
    if (typeof value !== 'object' || value === null) return String(value);
    const known = this.byObject.get(value);
    if (known !== undefined) return known;
    this.byObject.set(value, 'cycle');
    const name = this.shorten(this.spell(value));
    this.byObject.set(value, name);
    return name;
  }

  private spell(value: object): string {
    if (typeof fieldsOf(value).getSnapshot === 'function') return 'actor';
    if (isDate(value)) return `date ${value.getTime()}`;
    if (value instanceof Error) return `error ${value.message} ${this.of(Object.entries(value))}`;
    if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
      return `[${Array.from(value, (item) => this.of(item)).join()}]`;
    }
    const fields = Object.entries(value).map(([key, item]) => `${key}:${this.of(item)}`);
    return `{${fields.sort().join()}}`;
  }

  private shorten(text: string): string {
    this.work += text.length;
    const name = this.byText.get(text) ?? `#${this.byText.size}`;
    this.byText.set(text, name);
    return name;
  }
}

/** Reading this much new context counts as a step, so that a growing context cannot make the search slow. */
const CHARACTERS_A_STEP = 1000;

/** A situation, with the way that led to it. */
export interface Visit {
  readonly outcome: Outcome;
  readonly via: { readonly from: Visit; readonly option: Option } | null;
  readonly depth: number;
}

export interface Search {
  readonly from: Visit;
  readonly maxSteps: number;
  readonly maxDepth?: number;
  readonly pauses?: boolean;
  /** Sees every move that is tried, in breadth-first order, and returns true to end the search. */
  readonly see: (visit: Visit) => boolean;
}

type Node = Snapshot<undefined> & { readonly visit: Visit };
const nodeOf = (visit: Visit): Node => ({ status: 'active', output: undefined, error: undefined, visit });

/** Walks the situations of one machine under one model. */
export class Explorer {
  readonly simulator: Simulator;
  readonly moves: Moves;
  readonly start: Visit;

  constructor(
    machine: AnyStateMachine,
    graph: ChartGraph,
    private readonly model: TestModel,
  ) {
    this.simulator = new Simulator(machine);
    this.moves = new Moves(graph, model);
    const outcome = this.simulator.start(model.input);
    if (outcome.fault) {
      const mend =
        model.input === undefined
          ? 'If it needs input, give it as `input` in a model.'
          : "Check the model's `input`.";
      throw new InputError(
        `The machine fails as it starts: ${printableMessage(outcome.fault.error)}\n${mend}`,
      );
    }
    this.start = { outcome, via: null, depth: 0 };
  }

  step(from: Visit, option: Option): Visit {
    return {
      outcome: this.simulator.move(from.outcome, option.move),
      via: { from, option },
      depth: from.depth + 1,
    };
  }

  /**
   * `xstate/graph` walks any actor logic. Ours wraps the machine with its timers and children, which the
   * machine's own snapshot leaves out.
   */
  search({ from, maxSteps, maxDepth = Infinity, pauses, see }: Search): { steps: number; limitHit: boolean } {
    const prints = new Fingerprints();
    const progress = { moves: 0, finished: false, limitHit: false };
    const steps = (): number => progress.moves + Math.floor(prints.work / CHARACTERS_A_STEP);
    const over = (): boolean => progress.finished || progress.limitHit;
    const logic: ActorLogic<Node, Option> = {
      getInitialSnapshot: () => nodeOf(from),
      getPersistedSnapshot: (node) => node,
      transition: (node, option) => {
        const visit = this.step(node.visit, option);
        progress.moves += 1 + Math.floor(visit.outcome.taken.length / 4);
        progress.finished = see(visit);
        return visit.outcome.fault ? node : nodeOf(visit);
      },
    };
    getAdjacencyMap(logic, {
      events: ({ visit }) => this.moves.from(visit.outcome, pauses),
      filterEvents: () => {
        progress.limitHit ||= !progress.finished && steps() >= maxSteps;
        return !over();
      },
      stopWhen: ({ visit }) => over() || visit.depth - from.depth >= maxDepth,
      serializeState: ({ visit }) => (over() ? 'over' : this.keyOf(visit.outcome, prints)),
      serializeEvent: () => 'move',
    });
    return { steps: steps(), limitHit: progress.limitHit };
  }

  private keyOf(outcome: Outcome, prints: Fingerprints): string {
    const { snapshot, timers } = outcome;
    const { model } = this;
    const history = Object.entries(snapshot.historyValue as Record<string, AnyStateNode[]>);
    return prints.of([
      snapshot.value,
      Object.fromEntries(history.map(([id, nodes]) => [id, nodes.map((node) => node.id)])),
      timers,
      runningChildren(outcome).map(({ id }) => id.replace(/^x:\d+$/, '')),
      model.stateKey ? askModel('stateKey', () => model.stateKey?.(snapshot)) : snapshot.context,
    ]);
  }
}

/** The visits from the start to this one. */
export function trailOf(last: Visit): Visit[] {
  const trail = [last];
  for (let { via } = last; via; via = via.from.via) trail.push(via.from);
  return trail.reverse();
}
