import { computed, defineComponent, h, mergeProps, shallowRef, type PropType, type VNode } from 'vue';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import { drawChart, type Highlights, type SvgElement } from '../../../machines/workbench/drawing';
import { lineage } from '../../../machines/workbench/graph';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import { TimerBars } from './timerBars';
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
    const isWhole = shallowRef(false);
    const drawn = computed(() => (isWhole.value ? props.layout : (props.layout.outline ?? props.layout)));
    const view = usePanZoom(stage, () => drawn.value);
    const picture = computed(() => drawChart(drawn.value, props.highlights));
    const descriptions = computed(() => descriptionsOf(drawn.value));
    const pointed = shallowRef<string>();
    const detailed = shallowRef(false);

    function point(event: Event): void {
      const ids = [around(event, 'data-transition'), around(event, 'data-state-id')];
      pointed.value = ids.find((id) => descriptions.value.some((one) => one.id === id));
    }

    function fire(event: Event): void {
      const id = around(event, 'data-fires');
      if (id === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      // The label may stop being a button, and the keyboard must not lose its place.
      stage.value?.focus({ preventScroll: true });
      props.onFire(id);
    }

    function switchDrawing(): void {
      isWhole.value = !isWhole.value;
      view.fit();
    }

    const listeners = {
      onClick: fire,
      onKeydown: (event: KeyboardEvent) => (event.key === 'Enter' || event.key === ' ') && fire(event),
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
        [...states, ...edges].flatMap(({ lines }) => lines.flatMap((l) => l.transition ?? [])),
      );
      const seen = [...all].filter((id) => covered.includes(id)).length;
      return [h('span', { class: 'chart-coverage' }, `${seen} of ${all.size} seen`)];
    }

    return (): VNode[] => {
      const { highlights, timers, now } = props;
      const layout = drawn.value;
      const all = descriptions.value;
      const shown = detailed.value ? all : captionOf(all, layout, highlights.active, pointed.value);
      const atFit = { 'aria-disabled': !view.zoomed.value };
      const toggle = (): void => void (detailed.value = !detailed.value);
      const stageAttributes = {
        ref: stage,
        class: 'chart-stage',
        tabindex: 0,
        role: 'group',
        'aria-label': 'Chart. Plus and minus zoom, the arrow keys pan, and 0 fits.',
        'data-zoomed': view.zoomed.value || undefined,
        style: { '--chart-aspect': layout.width / layout.height, '--chart-height': `${layout.height}px` },
      };
      return [
        h('div', mergeProps(stageAttributes, { ...view.listeners }, listeners), [
          h('svg', { ...picture.value.attributes, viewBox: view.viewBox.value }, [
            h(Parts, { picture: picture.value }),
            h(TimerBars, { layout, timers, now }),
          ]),
        ]),
        h('div', { class: 'chart-foot' }, [
          all.length > 0 &&
            h(
              'div',
              { class: 'chart-caption', 'data-detailed': detailed.value || undefined },
              shown.map(described),
            ),
          h('div', { class: 'chart-tools' }, [
            ...coverage(),
            props.layout.outline &&
              tool('Whole chart', 'Whole chart', switchDrawing, { 'aria-pressed': isWhole.value }),
            all.length > 0 && tool('Details', 'Details', toggle, { 'aria-pressed': detailed.value }),
            tool('Zoom out', '−', () => view.zoomBy(1 / ZOOM_STEP), atFit),
            tool('Zoom in', '+', () => view.zoomBy(ZOOM_STEP)),
            tool('Fit', 'Fit', view.fit, atFit),
          ]),
        ]),
      ];
    };
  },
  {
    props: {
      layout: { type: Object, required: true },
      highlights: { type: Object, required: true },
      timers: { type: Array, required: true },
      now: { type: Number, default: undefined },
      onFire: { type: Function as PropType<Props['onFire']>, required: true },
    },
  },
);
