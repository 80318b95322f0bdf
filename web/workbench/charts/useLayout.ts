import { shallowRef, watch, type Ref } from 'vue';
import { messageOf } from '../../../machines/errors';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import type { ChartGraph } from '../../../machines/workbench/graph';
import type { Detail } from '../../../machines/workbench/phrases';

/** Gives a layout at once if it has one ready. */
export type LayoutEngine = (chart: ChartGraph, detail: Detail) => ChartLayout | Promise<ChartLayout>;

/** A layout stays until the next one of the same chart is ready. */
export interface LayoutProgress {
  readonly layout?: ChartLayout;
  readonly problem?: string;
  readonly isPending?: boolean;
}

const MAX_STATES = 300;
const MAX_TRANSITIONS = 600;
const REMEMBERED_LAYOUTS = 20;

/** Lays out equal charts once, as many actors share one machine. A failure is tried again. */
export function remembering(
  engine: (chart: ChartGraph, detail: Detail) => Promise<ChartLayout>,
): LayoutEngine {
  const known = new Map<string, ReturnType<LayoutEngine>>();
  return (chart, detail) => {
    const key = JSON.stringify([chart, detail]);
    const found = known.get(key);
    if (found) return found;
    const pending = engine(chart, detail);
    known.set(key, pending);
    pending.then(
      (layout) => known.set(key, layout),
      () => known.delete(key),
    );
    for (const old of [...known.keys()].slice(0, -REMEMBERED_LAYOUTS)) known.delete(old);
    return pending;
  };
}

/** `whole` is the chart that `chart` is a view of. */
export function useLayout(
  whole: () => unknown,
  chart: () => ChartGraph | undefined,
  detail: () => Detail,
  engine: LayoutEngine,
): Ref<LayoutProgress> {
  const progress = shallowRef<LayoutProgress>({});
  watch(
    [whole, chart, detail],
    ([source, graph, level], [earlierSource], onCleanup) => {
      const { layout: earlier } = progress.value;
      const kept = earlier && source === earlierSource ? { layout: earlier } : {};
      let current = true;
      onCleanup(() => (current = false));
      const report = (next: LayoutProgress): void => {
        if (current) progress.value = { ...kept, ...next };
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
      const result = engine(graph, level);
      if (!(result instanceof Promise)) {
        report({ layout: result });
        return;
      }
      report({ isPending: true });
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
