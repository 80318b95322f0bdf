import type { ActorLogic, AnyStateMachine, AnyStateNode, Snapshot } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import { InputError } from '../../errors';
import { chartGraph, type ChartGraph } from '../graph';
import { askModel, printableMessage } from './checkModel';
import { Fingerprints } from './fingerprints';
import { guardChoices } from './freeGuards';
import type { Start, TestModel } from './model';
import { Moves, type Option, type Reach } from './moves';
import { runningChildren, Simulator, type Outcome } from './simulator';

/** A situation, with the way that led to it. */
export interface Visit {
  readonly outcome: Outcome;
  readonly start: Start;
  readonly via: { readonly from: Visit; readonly option: Option } | null;
  readonly depth: number;
}

export interface Search {
  readonly from: Visit;
  readonly maxSteps: number;
  readonly maxDepth?: number;
  readonly reach?: Reach;
  /** Sees every move that is tried, in breadth-first order, and returns true to end the search. */
  readonly see: (visit: Visit) => boolean;
}

type Node = Snapshot<undefined> & { readonly visit: Visit };
const nodeOf = (visit: Visit): Node => ({ status: 'active', output: undefined, error: undefined, visit });

export const inputOf = (start: Start, model: TestModel): unknown =>
  'input' in start ? start.input : model.input;

function startFailure(error: unknown, start: Start, model: TestModel): InputError {
  const cause = printableMessage(error);
  const mend = /is not implemented/.test(cause)
    ? 'Provide it in the module that you name, or use --guards free.'
    : inputOf(start, model) === undefined
      ? 'If it needs input, give it as `input` in a model. --init writes a model to start from, and --guards free needs none.'
      : `Check the model's \`${model.inputs ? `inputs[${model.inputs.indexOf(start.input)}]` : 'input'}\`.`;
  return new InputError(`The machine fails as it starts: ${cause}\n${mend}`);
}

/** Walks the situations of one machine under one model. */
export class Explorer {
  readonly graph: ChartGraph;
  readonly simulator: Simulator;
  readonly moves: Moves;
  /** One for each input, or for each way that free guards can answer at the start. */
  readonly starts: readonly Visit[];

  constructor(
    readonly machine: AnyStateMachine,
    readonly model: TestModel,
    hasFreeGuards = false,
  ) {
    this.graph = chartGraph(machine);
    this.simulator = new Simulator(machine, hasFreeGuards);
    this.moves = new Moves(this.graph, model, hasFreeGuards);
    const starts: Start[] = hasFreeGuards
      ? guardChoices((guards) => this.simulator.start(undefined, guards)).map((guards) => ({ guards }))
      : (model.inputs?.map((input: unknown) => ({ input })) ?? [{}]);
    this.starts = starts.map((start) => this.begin(start));
  }

  begin(start: Start): Visit {
    const outcome = this.simulator.start(inputOf(start, this.model), start.guards);
    if (outcome.fault) throw startFailure(outcome.fault.error, start, this.model);
    return { outcome, start, via: null, depth: 0 };
  }

  options({ outcome }: Visit, reach: Reach): Option[] {
    const options = this.moves.from(outcome, reach);
    if (!this.simulator.hasFreeGuards) return options;
    return options.flatMap((option) =>
      guardChoices((guards) => this.simulator.move(outcome, { ...option.move, guards })).map(
        (guards, index) => ({
          ...option,
          move: Object.keys(guards).length > 0 ? { ...option.move, guards } : option.move,
          label: index === 0 ? option.label : `${option.label} ${JSON.stringify(guards)}`,
        }),
      ),
    );
  }

  step(from: Visit, option: Option): Visit {
    const outcome = this.simulator.move(from.outcome, option.move);
    return { outcome, start: from.start, via: { from, option }, depth: from.depth + 1 };
  }

  /** Null if the situation has no such move, or the chart throws on it. */
  follow(from: Visit, label: string): Visit | null {
    const option = this.options(from, 'all').find((one) => one.label === label);
    const next = option && this.step(from, option);
    return next && !next.outcome.fault ? next : null;
  }

  /**
   * `xstate/graph` walks any actor logic. Ours wraps the machine with its timers and children, which the
   * machine's own snapshot leaves out. Returns whether it ran out of steps.
   */
  search({ from, maxSteps, maxDepth = Infinity, reach = 'heard', see }: Search): boolean {
    const prints = new Fingerprints();
    const progress = { moves: 0, finished: false, limitHit: false };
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
      events: ({ visit }) => this.options(visit, reach),
      filterEvents: () => {
        progress.limitHit ||= !progress.finished && progress.moves + prints.steps >= maxSteps;
        return !over();
      },
      stopWhen: ({ visit }) => over() || visit.depth - from.depth >= maxDepth,
      serializeState: ({ visit }) => (over() ? 'over' : this.keyOf(visit.outcome, prints)),
      serializeEvent: () => 'move',
    });
    return progress.limitHit;
  }

  /** The part of the context that tells situations apart. */
  contextKey({ snapshot }: Outcome): unknown {
    const { model } = this;
    return model.stateKey ? askModel('stateKey', () => model.stateKey?.(snapshot)) : snapshot.context;
  }

  keyOf(outcome: Outcome, prints: Fingerprints): string {
    const { snapshot, timers } = outcome;
    const history = Object.entries(snapshot.historyValue as Record<string, AnyStateNode[]>);
    return prints.of([
      snapshot.value,
      Object.fromEntries(history.map(([id, nodes]) => [id, nodes.map((node) => node.id)])),
      timers,
      runningChildren(outcome).map(({ id }) => id.replace(/^x:\d+$/, '')),
      this.contextKey(outcome),
    ]);
  }
}

/** The visits from the start to this one. */
export function trailOf(last: Visit): Visit[] {
  const trail = [last];
  for (let { via } = last; via; via = via.from.via) trail.push(via.from);
  return trail.reverse();
}
