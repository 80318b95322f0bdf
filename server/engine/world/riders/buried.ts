import type { Vec3 } from '../../../../machines/math';
import { heightOf, type Body } from '../../../../machines/rider/body';
import { move } from '../../../../machines/rider/space/collision';
import { blocksNear, levelSolids, type Level } from '../../../../machines/rider/space/level';
import { toLocal, topAt, type Solid } from '../../../../machines/rider/space/solid';
import { CAPSULE } from '../../../../machines/rider/tuning';

/** A rider who leans on a wall, or into a corner, is not inside it. */
const GRIP = CAPSULE.radius - 0.01;

/** The solid's top, if it reaches into a body of this radius by more than a step. */
function topThrough(solid: Solid, [x, y, z]: Vec3, height: number, radius: number): number | null {
  const [localX, localY] = toLocal(solid, x, y);
  const gap = Math.hypot(
    Math.max(0, Math.abs(localX) - solid.halfX),
    Math.max(0, Math.abs(localY) - solid.halfY),
  );
  const top = topAt(solid, localX);
  return gap <= radius && solid.bottom < z + height - 0.01 && top > z + CAPSULE.stepUp ? top : null;
}

/**
 * Where to put a rider who is inside the level, or null if it is not. A block that only grazes it moves it
 * aside. Otherwise it goes up, to the first place with room, since sideways could be through a wall.
 */
export function wayOutOfBlocks(body: Body, level: Level, before: Level): Vec3 | null {
  const { ground } = levelSolids(level);
  const solids = blocksNear(level, body.position, 3 * CAPSULE.radius);
  if (ground && level.ground !== before.ground) solids.push(ground);
  const isInside = (feet: Vec3, radius: number): boolean =>
    solids.some((solid) => topThrough(solid, feet, heightOf(body), radius) !== null);
  if (!isInside(body.position, GRIP)) return null;
  const aside = move({ ...body, velocity: [0, 0, 0] }, solids, heightOf(body)).position;
  if (!isInside(body.position, 0) && !isInside(aside, GRIP)) return aside;
  const [x, y, z] = body.position;
  const lowestFirst = solids.toSorted((a, b) => a.bottom - b.bottom);
  return [
    x,
    y,
    lowestFirst.reduce((feet, solid) => topThrough(solid, [x, y, feet], CAPSULE.height, GRIP) ?? feet, z),
  ];
}
