import type { ChartGraph, ChartState } from '../graph';
import type { InspectedActor, InspectedStep, Json } from './feed';

// The protocol of @xstate/inspect. It was made for XState 4, so what that lacks travels in added fields.

type StepDetail = Omit<InspectedStep, 'actor' | 'event' | 'context'>;

interface StateFields {
  readonly sessionId: string;
  /** An XState 4 state, as JSON text. */
  readonly state: string;
  readonly detail: StepDetail;
}

export interface RegisterFrame extends StateFields, Pick<InspectedActor, 'chart' | 'entity'> {
  readonly type: 'service.register';
  readonly id: string;
  readonly parent: string | null;
  /** An XState 4 machine's config, as JSON text. */
  readonly machine: string;
}

export type Frame =
  | RegisterFrame
  | ({ readonly type: 'service.state' } & StateFields)
  | { readonly type: 'service.event'; readonly sessionId: string; readonly event: string }
  | { readonly type: 'service.stop'; readonly sessionId: string; readonly at: number };

/** What a receiver sends to ask for frames. */
export const INSPECTING = 'xstate.inspecting';

/** Version 4 resolves targets as it reads a machine, so ids are numbers that need no escaping. */
function legacyConfig(chart: ChartGraph, state: ChartState): object {
  const idOf = (id: string): string => `s${chart.states.findIndex((other) => other.id === id)}`;
  const children = chart.states.filter(({ parent }) => parent === state.id);
  return {
    id: idOf(state.id),
    key: state.key,
    type: state.kind,
    initial: children.find(({ id }) => id === state.initial?.target)?.key,
    states: Object.fromEntries(children.map((child) => [child.key, legacyConfig(chart, child)])),
    on: chart.transitions
      .filter(({ source }) => source === state.id)
      .map(({ event, targets, guard, actions }) => ({
        event,
        target: targets.length > 0 ? targets.map((id) => `#${idOf(id)}`) : undefined,
        cond: guard ?? undefined,
        actions,
      })),
  };
}

const legacyMachines = new WeakMap<ChartGraph, string>();

function legacyMachine(chart: ChartGraph | null): string {
  const [root] = chart?.states ?? [];
  if (!chart || !root) return '{"predictableActionArguments":true}';
  const text =
    legacyMachines.get(chart) ??
    JSON.stringify({ ...legacyConfig(chart, root), predictableActionArguments: true });
  legacyMachines.set(chart, text);
  return text;
}

const legacyEvent = ({ event, sender }: InspectedStep): object => ({
  $$type: 'scxml',
  type: 'external',
  name: event?.type ?? 'xstate.init',
  data: event ?? { type: 'xstate.init' },
  origin: sender ?? undefined,
});

function stateFields(step: InspectedStep, value: Json): StateFields {
  const { at, sender, active, transitions, emitted, status, timers, record } = step;
  return {
    sessionId: step.actor,
    state: JSON.stringify({
      value,
      context: step.context,
      _event: legacyEvent(step),
      done: status === 'done',
    }),
    detail: { at, sender, active, transitions, emitted, status, timers, record },
  };
}

export const registerFrame = (actor: InspectedActor, found: InspectedStep, value: Json): Frame => ({
  type: 'service.register',
  id: actor.name,
  parent: actor.parent,
  machine: legacyMachine(actor.chart),
  chart: actor.chart,
  entity: actor.entity,
  ...stateFields(found, value),
});

export const stepFrames = (step: InspectedStep, value: Json): Frame[] => [
  { type: 'service.event', sessionId: step.actor, event: JSON.stringify(legacyEvent(step)) },
  { type: 'service.state', ...stateFields(step, value) },
];
