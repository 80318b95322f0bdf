import {
  add,
  clamp,
  distance,
  dot,
  lerp,
  magnitude,
  normalise,
  scale,
  subtract,
  type Vec3,
} from '../../math';
import { heightOf, type Body, type Stance } from '../body';
import { aimDirection } from '../input';
import { blocksNear, levelSolids } from '../space/level';
import { cabinOrigin, cabinSolids, cabinVelocity, stationSolids, type Scene } from '../space/scene';
import { entryShare, type Solid } from '../space/solid';
import { CAPSULE } from '../tuning';
import { muzzleOf, projectileAt, WEAPON, type Shot, type WeaponKind } from './weapon';

/** Cabins and doors are taken to move evenly for this long. */
const SLICE_MS = 10;

/** The shot that a body fires, or null if it points too far from the aim. It keeps its cabin's velocity. */
export function fire(body: Body, direction: Vec3, scene: Scene, kind: WeaponKind): Shot | null {
  if (
    !(magnitude(direction) > 0) ||
    dot(normalise(direction), aimDirection(body)) < Math.cos(WEAPON.maxAimError)
  )
    return null;
  const lift = body.lift === null ? undefined : scene.liftAt(body.lift, body.at);
  const [origin, carried]: [Vec3, Vec3] = lift
    ? [cabinOrigin(lift, body.at), cabinVelocity(lift, body.at)]
    : [
        [0, 0, 0],
        [0, 0, 0],
      ];
  return {
    at: body.at,
    origin: muzzleOf(body, add(body.position, origin)),
    velocity: add(scale(normalise(direction), kind.projectileSpeed), carried),
  };
}

const firstEntry = (solids: readonly Solid[], from: Vec3, to: Vec3): number =>
  solids.reduce((first, solid) => Math.min(first, entryShare(solid, from, to) ?? Infinity), Infinity);

/** The share of the way at which a line, travelled between two instants, first meets something. Infinite if never. */
export function firstSolid(scene: Scene, from: Vec3, to: Vec3, fromAt: number, toAt: number): number {
  const reach = distance(from, to) + 0.5;
  const { ground } = levelSolids(scene.level);
  let first = firstEntry(blocksNear(scene.level, from, reach), from, to);
  let isInCabin = false;
  for (const id of scene.liftsNear(from)) {
    const [before, lift] = [scene.liftAt(id, fromAt), scene.liftAt(id, toAt)];
    if (!before || !lift) continue;
    const [relativeFrom, relativeTo] = [
      subtract(from, cabinOrigin(before, fromAt)),
      subtract(to, cabinOrigin(lift, toAt)),
    ];
    const own = cabinSolids(lift, toAt);
    const inside =
      own[0] &&
      entryShare({ ...own[0], bottom: 0, top: lift.info.cabin.height }, relativeTo, relativeTo) !== null;
    isInCabin ||= inside === true;
    first = Math.min(first, firstEntry(own, relativeFrom, relativeTo));
    // A moving cabin passes through its own stations' fences, and through the ground.
    if (!(inside && lift.status.leg))
      first = Math.min(first, firstEntry(stationSolids(scene.level, lift, from, reach, toAt), from, to));
  }
  return ground && !isInCabin ? Math.min(first, firstEntry([ground], from, to)) : first;
}

/** The flight time at which a projectile first meets something solid between these two, or null. */
export function blockedAt(scene: Scene, shot: Shot, fromMs: number, toMs: number): number | null {
  for (let start = fromMs; start < toMs; start += SLICE_MS) {
    const end = Math.min(toMs, start + SLICE_MS);
    const share = firstSolid(
      scene,
      projectileAt(shot, start),
      projectileAt(shot, end),
      shot.at + start,
      shot.at + end,
    );
    if (share <= 1) return lerp(start, end, share);
  }
  return null;
}

/** Where a line comes nearest to a capsule, and the gap there. The line is given from the capsule's feet. */
export function nearestPass(
  from: Vec3,
  to: Vec3,
  stance: Pick<Stance, 'sliding'>,
): { readonly share: number; readonly gap: number; readonly toAxis: Vec3 } {
  const along = subtract(to, from);
  const [low, high] = [CAPSULE.radius, heightOf(stance) - CAPSULE.radius];
  const nearestTo = (z: number): number =>
    clamp(dot(subtract([0, 0, z], from), along) / (dot(along, along) || 1), 0, 1);
  const level = along[0] * along[0] + along[1] * along[1];
  const besideAxis = level > 0 ? clamp(-(from[0] * along[0] + from[1] * along[1]) / level, 0, 1) : 0;
  // The nearest point is beside the axis or facing one of its ends.
  return [besideAxis, nearestTo(low), nearestTo(high)]
    .map((share) => {
      const point = add(from, scale(along, share));
      const toAxis = subtract([0, 0, clamp(point[2], low, high)], point);
      return { share, gap: magnitude(toAxis) - CAPSULE.radius, toAxis };
    })
    .reduce((best, next) => (next.gap < best.gap ? next : best));
}
