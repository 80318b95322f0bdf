import { computed, shallowRef, watch, type ComputedRef, type Ref } from 'vue';
import { collapsedAt, foldChart, isLarge, legibleDepth } from '../../../machines/workbench/fold';
import { lineage, type ChartGraph } from '../../../machines/workbench/graph';
import type { Detail } from '../../../machines/workbench/phrases';

/** A chart that has been walked into: the outermost, or an invoked one, perhaps with a focus. */
interface Place {
  readonly graph: ChartGraph;
  /** The ids of the invoked actors that lead here. */
  readonly actors: readonly string[];
  readonly focus: string;
}

export interface Navigation {
  /** The way here, ending with what is drawn. */
  readonly trail: ComputedRef<readonly Place[]>;
  readonly follows: Ref<boolean>;
  readonly detail: ComputedRef<Detail>;
  readonly switchDetail: () => void;
  /** The chart as folded. */
  readonly drawn: ComputedRef<ChartGraph | undefined>;
  readonly toggle: (state: string) => void;
  readonly focusOn: (state: string) => void;
  readonly open: (actor: string) => void;
  /** Keeps this many places of the trail, and at least the first. */
  readonly backTo: (places: number) => void;
  /** Expands what hides a state, and leaves a focus that it is outside. */
  readonly uncover: (state: string) => void;
}

/** With more transitions than this, guards and actions crowd out the states. */
const MANY_TRANSITIONS = 40;

export const detailFor = (graph: ChartGraph): Detail =>
  isLarge(graph) || graph.transitions.length > MANY_TRANSITIONS ? 'plain' : 'full';

/** Where the reader is in a chart, and what they have collapsed. Another chart starts afresh. */
export function useNavigation(
  chart: () => ChartGraph | undefined,
  firstDetail: (graph: ChartGraph) => Detail,
  active: () => readonly string[],
): Navigation {
  const walked = shallowRef<readonly Place[]>([]);
  /** Whether each state is collapsed, where the reader has said so. */
  const chosen = shallowRef<ReadonlyMap<string, boolean>>(new Map());
  const chosenDetail = shallowRef<Detail>();
  const follows = shallowRef(true);

  // Each actor of one machine may bring its own copy of the graph.
  watch(
    computed(() => JSON.stringify(chart())),
    () => {
      const graph = chart();
      walked.value = graph ? [{ graph, actors: [], focus: graph.id }] : [];
      chosen.value = new Map();
      follows.value = !graph || !isLarge(graph);
    },
    { immediate: true },
  );

  const here = computed(() => walked.value.at(-1));
  const keyOf = (state: string): string => JSON.stringify([here.value?.actors, state]);
  const around = (state: string): string[] => lineage(here.value?.graph.states ?? [], state).slice(1);

  function choose(states: readonly string[], collapsed: boolean): void {
    chosen.value = new Map([...chosen.value, ...states.map((id) => [keyOf(id), collapsed] as const)]);
  }

  const collapsed = computed<readonly string[]>((before) => {
    if (!here.value) return [];
    const { graph, focus } = here.value;
    const atFirst = collapsedAt(graph, legibleDepth(graph, focus), focus);
    const followed = follows.value ? active() : [];
    const next = collapsedAt(graph, 1, focus).filter(
      (id) => chosen.value.get(keyOf(id)) ?? (atFirst.includes(id) && !followed.includes(id)),
    );
    // Most steps fold nothing, and must not lay the chart out again.
    return before?.length === next.length && next.every((id, at) => id === before[at]) ? before : next;
  });

  watch(follows, (on) => {
    if (!on) return;
    const keys = active().map(keyOf);
    chosen.value = new Map([...chosen.value].filter(([key]) => !keys.includes(key)));
  });

  const detail = computed(() => chosenDetail.value ?? (here.value ? firstDetail(here.value.graph) : 'full'));

  return {
    trail: computed(() => walked.value),
    follows,
    detail,
    switchDetail: () => void (chosenDetail.value = detail.value === 'full' ? 'plain' : 'full'),
    drawn: computed(
      () =>
        here.value && foldChart(here.value.graph, { focus: here.value.focus, collapsed: collapsed.value }),
    ),
    toggle: (state) => choose([state], !collapsed.value.includes(state)),
    focusOn(focus) {
      if (here.value?.graph.states.some(({ id }) => id === focus) && here.value.focus !== focus)
        walked.value = [...walked.value, { ...here.value, focus }];
    },
    open(actor) {
      const invoke = here.value?.graph.states
        .flatMap(({ invokes }) => invokes)
        .find(({ id }) => id === actor);
      const graph = chart()?.invoked?.[invoke?.chart ?? -1];
      if (!graph || !here.value) return;
      walked.value = [...walked.value, { graph, actors: [...here.value.actors, actor], focus: graph.id }];
    },
    backTo: (places) => void (walked.value = walked.value.slice(0, Math.max(1, places))),
    uncover(state) {
      const outer = around(state);
      const holds = ({ graph, focus }: Place): boolean =>
        graph === here.value?.graph && (focus === state || outer.includes(focus));
      const last = walked.value.findLastIndex(holds);
      if (last >= 0 && last < walked.value.length - 1) walked.value = walked.value.slice(0, last + 1);
      choose(outer, false);
    },
  };
}
