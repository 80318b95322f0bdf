import type { AnyActor, AnyStateMachine, EventObject, Snapshot } from 'xstate';
import { isRecord } from '../../building/reader/scalars';
import { fieldsOf } from '../describe';
import { chartGraph, type ChartGraph } from '../graph';
import { boundedJson, REDACTED } from '../../protocol/boundedJson';
import type { InspectedStep, Json, JsonEvent, StateTimer } from './feed';
import { activeNodes, runningDelays } from '../xstateInternals';

// The program may run its own copy of XState, so nothing here uses `instanceof`.

const charts = new WeakMap<object, ChartGraph>();

export function chartOf(actor: AnyActor): ChartGraph | null {
  const logic = actor.logic as object;
  if (!('root' in logic)) return null;
  const chart = charts.get(logic) ?? chartGraph(logic as AnyStateMachine);
  charts.set(logic, chart);
  return chart;
}

export const snapshotOf = (actor: AnyActor): Snapshot<unknown> => actor.getSnapshot() as Snapshot<unknown>;

export const childrenOf = (actor: AnyActor): AnyActor[] =>
  Object.values(fieldsOf(fieldsOf(snapshotOf(actor)).children)).filter(Boolean) as AnyActor[];

export const valueOf = (actor: AnyActor): Json =>
  (fieldsOf(snapshotOf(actor)).value as Json | undefined) ?? {};

export const jsonEvent = (event: EventObject, hidden?: ReadonlySet<string>): JsonEvent => ({
  ...(fieldsOf(boundedJson(event, hidden)) as Record<string, Json>),
  type: event.type.slice(0, 500),
});

/** Deadlines that are data in context, and XState's own `after` timers. */
function timersOf(actor: AnyActor, chart: ChartGraph, active: readonly string[]): StateTimer[] {
  const { since, dueAt } = fieldsOf(fieldsOf(snapshotOf(actor)).context);
  const deadlines =
    typeof since === 'number' && typeof dueAt === 'number'
      ? chart.states
          .filter(({ id, deadline }) => deadline && active.includes(id))
          .map(({ id }) => ({ state: id, since, dueAt }))
      : [];
  return [...deadlines, ...runningDelays(actor)];
}

export function stateOf(
  actor: AnyActor,
  hidden?: ReadonlySet<string>,
): Pick<InspectedStep, 'active' | 'context' | 'status' | 'timers'> {
  const snapshot = snapshotOf(actor);
  const { status } = snapshot;
  const { context, input } = fieldsOf(snapshot);
  const chart = chartOf(actor);
  const active = activeNodes(snapshot).map(({ id }) => id);
  const key = status === 'error' ? 'error' : snapshot.output !== undefined && 'output';
  const ending = key && { [`(${key})`]: hidden?.has(key) ? REDACTED : snapshot[key] };
  // The output or error is shown beside the context's own keys, so that they do not show as removed by the last step.
  const kept = boundedJson(context ?? { input }, hidden);
  const shown = ending
    ? { ...fieldsOf(boundedJson(ending, hidden)), ...(isRecord(kept) ? kept : { context: kept }) }
    : kept;
  return { active, context: shown as Json, status, timers: chart ? timersOf(actor, chart, active) : [] };
}
