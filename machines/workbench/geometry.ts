export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

const CORNER_RADIUS_PX = 6;
const ARROW_LENGTH_PX = 7;
const ARROW_HALF_WIDTH_PX = 3.2;

const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);
const coordinates = ({ x, y }: Point): string => `${+x.toFixed(1)} ${+y.toFixed(1)}`;

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export const routeLength = (points: readonly Point[]): number =>
  points.reduce((sum, point, index) => sum + distance(points[index - 1] ?? point, point), 0);

/** SVG path data for a route, with its corners rounded. It stops short, under the arrowhead. */
export function routePath(points: readonly Point[]): string {
  return points
    .map((point, index) => {
      const before = points[index - 1];
      const after = points[index + 1];
      if (!before) return `M${coordinates(point)}`;
      if (!after) return `L${coordinates(towards(point, before, 2))}`;
      const radius = Math.min(CORNER_RADIUS_PX, distance(before, point) / 2, distance(point, after) / 2);
      const [start, end] = [towards(point, before, radius), towards(point, after, radius)];
      return `L${coordinates(start)}Q${coordinates(point)} ${coordinates(end)}`;
    })
    .join('');
}

/** SVG path data for the arrowhead at a route's end. */
export function arrowheadPath(points: readonly Point[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const base = towards(tip, before, ARROW_LENGTH_PX);
  const slope = ARROW_HALF_WIDTH_PX / ARROW_LENGTH_PX;
  const [dx, dy] = [(tip.y - base.y) * slope, (base.x - tip.x) * slope];
  const corner = (side: number): string => coordinates({ x: base.x + side * dx, y: base.y + side * dy });
  return `M${coordinates(tip)}L${corner(1)}L${corner(-1)}Z`;
}
