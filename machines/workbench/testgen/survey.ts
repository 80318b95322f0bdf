import { lineage, type ChartGraph, type ChartTransition } from '../graph';
import { printableMessage } from './checkModel';
import type { Explorer, Visit } from './explorer';
import { matchesEvent } from '../transitionIds';
import { activeNodes } from '../xstateInternals';

/** The share of the limit that a second search, with pauses between moves, may use. */
const DAWDLING_SHARE = 0.2;

export interface Uncovered {
  readonly id: string;
  readonly reason:
    'shadowed' | 'unreachable' | 'needs_sample' | 'throws' | 'guard' | 'not_triggered' | 'limit';
  readonly message: string;
}

export interface Survey {
  /** For each transition that was taken, the shortest way to take it. */
  readonly witnesses: ReadonlyMap<string, Visit>;
  readonly limitHit: boolean;
  readonly explain: (transition: ChartTransition) => Uncovered;
}

type Why = Omit<Uncovered, 'id'>;

/** The reason, if the chart alone shows that a transition is never taken. The search does not wait for these. */
function ruledOut(
  graph: ChartGraph,
  transition: ChartTransition,
  unreachable: readonly string[],
): Why | null {
  const { source, event } = transition;
  const rivals = graph.transitions.filter((other) => other.source === source && other.event === event);
  const winner = rivals.slice(0, rivals.indexOf(transition)).find(({ guard }) => guard === null);
  if (winner) return { reason: 'shadowed', message: `${winner.id} comes first and has no guard.` };
  return unreachable.includes(source)
    ? { reason: 'unreachable', message: `No transition leads to ${source}.` }
    : null;
}

class Findings {
  readonly witnesses = new Map<string, Visit>();
  readonly entered = new Set<string>();
  /** For each transition whose event arrived in its state, the transitions that were taken then. */
  readonly offered = new Map<string, Set<string>>();
  readonly faults = new Map<string, Why>();
  readonly missing: Set<string>;
  private readonly bySource = new Map<string, ChartTransition[]>();

  constructor(graph: ChartGraph, goals: readonly string[]) {
    this.missing = new Set(goals);
    for (const one of graph.transitions)
      this.bySource.set(one.source, [...(this.bySource.get(one.source) ?? []), one]);
  }

  note(visit: Visit): void {
    const { outcome, via } = visit;
    const candidates = (via ? activeNodes(via.from.outcome.snapshot) : [])
      .flatMap(({ id }) => this.bySource.get(id) ?? [])
      .filter(
        ({ id, event }) =>
          this.missing.has(id) && event !== '' && matchesEvent(event, via?.option.type ?? ''),
      )
      .map(({ id }) => id);
    if (outcome.fault) {
      const cause = printableMessage(outcome.fault.error);
      const why: Why = via?.option.bare
        ? {
            reason: 'needs_sample',
            message: `It needs a sample of ${via.option.type}. Without data, a guard or action threw: ${cause}`,
          }
        : { reason: 'throws', message: `A guard or action threw: ${cause}` };
      for (const id of [...candidates, ...outcome.taken]) if (!this.faults.has(id)) this.faults.set(id, why);
      return;
    }
    for (const id of candidates)
      this.offered.set(id, new Set([...(this.offered.get(id) ?? []), ...outcome.taken.slice(0, 1)]));
    for (const id of outcome.entered) this.entered.add(id);
    for (const id of outcome.taken) if (this.missing.delete(id)) this.witnesses.set(id, visit);
  }
}

/** Why a search that saw every situation did not take a transition. */
function whyNot(graph: ChartGraph, transition: ChartTransition, findings: Findings, sampled: boolean): Why {
  const { id, source, event, guard, trigger } = transition;
  if (!findings.entered.has(source))
    return { reason: 'unreachable', message: `No path with these samples enters ${source}.` };
  const arrived = findings.offered.get(id);
  if (arrived || trigger.kind === 'always') {
    const inner = graph.transitions.find(
      (other) =>
        arrived?.has(other.id) &&
        other.source !== source &&
        lineage(graph.states, other.source).includes(source),
    );
    if (guard === null)
      return { reason: 'shadowed', message: 'Another transition is always taken in its place.' };
    const bare = trigger.kind === 'event' && !sampled ? ` The model has no sample of ${event}.` : '';
    const unless = inner ? `, or ${inner.id} was taken in its place` : '';
    return {
      reason: 'guard',
      message: `Its guard [${guard}] was never true for the samples when its turn came${unless}.${bare}`,
    };
  }
  if (trigger.kind === 'after')
    return { reason: 'not_triggered', message: `${source} is always left before this timer fires.` };
  if (trigger.kind === 'done') {
    return {
      reason: 'not_triggered',
      message: `${trigger.state} never finishes, or another transition takes the event.`,
    };
  }
  return sampled || (trigger.kind === 'invoke' && trigger.outcome !== 'snapshot')
    ? { reason: 'not_triggered', message: `${event} never arrives while ${source} is active.` }
    : {
        reason: 'needs_sample',
        message: `It needs a sample of ${event}, or ${source} is always left at once.`,
      };
}

/** Searches breadth first until every transition has been taken, no situation is left, or the limit is hit. */
export function survey(
  explorer: Explorer,
  graph: ChartGraph,
  unreachable: readonly string[],
  limit: number,
): Survey {
  const { moves, start } = explorer;
  const goals = graph.transitions.filter((one) => !ruledOut(graph, one, unreachable)).map(({ id }) => id);
  const findings = new Findings(graph, goals);
  const search = (maxSteps: number, pauses: boolean): boolean =>
    findings.missing.size > 0 &&
    explorer.search({
      ...{ from: start, maxSteps, pauses },
      see: (visit) => {
        findings.note(visit);
        return findings.missing.size === 0 || moves.stale;
      },
    }).limitHit;

  findings.note(start);
  const limitHit = search(limit, false);
  const timed = graph.transitions.some(({ trigger }) => trigger.kind === 'after');
  if (timed && !limitHit && !moves.stale) search(limit * DAWDLING_SHARE, true);
  if (moves.stale) {
    moves.stale = false;
    return survey(explorer, graph, unreachable, limit);
  }
  const atLimit: Why = { reason: 'limit', message: `The search reached its limit of ${limit} steps first.` };
  const explain = (transition: ChartTransition): Uncovered => ({
    id: transition.id,
    ...(ruledOut(graph, transition, unreachable) ??
      findings.faults.get(transition.id) ??
      (limitHit ? atLimit : whyNot(graph, transition, findings, moves.hasSample(transition.event)))),
  });
  return { witnesses: findings.witnesses, limitHit, explain };
}
