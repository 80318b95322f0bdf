import { shallowRef, watch, type Ref } from 'vue';
import { messageOf } from '../../../machines/errors';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import type { ChartGraph } from '../../../machines/workbench/graph';

/** Gives a layout at once if it has one ready. */
export type LayoutEngine = (chart: ChartGraph) => ChartLayout | Promise<ChartLayout>;

/** With neither field, the layout is on its way. */
export interface LayoutProgress {
  readonly layout?: ChartLayout;
  readonly problem?: string;
}

const MAX_STATES = 300;
const MAX_TRANSITIONS = 600;
const REMEMBERED_LAYOUTS = 20;

/** Lays out equal charts once, as many actors share one machine. A failure is tried again. */
export function remembering(engine: (chart: ChartGraph) => Promise<ChartLayout>): LayoutEngine {
  const known = new Map<string, ReturnType<LayoutEngine>>();
  return (chart) => {
    const key = JSON.stringify(chart);
    const found = known.get(key);
    if (found) return found;
    const pending = engine(chart);
    known.set(key, pending);
    pending.then(
      (layout) => known.set(key, layout),
      () => known.delete(key),
    );
    for (const old of [...known.keys()].slice(0, -REMEMBERED_LAYOUTS)) known.delete(old);
    return pending;
  };
}

export function useLayout(chart: () => ChartGraph | undefined, engine: LayoutEngine): Ref<LayoutProgress> {
  const progress = shallowRef<LayoutProgress>({});
  watch(
    chart,
    (graph, _previous, onCleanup) => {
      let current = true;
      onCleanup(() => (current = false));
      const report = (next: LayoutProgress): void => {
        if (current) progress.value = next;
      };
      if (!graph) {
        report({ problem: 'There is no chart to draw.' });
        return;
      }
      const { id, states, transitions } = graph;
      if (states.length > MAX_STATES || transitions.length > MAX_TRANSITIONS) {
        report({
          problem: `Chart "${id}" is too big to draw: it has ${states.length} states and ${transitions.length} transitions, and the limits are ${MAX_STATES} and ${MAX_TRANSITIONS}.`,
        });
        return;
      }
      const result = engine(graph);
      if (!(result instanceof Promise)) {
        report({ layout: result });
        return;
      }
      report({});
      result.then(
        (layout) => report({ layout }),
        (error: unknown) =>
          report({
            problem: `Chart "${id}" could not be drawn: ${messageOf(error)}`,
          }),
      );
    },
    { immediate: true },
  );
  return progress;
}
