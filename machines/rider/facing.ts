import { clamp } from '../math';
import type { Body } from './body';
import { STEP_S } from './tuning';

const MAX_AIM_OFFSET = Math.PI / 2;
const TURN_IN_PLACE_PER_S = 5;
const TURN_MOVING_PER_S = 12;
const STILL_SPEED = 0.2;

/** The shorter way round from one angle to another, from -π to π. */
export const angleBetween = (from: number, to: number): number =>
  Math.atan2(Math.sin(to - from), Math.cos(to - from));

function turnTowards(from: number, to: number, perSecond: number): number {
  const most = perSecond * STEP_S;
  return angleBetween(0, from + clamp(angleBetween(from, to), -most, most));
}

/** Moving, the body faces its motion. Still, it waits until the aim is 90° off, and then turns all the way to it. */
export function face(
  { velocity: [x, y], bodyYaw, turning }: Body,
  yaw: number,
): Pick<Body, 'bodyYaw' | 'turning'> {
  if (Math.hypot(x, y) > STILL_SPEED)
    return { bodyYaw: turnTowards(bodyYaw, Math.atan2(y, x), TURN_MOVING_PER_S), turning: false };
  if (!turning && Math.abs(angleBetween(bodyYaw, yaw)) <= MAX_AIM_OFFSET) return { bodyYaw, turning };
  const turned = turnTowards(bodyYaw, yaw, TURN_IN_PLACE_PER_S);
  return { bodyYaw: turned, turning: Math.abs(angleBetween(turned, yaw)) > 1e-6 };
}
