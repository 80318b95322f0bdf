import { computed, shallowRef, watch, type Ref } from 'vue';
import { clamp } from '../../../../machines/math';
import type { Size } from '../../../vue/useSize';
import type { DraftLift } from '../draft/draft';
import type { Point } from '../drag';
import { topOf } from './floorEdits';
import { RADIANS, sideView } from './lean';

const MARGIN_PX = { x: 200, y: 190 };
/** A shaft with more floors than fit at this pitch is shown in part. */
const MIN_FLOOR_PX = 34;
const MAX_FITTED_SCALE = 36;

export interface ShaftCamera {
  /** Pixels a metre. */
  readonly scale: Readonly<Ref<number>>;
  /** The shaft's direction on the screen, of length 1. */
  readonly axis: Readonly<Ref<Point>>;
  /** Where a height along the shaft is on the screen. */
  readonly place: (height: number) => Point;
  readonly isInView: (point: Point, marginPx?: number) => boolean;
  /** Moves with a drag: where the base of the shaft is on the screen. */
  readonly origin: Ref<Point>;
  readonly fit: (around?: number) => void;
  readonly reveal: (height: number) => void;
  readonly zoom: (factor: number) => void;
}

/** Looks at a shaft from the side. It moves only when told to, so the drawing holds still under a drag. */
export function useShaftCamera(lift: () => DraftLift, size: Readonly<Ref<Size>>): ShaftCamera {
  const scale = shallowRef(1);
  const origin = shallowRef<Point>({ x: 0, y: 0 });
  const axis = computed(() => {
    const angle = sideView(lift().shaft.up).tilt * RADIANS;
    return { x: Math.sin(angle), y: -Math.cos(angle) };
  });
  const place = (height: number): Point => ({
    x: origin.value.x + axis.value.x * height * scale.value,
    y: origin.value.y + axis.value.y * height * scale.value,
  });
  const isInView = ({ x, y }: Point, marginPx = 0): boolean =>
    Math.min(x, y, size.value.width - x, size.value.height - y) >= marginPx;

  function centre(height: number): void {
    origin.value = {
      x: size.value.width / 2 - 16 - axis.value.x * height * scale.value,
      y: size.value.height / 2 + 45 - axis.value.y * height * scale.value,
    };
  }

  function fit(around = 0): void {
    const top = topOf(lift()) || 1;
    const roomPx = Math.min(
      Math.max(60, size.value.width - MARGIN_PX.x) / Math.abs(axis.value.x),
      Math.max(60, size.value.height - MARGIN_PX.y) / Math.abs(axis.value.y),
    );
    const neededPx = (lift().floors.length - 1) * MIN_FLOOR_PX;
    scale.value = Math.min(MAX_FITTED_SCALE, Math.max(roomPx, neededPx) / top);
    const half = Math.min(top, roomPx / scale.value) / 2;
    centre(clamp(around, half, top - half));
  }

  function reveal(height: number): void {
    if (!isInView(place(height), 40)) centre(height);
  }

  function zoom(factor: number): void {
    const next = clamp(scale.value * factor, 0.0001, 400);
    const [x, y, grown] = [size.value.width / 2, size.value.height / 2, next / scale.value];
    origin.value = { x: x + (origin.value.x - x) * grown, y: y + (origin.value.y - y) * grown };
    scale.value = next;
  }

  watch(size, () => fit(), { immediate: true });
  return { scale, axis, origin, place, isInView, fit, reveal, zoom };
}
