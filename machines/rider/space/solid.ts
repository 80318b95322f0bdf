import { clamp, type Vec3 } from '../../math';

/** An upright box, turned about z. With a slope its top is a ramp. */
export interface Solid {
  /** The middle of its plan. */
  readonly x: number;
  readonly y: number;
  /** Its own x axis in the world. */
  readonly cos: number;
  readonly sin: number;
  readonly halfX: number;
  readonly halfY: number;
  readonly bottom: number;
  /** At the middle. */
  readonly top: number;
  /** Metres that the top rises for each along its own x. */
  readonly slope: number;
}

export function toLocal(solid: Solid, x: number, y: number): [x: number, y: number] {
  const [offX, offY] = [x - solid.x, y - solid.y];
  return [offX * solid.cos + offY * solid.sin, offY * solid.cos - offX * solid.sin];
}

export const topAt = (solid: Solid, localX: number): number =>
  solid.top + solid.slope * clamp(localX, -solid.halfX, solid.halfX);

export const moved = (solid: Solid, by: Vec3): Solid => ({
  x: solid.x + by[0],
  y: solid.y + by[1],
  cos: solid.cos,
  sin: solid.sin,
  halfX: solid.halfX,
  halfY: solid.halfY,
  bottom: solid.bottom + by[2],
  top: solid.top + by[2],
  slope: solid.slope,
});

export function isOverPlan(solid: Solid, x: number, y: number): boolean {
  const [localX, localY] = toLocal(solid, x, y);
  return Math.abs(localX) <= solid.halfX && Math.abs(localY) <= solid.halfY;
}

export type Span = readonly [from: number, to: number];

/** Faces this close only touch. */
const TOUCH = 1e-6;

/** What two boxes share, in the first one's axes, or null. They must be flat, and square to each other. */
export function sharedPart(solid: Solid, other: Solid): readonly [x: Span, y: Span, z: Span] | null {
  const [x, y] = toLocal(solid, other.x, other.y);
  const isParallel = Math.abs(solid.cos * other.cos + solid.sin * other.sin) > 0.5;
  const [halfX, halfY] = isParallel ? [other.halfX, other.halfY] : [other.halfY, other.halfX];
  const spans = [
    [Math.max(-solid.halfX, x - halfX), Math.min(solid.halfX, x + halfX)],
    [Math.max(-solid.halfY, y - halfY), Math.min(solid.halfY, y + halfY)],
    [Math.max(solid.bottom, other.bottom), Math.min(solid.top, other.top)],
  ] as const;
  return spans.every(([from, to]) => to - from > TOUCH) ? spans : null;
}

/** The pieces that are left of a box when another, square to it, is cut out. */
export function without<T extends Solid>(solid: T, hole: Solid): T[] {
  const shared = sharedPart(solid, hole);
  if (!shared) return [solid];
  const [x, y, z] = shared;
  const allY: Span = [-solid.halfY, solid.halfY];
  const allZ: Span = [solid.bottom, solid.top];
  const pieces: (readonly [Span, Span, Span])[] = [
    [[-solid.halfX, x[0]], allY, allZ],
    [[x[1], solid.halfX], allY, allZ],
    [x, [-solid.halfY, y[0]], allZ],
    [x, [y[1], solid.halfY], allZ],
    [x, y, [solid.bottom, z[0]]],
    [x, y, [z[1], solid.top]],
  ];
  return pieces
    .filter((spans) => spans.every(([from, to]) => to - from > TOUCH))
    .map(([[fromX, toX], [fromY, toY], [bottom, top]]) => {
      const [middleX, middleY] = [(fromX + toX) / 2, (fromY + toY) / 2];
      return {
        ...solid,
        x: solid.x + middleX * solid.cos - middleY * solid.sin,
        y: solid.y + middleX * solid.sin + middleY * solid.cos,
        halfX: (toX - fromX) / 2,
        halfY: (toY - fromY) / 2,
        bottom,
        top,
      };
    });
}

/** The share of the way from `from` to `to` at which a line enters the solid, or null if it does not. */
export function entryShare(solid: Solid, from: Vec3, to: Vec3): number | null {
  const [[fromX, fromY], [toX, toY]] = [toLocal(solid, from[0], from[1]), toLocal(solid, to[0], to[1])];
  // Each pair is how far outside one face the line's two ends are.
  const faces = [
    [fromX - solid.halfX, toX - solid.halfX],
    [-fromX - solid.halfX, -toX - solid.halfX],
    [fromY - solid.halfY, toY - solid.halfY],
    [-fromY - solid.halfY, -toY - solid.halfY],
    [solid.bottom - from[2], solid.bottom - to[2]],
    [from[2] - solid.top - solid.slope * fromX, to[2] - solid.top - solid.slope * toX],
  ] as const;
  let [enters, leaves] = [0, 1];
  for (const [before, after] of faces) {
    if (before > 0 && after > 0) return null;
    if (before > 0) enters = Math.max(enters, before / (before - after));
    else if (after > 0) leaves = Math.min(leaves, before / (before - after));
  }
  return enters <= leaves ? enters : null;
}

/** Collision loops run several times faster when every solid that they meet has the one shape that `moved` makes. */
export const bare = (solid: Solid): Solid => moved(solid, [0, 0, 0]);
