import { distance, subtract, type Vec3 } from '../math';
import { heightOf, type Body } from './body';
import { isInside, nearestClear } from './space/collision';
import { cabinOrigin, cabinVelocity, type LiftThen, type Scene } from './space/scene';
import { moved, type Solid } from './space/solid';
import { structureOf } from './space/structure';
import { CAPSULE } from './tuning';

/** The furthest that a rider is pushed in one step, besides the way that the cabin itself has come. */
export const SHOVE_METRES = 2 * CAPSULE.radius;
/** A cabin that comes further than this in one step crushes what it cannot push so far. */
const MAX_SWEEP_METRES = 2;
/** Metres a second at which a cabin's front sheds a rider, who would otherwise be swept along the track. */
const ASIDE_SPEED = 4;

export const hullOf = (lift: LiftThen, at: number): Solid =>
  moved(structureOf(lift.info).hull, cabinOrigin(lift, at));

/** How far a lift may push a rider in the step from one instant to another. */
export function shoveOf(scene: Scene, lift: LiftThen, from: number, to: number): number {
  const before = scene.liftAt(lift.info.id, from) ?? lift;
  return (
    SHOVE_METRES + Math.min(MAX_SWEEP_METRES, distance(cabinOrigin(before, from), cabinOrigin(lift, to)))
  );
}

/** Moves a rider out of the solids that it is in. With nowhere to go, it is crushed where it stands. */
export function pushClear(body: Body, solids: readonly Solid[], reach: number): Body {
  const position = nearestClear(solids, body.position, heightOf(body), reach);
  if (!position) return { ...body, crushed: true };
  return position[2] > body.position[2]
    ? { ...body, position, velocity: [body.velocity[0], body.velocity[1], 0], grounded: true, jump: null }
    : { ...body, position };
}

export const isMet = (body: Body, lift: LiftThen, at: number): boolean =>
  isInside(hullOf(lift, at), body.position, heightOf(body));

/** Sends a rider who is ahead of a cabin towards the nearer side of its track. */
export function sendAside(body: Body, lift: LiftThen, at: number): Body {
  const [aheadX, aheadY] = cabinVelocity(lift, at);
  const [x, y] = subtract(body.position, cabinOrigin(lift, at));
  if (x * aheadX + y * aheadY <= 0) return body;
  const share = ((Math.sign(y * aheadX - x * aheadY) || 1) * ASIDE_SPEED) / Math.hypot(aheadX, aheadY);
  const velocity: Vec3 = [-aheadY * share, aheadX * share, body.velocity[2]];
  return { ...body, velocity };
}
