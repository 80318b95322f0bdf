import { clamp } from '../../../machines/math';
import type { Box, Point, Size } from '../../../machines/workbench/geometry';

/** The point of the chart that is in the middle of the pane, and how many times larger than fitted it is. */
export interface Camera extends Point {
  readonly zoom: number;
}

export interface Scene {
  readonly chart: Size;
  readonly pane: Size;
}

/** A small chart in a large pane is enlarged at most this much. */
const MAX_FITTED_SCALE = 1.35;
const MAX_SCALE = 4;

export const FITTED: Camera = { x: 0, y: 0, zoom: 1 };

const fittedScale = ({ chart, pane }: Scene): number =>
  Math.min(pane.width / chart.width, pane.height / chart.height, MAX_FITTED_SCALE);

/** The zoom at which text has the size that it was laid out for, or more. */
export const legibleZoom = (scene: Scene): number => Math.max(1, 1 / fittedScale(scene));

/** Keeps the chart in sight: centred along a side that fits, and filling the pane along one that does not. */
export function confined(camera: Camera, scene: Scene): Camera {
  const zoom = clamp(camera.zoom, 1, MAX_SCALE / fittedScale(scene));
  const within = (centre: number, side: keyof Size): number => {
    const half = Math.min(scene.pane[side] / (fittedScale(scene) * zoom), scene.chart[side]) / 2;
    return clamp(centre, half, scene.chart[side] - half);
  };
  return { x: within(camera.x, 'width'), y: within(camera.y, 'height'), zoom };
}

/** Zooms about `from` and carries it to `to`. Both are in pixels from the middle of the pane. */
export function moved(camera: Camera, scene: Scene, factor: number, from: Point, to: Point): Camera {
  const { zoom } = confined({ ...camera, zoom: camera.zoom * factor }, scene);
  const along = (axis: keyof Point): number =>
    camera[axis] + (from[axis] / camera.zoom - to[axis] / zoom) / fittedScale(scene);
  return confined({ x: along('x'), y: along('y'), zoom }, scene);
}

const REVEAL_MARGIN_PX = 40;

/** Moves no further than it must to show a box with some room around it, or its corner if it is too large. */
export function showing(camera: Camera, scene: Scene, box: Box): Camera {
  const seen = sight(camera, scene);
  const along = (axis: keyof Point, side: keyof Size): number => {
    const reach = seen[side] / 2 - Math.min(REVEAL_MARGIN_PX, seen[side] / 4);
    return Math.min(Math.max(camera[axis], box[axis] + box[side] - reach), box[axis] + reach);
  };
  return confined({ ...camera, x: along('x', 'width'), y: along('y', 'height') }, scene);
}

/** The part of the chart's plane that the pane shows. */
export function sight({ x, y, zoom }: Camera, scene: Scene): Box {
  const scale = fittedScale(scene) * zoom;
  const [width, height] = [scene.pane.width / scale, scene.pane.height / scale];
  return { x: x - width / 2, y: y - height / 2, width, height };
}
