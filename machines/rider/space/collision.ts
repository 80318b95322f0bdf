import { clamp, magnitude, type Vec3 } from '../../math';
import { CAPSULE, STEP_S } from '../tuning';
import { toLocal, topAt, type Solid } from './solid';

const { radius, stepUp } = CAPSULE;

/** No part of a step is longer than this, so no wall can be skipped. */
const LONGEST_STRIDE = radius * 0.75;
const MAX_STRIDES = 64;
/** A rider stays on an edge until its middle is this far past it. */
const EDGE_GRIP = 0.1;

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
  for (let pass = 0, touched = true; pass < 2 && touched; pass++) {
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
