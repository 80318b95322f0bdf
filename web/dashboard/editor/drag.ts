/** Pixels from the top left of the drawing. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A press that moves less than this is a click. */
const SLOP_PX = 3;

/** Follows a press on part of an SVG drawing until it ends. `moved` is the way from where it began. */
export function drag(
  press: PointerEvent,
  onMove: (moved: Point, event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let hasMoved = false;
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    const moved = { x: event.clientX - press.clientX, y: event.clientY - press.clientY };
    hasMoved ||= Math.hypot(moved.x, moved.y) >= SLOP_PX;
    if (hasMoved) onMove(moved, event);
  };
  const end = (): void => {
    listening.abort();
    onEnd?.();
  };
  addEventListener('pointermove', move, options);
  addEventListener('pointerup', end, options);
  addEventListener('pointercancel', end, options);
}

const ARROWS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: 1 }],
  ['ArrowDown', { x: 0, y: -1 }],
]);

/** Takes an arrow key as steps, with y up: one, or ten with Shift. */
export function arrowSteps(event: KeyboardEvent): Point | undefined {
  const arrow = ARROWS.get(event.key);
  if (!arrow) return undefined;
  event.preventDefault();
  const size = event.shiftKey ? 10 : 1;
  return { x: arrow.x * size, y: arrow.y * size };
}

/** 1 for Page Up, -1 for Page Down, and else 0. */
export const pageSteps = ({ key }: KeyboardEvent): number =>
  Number(key === 'PageUp') - Number(key === 'PageDown');
