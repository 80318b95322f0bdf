import { computed, defineComponent, h, mergeProps, shallowRef, watch, type PropType, type VNode } from 'vue';
import type { ChartLayout, LaidOutState } from '../../../machines/workbench/chartLayout';
import { drawChart, type Highlights, type SvgElement } from '../../../machines/workbench/drawing';
import { isLarge } from '../../../machines/workbench/fold';
import { lineage } from '../../../machines/workbench/graph';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import { statesMatching } from './search';
import { TimerBars } from './timerBars';
import type { Navigation } from './useNavigation';
import { usePanZoom, ZOOM_STEP } from './usePanZoom';

export interface Description {
  /** Of a state or a transition. */
  readonly id: string;
  readonly name: string;
  readonly text: string;
}

/** Everything that the chart's author described: states in document order, then transitions. */
function descriptionsOf({ states, edges }: ChartLayout): Description[] {
  const found = new Map<string, Description>();
  for (const { id, key, description } of states) {
    if (description) found.set(id, { id, name: key, text: description });
  }
  for (const { transition: id, description, spans } of [...states, ...edges].flatMap(({ lines }) => lines)) {
    if (id && description && !found.has(id))
      found.set(id, { id, name: spans[0]?.text ?? id, text: description });
  }
  return [...found.values()];
}

/** What is pointed at, or else the innermost active states that are described. */
function captionOf(
  all: readonly Description[],
  { states }: ChartLayout,
  active: readonly string[],
  pointed: string | undefined,
): Description[] {
  const chosen = all.filter(({ id }) => id === pointed);
  if (chosen.length > 0) return chosen;
  const described = all.filter(({ id }) => active.includes(id) || id === states[0]?.id);
  const outer = new Set(described.flatMap(({ id }) => lineage(states, id).slice(1)));
  return described.filter(({ id }) => !outer.has(id));
}

interface Props {
  readonly layout: ChartLayout;
  readonly navigation: Navigation;
  /** Why the layout is not yet the one that was asked for. */
  readonly notice?: string | undefined;
  readonly highlights: Highlights;
  readonly timers: readonly StateTimer[];
  readonly now?: number | undefined;
  readonly onFire: (transition: string) => void;
}

const toVNode = ({ tag, attributes, children }: SvgElement): VNode =>
  h(
    tag,
    attributes,
    children.map((child) => (typeof child === 'string' ? child : toVNode(child))),
  );

const Parts = ({ picture }: { picture: SvgElement }): VNode =>
  toVNode({ ...picture, tag: 'g', attributes: {} });

const around = ({ target }: Event, attribute: string): string | undefined =>
  (target as Element).closest(`[${attribute}]`)?.getAttribute(attribute) ?? undefined;

const described = ({ name, text }: Description): VNode => h('p', [h('strong', name), ` ${text}`]);

const tool = (label: string, face: string, onClick: () => void, more: object = {}): VNode =>
  h('button', { type: 'button', 'aria-label': label, title: label, onClick, ...more }, face);

/** A chart that has its layout: the picture, its caption and its tools. */
export const ChartPane = defineComponent(
  (props: Props) => {
    const stage = shallowRef<HTMLElement | null>(null);
    const searchBox = shallowRef<HTMLInputElement | null>(null);
    const { navigation } = props;
    /** A bare layout has no graph, so it cannot be folded. */
    const graph = computed(() => navigation.trail.value.at(-1)?.graph);
    const view = usePanZoom(
      stage,
      () => props.layout,
      () => !!graph.value && (navigation.detail.value === 'plain' || isLarge(graph.value)),
    );

    const query = shallowRef('');
    const matches = computed(() => statesMatching(graph.value ?? props.layout, query.value));
    /** The state that the reader last asked for, by a search or a button. */
    const sought = shallowRef<string>();
    const drawnFor = (id: string | undefined): LaidOutState | undefined => {
      const around = id === undefined ? [] : lineage((graph.value ?? props.layout).states, id);
      return props.layout.states.findLast((state) => around.includes(state.id));
    };
    const picture = computed(() => {
      const found = matches.value.flatMap((id) => drawnFor(id)?.id ?? []);
      return drawChart(props.layout, { ...props.highlights, found, navigable: !!graph.value });
    });
    const descriptions = computed(() => descriptionsOf(props.layout));

    /** Of parallel regions, the one that has just moved. */
    const newest = computed(() => {
      const { active, taken } = props.highlights;
      const lit = props.layout.states.filter(({ id, parent }) => parent !== null && active.includes(id));
      const entered = props.layout.edges
        .filter(({ transitions }) => transitions.some((id) => taken.includes(id)))
        .map(({ target }) => target);
      const wasEntered = ({ id }: LaidOutState): boolean =>
        lineage(props.layout.states, id).some((outer) => entered.includes(outer));
      return lit.findLast(wasEntered) ?? lit.at(-1);
    });

    function reveal(state: LaidOutState | undefined): void {
      if (state) view.reveal(state);
    }

    watch(
      () => props.layout,
      (layout) => {
        view.reset();
        const asked = layout.states.find(({ id, parent }) => id === sought.value && parent !== null);
        reveal(asked ?? newest.value ?? layout.states.find(({ initialArrow }) => initialArrow));
      },
      { immediate: true },
    );
    watch([() => props.highlights.active.join(), () => navigation.follows.value], ([, follows]) => {
      if (!follows) return;
      sought.value = undefined;
      reveal(newest.value);
    });
    // The buttons are drawn anew, and the keyboard must not lose its place.
    watch(
      () => props.layout,
      () => {
        const { value: element } = stage;
        if (!element?.matches(':focus-visible')) return;
        const buttons = [...element.querySelectorAll<SVGElement>('[data-folds]')];
        buttons.find(({ dataset }) => dataset.folds === sought.value)?.focus({ preventScroll: true });
      },
      { flush: 'post' },
    );

    function findNext(step: number): void {
      const at = matches.value.indexOf(sought.value ?? '');
      const id = matches.value.at(at < 0 ? Math.min(step, 0) : (at + step) % matches.value.length);
      if (id === undefined) return;
      sought.value = id;
      navigation.uncover(id);
      reveal(drawnFor(id));
    }

    function goBack(places: number): void {
      sought.value = navigation.trail.value[places]?.focus;
      stage.value?.focus({ preventScroll: true });
      navigation.backTo(places);
    }

    const pointed = shallowRef<string>();
    const detailed = shallowRef(false);

    function point(event: Event): void {
      const ids = [around(event, 'data-transition'), around(event, 'data-state-id')];
      pointed.value = ids.find((id) => descriptions.value.some((one) => one.id === id));
    }

    const actions: Readonly<Record<string, (id: string) => void>> = {
      'data-fires': (id) => props.onFire(id),
      'data-folds': (id) => navigation.toggle((sought.value = id)),
      'data-focuses': navigation.focusOn,
      'data-opens': navigation.open,
    };

    function press(event: Event): void {
      for (const [attribute, act] of Object.entries(actions)) {
        const id = around(event, attribute);
        if (id === undefined) continue;
        event.preventDefault();
        event.stopPropagation();
        // What was pressed may stop being a button, and the keyboard must not lose its place.
        stage.value?.focus({ preventScroll: true });
        act(id);
      }
    }

    function onKeydown(event: KeyboardEvent): void {
      const places = navigation.trail.value.length;
      if (event.key === 'Enter' || event.key === ' ') {
        press(event);
        return;
      }
      if (event.key === '/') searchBox.value?.focus();
      else if (event.key === 'Escape' && places > 1) goBack(places - 1);
      else return;
      event.preventDefault();
      event.stopPropagation();
    }

    const listeners = {
      onClick: press,
      onKeydown,
      onPointerover: point,
      onMouseleave: () => (pointed.value = undefined),
      onFocusin(event: FocusEvent): void {
        point(event);
        const { target } = event;
        if (target instanceof SVGGElement && target.matches(':focus-visible')) view.reveal(target.getBBox());
      },
    };

    function coverage(): VNode[] {
      const { covered } = props.highlights;
      if (!covered) return [];
      const { states, edges } = props.layout;
      const all = new Set(
        graph.value?.transitions.map(({ id }) => id) ??
          [...states, ...edges].flatMap(({ lines }) => lines.flatMap((l) => l.transition ?? [])),
      );
      const seen = [...all].filter((id) => covered.includes(id)).length;
      return [h('span', { class: 'chart-coverage' }, `${seen} of ${all.size} seen`)];
    }

    function trail(): VNode[] {
      const names = navigation.trail.value.map(
        ({ graph: { states }, focus }) => states.find(({ id }) => id === focus)?.key ?? focus,
      );
      if (names.length < 2) return [];
      const steps = names.flatMap((name, index) =>
        index < names.length - 1
          ? [tool(`Back to ${name}`, name, () => goBack(index + 1)), '›']
          : [h('strong', { 'aria-current': 'location' }, name)],
      );
      return [h('nav', { class: 'chart-trail', 'aria-label': 'Way back' }, steps)];
    }

    function search(): VNode[] {
      const { length } = matches.value;
      const at = matches.value.indexOf(sought.value ?? '');
      const box = h('input', {
        ref: searchBox,
        type: 'search',
        placeholder: 'Find',
        'aria-label': 'Find a state, event or tag',
        value: query.value,
        onInput: ({ target }: Event) => (query.value = (target as HTMLInputElement).value),
        onKeydown: (event: KeyboardEvent) => event.key === 'Enter' && findNext(event.shiftKey ? -1 : 1),
      });
      if (query.value.trim() === '') return [box];
      const count = h('span', { role: 'status' }, at < 0 ? `${length} found` : `${at + 1} of ${length}`);
      const next = { type: 'button', title: 'Show the next', 'aria-disabled': length === 0 };
      return [box, h('button', { ...next, onClick: () => findNext(1) }, count)];
    }

    return (): VNode[] => {
      const { layout, highlights, timers, now, notice } = props;
      const { follows, detail } = navigation;
      const all = descriptions.value;
      const shown = detailed.value ? all : captionOf(all, layout, highlights.active, pointed.value);
      const atFit = { 'aria-disabled': !view.zoomed.value };
      const toggle = (): void => void (detailed.value = !detailed.value);
      const stageAttributes = {
        ref: stage,
        class: 'chart-stage',
        tabindex: 0,
        role: 'group',
        'aria-label':
          'Chart. Plus and minus zoom, the arrow keys pan, 0 fits, slash searches and Escape goes back.',
        'data-zoomed': view.zoomed.value || undefined,
        style: { '--chart-aspect': layout.width / layout.height, '--chart-height': `${layout.height}px` },
      };
      return [
        h('div', { class: 'chart-tools' }, [
          ...search(),
          ...coverage(),
          graph.value &&
            tool('Full detail', 'Full', navigation.switchDetail, { 'aria-pressed': detail.value === 'full' }),
          highlights.active.length > 0 &&
            tool('Follow the active state', 'Follow', () => (follows.value = !follows.value), {
              'aria-pressed': follows.value,
            }),
          all.length > 0 && tool('Details', 'Details', toggle, { 'aria-pressed': detailed.value }),
          tool('Zoom out', '−', () => view.zoomBy(1 / ZOOM_STEP), atFit),
          tool('Zoom in', '+', () => view.zoomBy(ZOOM_STEP)),
          tool('Fit', 'Fit', view.fit, atFit),
          ...trail(),
        ]),
        h('div', mergeProps(stageAttributes, { ...view.listeners }, listeners), [
          h('svg', { ...picture.value.attributes, viewBox: view.viewBox.value }, [
            h(Parts, { picture: picture.value }),
            h(TimerBars, { layout, timers, now }),
          ]),
          notice && h('p', { class: 'chart-pending', role: 'status' }, notice),
        ]),
        ...(all.length > 0
          ? [
              h(
                'div',
                { class: 'chart-caption', 'data-detailed': detailed.value || undefined },
                shown.map(described),
              ),
            ]
          : []),
      ];
    };
  },
  {
    props: {
      layout: { type: Object, required: true },
      navigation: { type: Object, required: true },
      notice: { type: String, default: undefined },
      highlights: { type: Object, required: true },
      timers: { type: Array, required: true },
      now: { type: Number, default: undefined },
      onFire: { type: Function as PropType<Props['onFire']>, required: true },
    },
  },
);
