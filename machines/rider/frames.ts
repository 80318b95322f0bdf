import { add, clamp, subtract, type Vec3 } from '../math';
import type { Body } from './body';
import { cabinOrigin, cabinVelocity, type LiftThen } from './space/scene';
import { isOverPlan, toLocal } from './space/solid';
import { structureOf, WALL } from './space/structure';
import { CAPSULE } from './tuning';

/** Whether a place, given from the middle of the cabin's floor, is over that floor. */
export function isOverFloor({ info }: LiftThen, [x, y]: Vec3): boolean {
  return isOverPlan(structureOf(info).cabin[0], x, y);
}

/** A rider can neither enter nor leave such a cabin. */
export const isSealed = ({ info, status }: LiftThen): boolean =>
  !info.cabin.open && (status.leg !== null || status.state === 'idle');

// A change of frame changes neither position nor velocity in the world.

export function board(body: Body, lift: LiftThen, at: number): Body {
  const position = subtract(body.position, cabinOrigin(lift, at));
  return {
    ...body,
    lift: lift.info.id,
    position,
    velocity: subtract(body.velocity, cabinVelocity(lift, at)),
  };
}

export function leave(body: Body, lift: LiftThen, at: number): Body {
  const velocity = add(body.velocity, cabinVelocity(lift, at));
  return {
    ...body,
    lift: null,
    position: add(body.position, cabinOrigin(lift, at)),
    velocity,
    grounded: body.grounded && !lift.status.leg,
  };
}

export const hasLeft = (body: Body, lift: LiftThen): boolean =>
  body.pushedAt === null && !isOverFloor(lift, body.position);

/**
 * Takes a rider from the world into a cabin that it is now in or on. `wasAbove` is how far over the cabin's
 * floor it stood before the step, so a platform that rose past its feet in one step still catches it.
 */
export function tryBoarding(body: Body, lift: LiftThen, wasAbove: number, at: number): Body | null {
  if (isSealed(lift)) return null;
  const aboard = board(body, lift, at);
  const [x, y, z] = aboard.position;
  if (!isOverFloor(lift, aboard.position) || wasAbove < -CAPSULE.stepUp || z > lift.info.cabin.height)
    return null;
  // A platform that sinks below the ground leaves those on the ground behind.
  if (lift.info.cabin.open && body.grounded && z > 1e-6) return null;
  return z > 1e-6
    ? { ...aboard, grounded: false }
    : {
        ...aboard,
        position: [x, y, 0],
        velocity: [
          aboard.velocity[0],
          aboard.velocity[1],
          Math.max(0, body.velocity[2] > 0 ? aboard.velocity[2] : 0),
        ],
        grounded: body.velocity[2] <= 0,
      };
}

/** Doors that shut in no time, or a cabin that was made smaller, must leave nobody in a wall. */
export function keepInside(body: Body, { info }: LiftThen): Body {
  const [floor] = structureOf(info).cabin;
  const [localX, localY] = toLocal(floor, body.position[0], body.position[1]);
  const [roomX, roomY] = [
    Math.max(0, floor.halfX - WALL - CAPSULE.radius),
    Math.max(0, floor.halfY - WALL - CAPSULE.radius),
  ];
  if (Math.abs(localX) <= roomX + 1e-6 && Math.abs(localY) <= roomY + 1e-6) return body;
  const [x, y] = [clamp(localX, -roomX, roomX), clamp(localY, -roomY, roomY)];
  return {
    ...body,
    position: [x * floor.cos - y * floor.sin, x * floor.sin + y * floor.cos, body.position[2]],
  };
}
