import layouts from 'virtual:chart-layouts';
import { computed, shallowRef, watch, type ComputedRef } from 'vue';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import type { Subject } from '../../../machines/protocol/messages';
import { lineage } from '../../../machines/workbench/graph';
import type { Client } from '../../client/api';
import { clientFeed } from '../inspector/feed';

export interface LiveView {
  readonly layout: ChartLayout;
  readonly active: readonly string[];
  readonly transitions: readonly string[];
  readonly timers: readonly StateTimer[];
}

/** The states that a replicated `state` stands for. A parent's key, such as `moving`, means its initial child. */
function statesNamed({ states }: ChartLayout, key: string | undefined): string[] {
  const named = states.find((state) => state.key === key);
  if (!named) return [];
  const initial = states.find((state) => state.parent === named.id && state.initialArrow);
  return lineage(states, (initial ?? named).id);
}

const NEWS = ['streamedIn', 'updated', 'streamedOut'] as const;
const COMPARTMENT_NEWS = ['compartmentStreamedIn', 'compartmentUpdated', 'compartmentStreamedOut'] as const;

/** Follows one chart through the server's feed, or by its replicated state where the feed is refused. */
export function useLiveChart(client: () => Client, subject: () => Subject): ComputedRef<LiveView> {
  const replicated = shallowRef<string>();
  const fed = shallowRef<Omit<LiveView, 'layout'>>();

  watch(
    [client, () => subject().kind, () => subject().id],
    ([source, kind, id], _, onCleanup) => {
      const readReplica = (): void => {
        replicated.value = (kind === 'lift' ? source.lifts : source.compartments).get(id)?.state;
        if (replicated.value === undefined) fed.value = undefined;
      };
      fed.value = undefined;
      readReplica();
      const stops = [
        ...(kind === 'lift' ? NEWS : COMPARTMENT_NEWS).map((name) => source.on(name, readReplica)),
        clientFeed(source, [{ kind, id }]).subscribe((update) => {
          if (update.type !== 'step') return;
          const { active, transitions, event, timers } = update.step;
          // An ignored event takes no transition, so the last one stays lit.
          const ignored = event !== null && transitions.length === 0;
          fed.value = { active, timers, transitions: ignored ? (fed.value?.transitions ?? []) : transitions };
        }),
      ];
      onCleanup(() => stops.forEach((stop) => stop()));
    },
    { immediate: true },
  );

  return computed(() => {
    const layout = subject().kind === 'lift' ? layouts.cabin : layouts.compartment;
    return {
      layout,
      ...(fed.value ?? { active: statesNamed(layout, replicated.value), transitions: [], timers: [] }),
    };
  });
}
