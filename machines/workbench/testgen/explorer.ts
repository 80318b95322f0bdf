import type { ActorLogic, AnyStateMachine, AnyStateNode, Snapshot } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import { InputError } from '../../errors';
import type { ChartGraph } from '../graph';
import { askModel, printableMessage } from './checkModel';
import { Fingerprints } from './fingerprints';
import type { TestModel } from './model';
import { Moves, type Option } from './moves';
import { runningChildren, Simulator, type Outcome } from './simulator';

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
  readonly dawdle?: boolean;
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
  search({ from, maxSteps, maxDepth = Infinity, dawdle, see }: Search): { steps: number; limitHit: boolean } {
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
      events: ({ visit }) => this.moves.from(visit.outcome, dawdle),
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
