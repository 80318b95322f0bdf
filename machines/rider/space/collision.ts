import { clamp, distance, magnitude, type Vec3 } from '../../math';
import { CAPSULE, STEP_S } from '../tuning';
import { entryShare, toLocal, topAt, type Solid } from './solid';

const { radius, stepUp } = CAPSULE;

/** No part of a step is longer than this, so no wall can be skipped. */
const LONGEST_STRIDE = radius * 0.75;
const MAX_STRIDES = 64;
/** A rider stays on an edge until its middle is this far past it. */
const EDGE_GRIP = 0.1;
/** Left deeper in a wall than this, a rider is forcing a gap that is too narrow. */
const WEDGED = 0.1;
const SEARCH_TURNS = 16;
const SEARCH_RINGS = 8;

export interface Motion {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly grounded: boolean;
}

/** The highest top that is under the rider, and no more than a step up. */
export function supportUnder(
  solids: readonly Solid[],
  [x, y, z]: Vec3,
): { readonly top: number; readonly solid: Solid } | null {
  let best = null;
  for (const solid of solids) {
    const [localX, localY] = toLocal(solid, x, y);
    if (Math.abs(localX) > solid.halfX + EDGE_GRIP || Math.abs(localY) > solid.halfY + EDGE_GRIP) continue;
    const top = topAt(solid, localX);
    if (top <= z + stepUp && (!best || top > best.top)) best = { top, solid };
  }
  return best;
}

/** The way out of a solid's side, as a unit normal and a depth, or null if the rider is clear of it. */
function wayOut(
  solid: Solid,
  [x, y, z]: Vec3,
  height: number,
): readonly [x: number, y: number, depth: number] | null {
  if (solid.bottom >= z + height - 1e-6) return null;
  const [localX, localY] = toLocal(solid, x, y);
  if (topAt(solid, localX) <= z + stepUp) return null;
  let [outX, outY] = [
    localX - clamp(localX, -solid.halfX, solid.halfX),
    localY - clamp(localY, -solid.halfY, solid.halfY),
  ];
  const gap = Math.sqrt(outX * outX + outY * outY);
  if (gap >= radius - 1e-9) return null;
  let depth = radius - gap;
  if (gap > 0) [outX, outY] = [outX / gap, outY / gap];
  else {
    const [insideX, insideY] = [solid.halfX - Math.abs(localX), solid.halfY - Math.abs(localY)];
    [outX, outY] = insideX < insideY ? [Math.sign(localX) || 1, 0] : [0, Math.sign(localY) || 1];
    depth += Math.min(insideX, insideY);
  }
  return [outX * solid.cos - outY * solid.sin, outX * solid.sin + outY * solid.cos, depth];
}

/** Whether a rider is in a solid's side by more than `depth`. */
export const isInside = (solid: Solid, position: Vec3, height: number, depth = 1e-6): boolean =>
  (wayOut(solid, position, height)?.[2] ?? 0) > depth;

/** Whether a rider's very middle is in a solid, which no walking brings about. */
export const isBuried = (solid: Solid, position: Vec3, height: number): boolean =>
  isInside(solid, position, height, radius);

const deepestOf = (solids: readonly Solid[], position: Vec3, height: number): number =>
  solids.reduce((deepest, solid) => Math.max(deepest, wayOut(solid, position, height)?.[2] ?? 0), 0);

/** The nearest place within `reach` that is clear of every solid, and not beyond one. Null if there is none. */
export function nearestClear(
  solids: readonly Solid[],
  from: Vec3,
  height: number,
  reach: number,
): Vec3 | null {
  const places: Vec3[] = [];
  const [x, y, z] = from;
  for (const solid of solids) {
    const way = wayOut(solid, from, height);
    if (!way) continue;
    places.push([x + way[0] * way[2], y + way[1] * way[2], z], [x, y, topAt(solid, toLocal(solid, x, y)[0])]);
  }
  for (let turn = 0; turn < SEARCH_TURNS; turn++) {
    const angle = (2 * Math.PI * turn) / SEARCH_TURNS;
    for (let ring = 1; ring <= SEARCH_RINGS; ring++) {
      const metres = (reach * ring) / SEARCH_RINGS;
      places.push([x + Math.cos(angle) * metres, y + Math.sin(angle) * metres, z]);
    }
  }
  const walls = solids.filter((solid) => !isBuried(solid, from, height));
  const isReached = (to: Vec3): boolean =>
    [stepUp + 0.01, height / 2, height - 0.01].every((up) =>
      walls.every((wall) => entryShare(wall, [x, y, z + up], [to[0], to[1], to[2] + up]) === null),
    );
  return (
    places
      .filter((place) => distance(place, from) <= reach + 1e-6)
      .sort((a, b) => distance(a, from) - distance(b, from))
      .find((place) => !solids.some((solid) => isInside(solid, place, height)) && isReached(place)) ?? null
  );
}

function ceilingOver(solids: readonly Solid[], [x, y, z]: Vec3, height: number): number {
  let lowest = Infinity;
  for (const solid of solids) {
    if (solid.bottom < z + height - 1e-6 || solid.bottom >= lowest) continue;
    const [localX, localY] = toLocal(solid, x, y);
    const [outX, outY] = [
      Math.max(0, Math.abs(localX) - solid.halfX),
      Math.max(0, Math.abs(localY) - solid.halfY),
    ];
    if (Math.hypot(outX, outY) < radius - 1e-6) lowest = solid.bottom;
  }
  return lowest;
}

export const hasHeadroom = (solids: readonly Solid[], position: Vec3): boolean =>
  ceilingOver(solids, position, CAPSULE.slideHeight) >= position[2] + CAPSULE.height - 1e-6;

function stride(
  { position, velocity, grounded }: Motion,
  solids: readonly Solid[],
  height: number,
  seconds: number,
): Motion {
  let [speedX, speedY, speedZ] = velocity;
  let at: Vec3 = [position[0] + speedX * seconds, position[1] + speedY * seconds, position[2]];
  // The second pass settles a corner, where one wall pushes into another.
  let touched = true;
  for (let pass = 0; pass < 2 && touched; pass++) {
    touched = false;
    for (const solid of solids) {
      const way = wayOut(solid, at, height);
      if (!way) continue;
      const [normalX, normalY, depth] = way;
      const into = Math.min(0, speedX * normalX + speedY * normalY);
      at = [at[0] + normalX * depth, at[1] + normalY * depth, at[2]];
      [speedX, speedY, touched] = [speedX - into * normalX, speedY - into * normalY, true];
    }
  }
  if (touched && deepestOf(solids, at, height) > Math.max(WEDGED, deepestOf(solids, position, height)))
    [at, speedX, speedY] = [position, 0, 0];
  let z = at[2] + speedZ * seconds;
  const highest = speedZ > 0 ? ceilingOver(solids, at, height) - height : Infinity;
  if (z > highest) [z, speedZ] = [highest, 0];
  const floor = supportUnder(solids, at)?.top ?? -Infinity;
  const lands = speedZ <= 0 && z <= floor + (grounded ? stepUp : 0);
  return {
    position: [at[0], at[1], lands ? floor : Math.max(z, floor)],
    velocity: [speedX, speedY, lands ? 0 : speedZ],
    grounded: lands,
  };
}

/** The solids that a rider could touch within a step that adds up to `gain` to its speed, even if a wall pushes it aside. */
export function withinReach(solids: readonly Solid[], position: Vec3, velocity: Vec3, gain: number): Solid[] {
  const reach = 3 * radius + (magnitude(velocity) + gain) * STEP_S;
  return solids.filter((solid) => {
    const offX = position[0] - solid.x;
    const offY = position[1] - solid.y;
    return (
      solid.bottom <= position[2] + CAPSULE.height + reach &&
      solid.top + Math.abs(solid.slope) * solid.halfX >= position[2] - reach &&
      Math.abs(offX * solid.cos + offY * solid.sin) <= solid.halfX + reach &&
      Math.abs(offY * solid.cos - offX * solid.sin) <= solid.halfY + reach
    );
  });
}

/** Moves an upright rider of this height through one step, sliding along what is in the way. */
export function move(start: Motion, solids: readonly Solid[], height: number): Motion {
  const strides = clamp(Math.ceil((magnitude(start.velocity) * STEP_S) / LONGEST_STRIDE), 1, MAX_STRIDES);
  let motion = start;
  for (let done = 0; done < strides; done++) motion = stride(motion, solids, height, STEP_S / strides);
  return motion;
}
