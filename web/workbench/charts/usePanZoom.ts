import { computed, shallowRef, type Ref } from 'vue';
import type { Box, Point, Size } from '../../../machines/workbench/geometry';
import { useSize } from '../../vue/useSize';
import { confined, FITTED, legibleZoom, moved, showing, sight, type Camera, type Scene } from './camera';

export const ZOOM_STEP = 1.4;
const KEY_PAN_PX = 60;
const DRAG_SLOP_PX = 4;
const WHEEL_PX_PER_DOUBLING = 300;
const WHEEL_LINE_PX = 30;
const MIDDLE: Point = { x: 0, y: 0 };
const KEY_PANS = new Map<string, Point>([
  ['ArrowLeft', { x: KEY_PAN_PX, y: 0 }],
  ['ArrowRight', { x: -KEY_PAN_PX, y: 0 }],
  ['ArrowUp', { x: 0, y: KEY_PAN_PX }],
  ['ArrowDown', { x: 0, y: -KEY_PAN_PX }],
]);
const KEY_ZOOMS = new Map(Object.entries({ '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, '0': 0 }));

export interface PanZoom {
  readonly viewBox: Readonly<Ref<string>>;
  readonly zoomed: Readonly<Ref<boolean>>;
  readonly zoomBy: (factor: number) => void;
  readonly fit: () => void;
  /** Goes back to the zoom that a chart opens at. */
  readonly reset: () => void;
  /** Brings a part of the chart into sight. */
  readonly reveal: (box: Box) => void;
  /** For the pane's element. */
  readonly listeners: object;
}

const midpoint = ([a = MIDDLE, b = a]: readonly Point[]): Point => ({
  x: (a.x + b.x) / 2,
  y: (a.y + b.y) / 2,
});
const spread = ([a, b]: readonly Point[]): number => (a && b ? Math.hypot(a.x - b.x, a.y - b.y) || 1 : 1);

const canScroll = (element: Element | null): boolean =>
  element !== null &&
  ((element.scrollHeight > element.clientHeight + 1 &&
    (element === document.scrollingElement || /auto|scroll/.test(getComputedStyle(element).overflowY))) ||
    canScroll(element.parentElement));

/**
 * Pan and zoom by mouse, touch and keyboard. A gesture that cannot move the chart is left to the page.
 * A chart opens fitted, unless it must stay legible and that would shrink it.
 */
export function usePanZoom(
  pane: Readonly<Ref<HTMLElement | null>>,
  chart: () => Size,
  staysLegible = (): boolean => false,
): PanZoom {
  const size = useSize(pane);
  const scene = computed<Scene>(() => ({
    chart: chart(),
    pane: size.value?.width && size.value.height ? size.value : chart(),
  }));
  const wanted = shallowRef<Camera>();
  /** Until the reader moves the camera it keeps to this, whatever size the pane takes. */
  const opening = shallowRef<{ readonly from: Point; readonly box?: Box }>({ from: FITTED });
  const camera = computed(() => {
    if (wanted.value) return confined(wanted.value, scene.value);
    const { from, box } = opening.value;
    const start = confined({ ...from, zoom: staysLegible() ? legibleZoom(scene.value) : 1 }, scene.value);
    return box ? showing(start, scene.value, box) : start;
  });
  let grip: readonly Point[] = [];
  let dragged = false;

  function move(factor: number, from = MIDDLE, to = from): boolean {
    const before = camera.value;
    const after = moved(before, scene.value, factor, from, to);
    const differs = after.zoom !== before.zoom || Math.hypot(after.x - before.x, after.y - before.y) > 1e-6;
    if (differs) wanted.value = after;
    return differs;
  }

  function pointOf({ clientX, clientY }: MouseEvent | Touch): Point {
    const { x, y, width, height } = (pane.value as HTMLElement).getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }

  const holdTouches = (event: TouchEvent): void => void (grip = Array.from(event.touches, pointOf));

  const listeners = {
    onWheel(event: WheelEvent): void {
      const meant = event.ctrlKey || event.metaKey || pane.value?.matches(':focus-within');
      if (!meant && canScroll(pane.value)) return;
      const distancePx = event.deltaY * (event.deltaMode ? WHEEL_LINE_PX : 1);
      const zoomed = move(2 ** (-distancePx / WHEEL_PX_PER_DOUBLING), pointOf(event));
      if (zoomed || event.ctrlKey) event.preventDefault();
    },
    onPointerdown(event: PointerEvent): void {
      dragged = false;
      if (event.pointerType !== 'touch') grip = [pointOf(event)];
    },
    onPointermove(event: PointerEvent): void {
      if (event.pointerType === 'touch') return;
      if (event.buttons !== 1) grip = [];
      const [from, to] = [grip[0], pointOf(event)];
      if (!from || (!dragged && spread([from, to]) < DRAG_SLOP_PX)) return;
      dragged = true;
      pane.value?.setPointerCapture(event.pointerId);
      move(1, from, to);
      grip = [to];
    },
    onTouchstartPassive: holdTouches,
    onTouchend: holdTouches,
    onTouchmove(event: TouchEvent): void {
      const before = grip;
      holdTouches(event);
      if (!event.cancelable) return;
      const shifted = move(spread(grip) / spread(before), midpoint(before), midpoint(grip));
      if (shifted || grip.length > 1) event.preventDefault();
    },
    onKeydown(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (!move(KEY_ZOOMS.get(event.key) ?? 1, MIDDLE, KEY_PANS.get(event.key))) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };

  const seen = computed(() => sight(camera.value, scene.value));
  return {
    viewBox: computed(() => [seen.value.x, seen.value.y, seen.value.width, seen.value.height].join(' ')),
    zoomed: computed(() => camera.value.zoom > 1),
    zoomBy: (factor) => void move(factor),
    fit: () => void (wanted.value = FITTED),
    reset() {
      wanted.value = undefined;
      opening.value = { from: FITTED };
    },
    reveal(box) {
      if (wanted.value) wanted.value = showing(camera.value, scene.value, box);
      else opening.value = { from: camera.value, box };
    },
    listeners,
  };
}
