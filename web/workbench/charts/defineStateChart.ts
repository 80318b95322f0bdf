import { computed, defineComponent, h, toRaw, type DefineSetupFnComponent, type VNode } from 'vue';
import type { AnyActorRef } from 'xstate';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import { asMachine, type ActorLike, type MachineLike } from '../../../machines/workbench/anyXState';
import chartCss from '../../../machines/workbench/chart.css?raw';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import { chartGraph, type ChartGraph } from '../../../machines/workbench/graph';
import { ChartPane } from './chartPane';
import paneCss from './chartPane.css?raw';
import { useActorView } from './useActorView';
import { useLayout, type LayoutEngine } from './useLayout';

/** The first given of `layout`, `chart`, `machine` and `actor` is drawn. */
export interface StateChartProps {
  readonly layout?: ChartLayout;
  readonly chart?: ChartGraph;
  readonly machine?: MachineLike;
  /** A running actor, which gives the defaults of `active`, `transitions` and `timers`. */
  readonly actor?: ActorLike;
  /** The ids of the active state nodes, ancestors included. */
  readonly active?: readonly string[];
  /** The ids of the transitions last taken. */
  readonly transitions?: readonly string[];
  readonly timers?: readonly StateTimer[];
  /** The present, on the timers' clock. Default: `Date.now()`, as it runs. */
  readonly now?: number;
  /** The ids of the transitions seen so far. Giving it turns on the coverage overlay. */
  readonly covered?: readonly string[];
  /** The ids of the transitions that emit `fire` when they are clicked. */
  readonly enabled?: readonly string[];
}

type StateChartEmits = { fire: (transition: string) => boolean };

const NONE: readonly never[] = [];

/** The chart component, around a source of layouts. It carries its styles, so a page imports no CSS. */
export const defineStateChart = (
  engine: LayoutEngine,
): DefineSetupFnComponent<StateChartProps, StateChartEmits> =>
  defineComponent<StateChartProps, StateChartEmits>(
    (props, { emit }) => {
      // XState compares by identity, which a reactive proxy would break.
      const followed = useActorView(() => toRaw(props.actor) as AnyActorRef | undefined);
      const machine = computed(() => toRaw(props.machine) ?? followed.value?.machine);
      const graph = computed(() => props.chart ?? (machine.value && chartGraph(asMachine(machine.value))));
      const progress = useLayout(() => (props.layout ? undefined : graph.value), engine);
      const highlights = computed(() => ({
        active: props.active ?? followed.value?.active ?? NONE,
        taken: props.transitions ?? followed.value?.transitions ?? NONE,
        covered: props.covered,
        enabled: props.enabled,
      }));
      const onFire = (transition: string): void => emit('fire', transition);

      function content(): VNode {
        const { layout = props.layout, problem } = progress.value;
        if (!layout) {
          const role = problem ? 'alert' : 'status';
          return h('p', { class: 'chart-notice', role }, problem ?? 'Laying out the chart…');
        }
        const timers = props.timers ?? followed.value?.timers ?? NONE;
        return h(ChartPane, {
          key: layout.id,
          layout,
          highlights: highlights.value,
          timers,
          now: props.now,
          onFire,
        });
      }

      return () =>
        h('div', { class: 'chart-view' }, [h('style', { innerHTML: chartCss + paneCss }), content()]);
    },
    {
      name: 'StateChart',
      props: {
        layout: { type: Object, default: undefined },
        chart: { type: Object, default: undefined },
        machine: { type: Object, default: undefined },
        actor: { type: Object, default: undefined },
        active: { type: Array, default: undefined },
        transitions: { type: Array, default: undefined },
        timers: { type: Array, default: undefined },
        covered: { type: Array, default: undefined },
        enabled: { type: Array, default: undefined },
        now: { type: Number, default: undefined },
      },
      emits: { fire: (transition) => typeof transition === 'string' },
    },
  );
