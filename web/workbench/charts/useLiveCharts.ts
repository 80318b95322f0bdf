import charts from 'virtual:chart-layouts';
import { computed, shallowRef, watch, type ComputedRef } from 'vue';
import { stateValue } from '../../../machines/lift/stateNames';
import { chartsAbove, subjectKey, type Subject } from '../../../machines/protocol/messages';
import { lineage, type ChartGraph } from '../../../machines/workbench/graph';
import type { FeedEvent, InspectedStep } from '../../../machines/workbench/inspection/feed';
import type { Client } from '../../client/api';
import { extensionOf } from '../../client/extension';
import { clientFeed } from '../inspector/feed';

type Lights = Pick<InspectedStep, 'active' | 'transitions' | 'timers'> & { readonly isDone?: boolean };

export type LiveView = Lights & { readonly actor: string; readonly name: string; readonly chart: ChartGraph };

function viewIn(actor: string, chart: ChartGraph, key: string | undefined): LiveView {
  const named = chart.states.find((state) => state.key === key);
  const active = named ? lineage(chart.states, named.id) : [];
  return { actor, name: chart.id, chart, active, transitions: [], timers: [] };
}

/** Our charts, in the states that the replica shows. It names a recall, but not the step that the recall is in. */
function replicatedViews(client: Client, subject: Subject): LiveView[] {
  const { kind, id } = subject;
  const key = subjectKey(subject);
  if (kind !== 'lift') return [viewIn(key, charts.compartment.graph, client.compartments.get(id)?.state)];
  const lift = extensionOf(client).known(id);
  const value =
    lift && stateValue(lift.status.state, { ...lift.status, stops: lift.info.floors, diversion: null });
  return [
    viewIn(key, charts.cabin.graph, typeof value === 'object' ? Object.values(value)[0] : value),
    viewIn(`serviceChart:${id}`, charts.service.graph, lift && (lift.status.service ?? 'normal')),
  ];
}

export const isScript = ({ actor }: LiveView): boolean => actor.startsWith('scriptChart:');

const NEWS = ['streamedIn', 'updated', 'streamedOut'] as const;
const COMPARTMENT_NEWS = ['compartmentStreamedIn', 'compartmentUpdated', 'compartmentStreamedOut'] as const;

/**
 * Follows a box's chart, or a cabin's and then those above it. Each goes by the server's feed, or by its
 * replicated state where the feed is refused or no actor runs.
 */
export function useLiveCharts(client: () => Client, subject: () => Subject): ComputedRef<LiveView[]> {
  const replicated = shallowRef<readonly LiveView[]>([]);
  const fed = shallowRef<ReadonlyMap<string, Lights>>(new Map());
  const hasScript = shallowRef(false);
  const graphs = new Map<string, { name: string; chart: ChartGraph }>();

  function hear(update: FeedEvent, own: string): void {
    if (update.type === 'actor') {
      const { id, name, parent, chart } = update.actor;
      if (chart && parent === own) graphs.set(id, { name, chart });
    } else if (update.type === 'stop') {
      // A script that has reached its end is still its lift's, so it stays drawn.
      if (graphs.has(update.actor) && fed.value.get(update.actor)?.isDone) return;
      graphs.delete(update.actor);
      fed.value = new Map([...fed.value].filter(([actor]) => actor !== update.actor));
    } else {
      const { actor, active, transitions, event, timers, status } = update.step;
      // An ignored event takes no transition, so the last one stays lit.
      const ignored = event !== null && transitions.length === 0;
      const lit = ignored ? (fed.value.get(actor)?.transitions ?? []) : transitions;
      fed.value = new Map(fed.value).set(actor, {
        active,
        timers,
        transitions: lit,
        isDone: status === 'done',
      });
    }
  }

  watch(
    [client, () => subject().kind, () => subject().id],
    ([source, kind, id], _, onCleanup) => {
      const own = { kind, id };
      const readReplica = (): void => {
        replicated.value = replicatedViews(source, own);
        hasScript.value = kind === 'lift' && !!extensionOf(source).known(id)?.status.script;
        if (replicated.value[0]?.active.length === 0) fed.value = new Map();
      };
      // A chart may stop while the feed is away, and the feed tells only of those that it finds.
      const forget = (): void => {
        graphs.clear();
        fed.value = new Map();
      };
      forget();
      readReplica();
      const stops = [
        ...(kind === 'lift' ? NEWS : COMPARTMENT_NEWS).map((name) => source.on(name, readReplica)),
        clientFeed(source, kind === 'lift' ? [own, chartsAbove(id)] : [own]).subscribe(
          (update) => hear(update, subjectKey(own)),
          (state) => state !== 'live' && forget(),
        ),
      ];
      onCleanup(() => stops.forEach((stop) => stop()));
    },
    { immediate: true },
  );

  return computed(() => [
    ...replicated.value.map((view) => ({ ...view, ...fed.value.get(view.actor) })),
    ...[...fed.value].flatMap(([actor, lights]) => {
      const graph = graphs.get(actor);
      return graph && hasScript.value && !replicated.value.some((view) => view.actor === actor)
        ? { actor, ...graph, ...lights }
        : [];
    }),
  ]);
}
