import { checkGraph } from '../check';
import type { ChartTransition } from '../graph';
import { matchesEvent } from '../transitionIds';
import { activeNodes } from '../xstateInternals';
import type { Explorer, Visit } from './explorer';
import type { Reach } from './moves';
import { ruledOut } from './uncovered';

/** The share of the limit that a second search, with pauses between moves, may use. */
const PAUSING_SHARE = 0.2;
const OFFERS_KEPT = 20;

/** What a search has learnt of the transitions. */
export class Survey {
  /** For each transition that was taken, the shortest way to take it. */
  readonly witnesses = new Map<string, Visit>();
  /** For each state that was entered, the shortest way there. */
  readonly entered = new Map<string, Visit>();
  /** For each transition that was not taken, some moves that brought its event to its state. */
  readonly offers = new Map<string, Visit[]>();
  /** For each such transition, the first move that threw. */
  readonly faults = new Map<string, Visit>();
  readonly visits: Visit[] = [];
  readonly unreachable: readonly string[];
  limitHit = false;
  private readonly missing: Set<string>;
  private readonly bySource = new Map<string, ChartTransition[]>();

  private constructor({ graph }: Explorer) {
    this.unreachable = checkGraph(graph).unreachable;
    const goals = graph.transitions.filter((one) => !ruledOut(graph, one, this.unreachable));
    this.missing = new Set(goals.map(({ id }) => id));
    for (const one of goals) this.bySource.set(one.source, [...(this.bySource.get(one.source) ?? []), one]);
  }

  /**
   * Searches breadth first until every transition has been taken, or else until the state `to` has been entered,
   * no situation is left, or the limit is hit.
   */
  static of(explorer: Explorer, limit: number, to?: string): Survey {
    const { moves, starts, graph } = explorer;
    const survey = new Survey(explorer);
    const isDone = (): boolean => (to === undefined ? survey.missing.size === 0 : survey.entered.has(to));
    function search(steps: number, reach: Reach): boolean {
      const see = (visit: Visit): boolean => {
        survey.note(visit);
        return moves.stale || (to === undefined ? isDone() : visit.outcome.entered.includes(to));
      };
      const maxSteps = steps / starts.length;
      // Another input may have a shorter way to the state.
      const hits = starts.map(
        (from) => (to !== undefined || !isDone()) && explorer.search({ from, maxSteps, reach, see }),
      );
      return hits.includes(true) && !isDone();
    }

    for (const start of starts) survey.note(start);
    survey.limitHit = !isDone() && search(limit, 'heard');
    const timed = graph.transitions.some(({ trigger }) => trigger.kind === 'after');
    if (timed && !isDone() && !survey.limitHit && !moves.stale) search(limit * PAUSING_SHARE, 'pauses');
    if (!moves.stale) return survey;
    moves.stale = false;
    return Survey.of(explorer, limit, to);
  }

  private note(visit: Visit): void {
    const { outcome, via, depth } = visit;
    const candidates = (via ? activeNodes(via.from.outcome.snapshot) : [])
      .flatMap(({ id }) => this.bySource.get(id) ?? [])
      .filter(
        ({ id, event }) =>
          this.missing.has(id) && event !== '' && matchesEvent(event, via?.option.type ?? ''),
      );
    const eventless = outcome.entered
      .flatMap((id) => this.bySource.get(id) ?? [])
      .filter(({ id, event }) => this.missing.has(id) && event === '');
    const offered = [...candidates, ...eventless].map(({ id }) => id);
    if (outcome.fault) {
      for (const id of [...offered, ...outcome.taken]) if (!this.faults.has(id)) this.faults.set(id, visit);
      return;
    }
    this.visits.push(visit);
    for (const id of offered) {
      const offers = this.offers.get(id) ?? [];
      if (offers.length < OFFERS_KEPT) this.offers.set(id, [...offers, visit]);
    }
    for (const id of outcome.entered)
      if (depth < (this.entered.get(id)?.depth ?? Infinity)) this.entered.set(id, visit);
    for (const id of outcome.taken) if (this.missing.delete(id)) this.witnesses.set(id, visit);
  }
}
