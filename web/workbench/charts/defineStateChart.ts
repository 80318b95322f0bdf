import {
  computed,
  defineComponent,
  h,
  toRaw,
  type DefineSetupFnComponent,
  type PropType,
  type VNode,
} from 'vue';
import type { AnyActorRef } from 'xstate';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import { asMachine, type ActorLike, type MachineLike } from '../../../machines/workbench/anyXState';
import chartCss from '../../../machines/workbench/chart.css?raw';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import { fieldsOf } from '../../../machines/workbench/describe';
import type { Highlights } from '../../../machines/workbench/drawing';
import { isLarge } from '../../../machines/workbench/fold';
import type { Detail } from '../../../machines/workbench/phrases';
import { chartGraph, type ChartGraph } from '../../../machines/workbench/graph';
import { ChartPane } from './chartPane';
import paneCss from './chartPane.css?raw';
import { useActorView, type ActorView } from './useActorView';
import { useLayout, type LayoutEngine } from './useLayout';
import { detailFor, useNavigation } from './useNavigation';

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
  /** The level that it opens at. Default: `full`, or `plain` for a busy chart. */
  readonly detail?: Detail;
}

type StateChartEmits = { fire: (transition: string) => boolean };

const NONE: readonly never[] = [];

const childOf = (actor: AnyActorRef | undefined, id: string): AnyActorRef | undefined =>
  fieldsOf(fieldsOf(actor?.getSnapshot()).children)[id] as AnyActorRef | undefined;

/** The chart component, around a source of layouts. It carries its styles, so a page imports no CSS. */
export const defineStateChart = (
  engine: LayoutEngine,
): DefineSetupFnComponent<StateChartProps, StateChartEmits> =>
  defineComponent<StateChartProps, StateChartEmits>(
    (props, { emit }) => {
      // XState compares by identity, which a reactive proxy would break.
      const followed = useActorView(() => toRaw(props.actor) as AnyActorRef | undefined);
      const machine = computed(() => toRaw(props.machine) ?? followed.value?.machine);
      const graph = computed(() =>
        props.layout ? undefined : (props.chart ?? (machine.value && chartGraph(asMachine(machine.value)))),
      );
      const navigation = useNavigation(
        () => graph.value,
        // Only the full level has a label to click for every transition.
        (chart) => props.detail ?? (props.enabled && !isLarge(chart) ? 'full' : detailFor(chart)),
        () => lights.value.active,
      );
      const actors = computed(() => navigation.trail.value.at(-1)?.actors ?? NONE);
      const child = computed(() =>
        actors.value.length > 0 && followed.value
          ? actors.value.reduce(childOf, toRaw(props.actor) as AnyActorRef | undefined)
          : undefined,
      );
      const followedChild = useActorView(() => child.value);
      /** The props speak of the outermost chart, so an invoked one is lit by its own actor or not at all. */
      const lights = computed((): Highlights & { readonly timers: readonly StateTimer[] } => {
        const [given, seen]: [StateChartProps, ActorView | undefined] =
          actors.value.length > 0 ? [{}, followedChild.value] : [props, followed.value];
        return {
          active: given.active ?? seen?.active ?? NONE,
          taken: given.transitions ?? seen?.transitions ?? NONE,
          timers: given.timers ?? seen?.timers ?? NONE,
          covered: given.covered,
          enabled: given.enabled,
        };
      });
      const progress = useLayout(
        () => navigation.trail.value[0],
        () => navigation.drawn.value,
        () => navigation.detail.value,
        engine,
      );
      const onFire = (transition: string): void => emit('fire', transition);

      function content(): VNode {
        const { layout, problem, isPending } = props.layout ? { layout: props.layout } : progress.value;
        if (!layout) {
          const role = problem ? 'alert' : 'status';
          return h('p', { class: 'chart-notice', role }, problem ?? 'Laying out the chart…');
        }
        return h(ChartPane, {
          key: graph.value?.id ?? layout.id,
          layout,
          navigation,
          notice: problem ?? (isPending ? 'Laying out the chart…' : undefined),
          highlights: lights.value,
          timers: lights.value.timers,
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
        detail: { type: String as PropType<Detail>, default: undefined },
        now: { type: Number, default: undefined },
      },
      emits: { fire: (transition) => typeof transition === 'string' },
    },
  );
