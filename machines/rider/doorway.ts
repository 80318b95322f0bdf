import type { Profile } from '../lift/profile';
import type { Vec3 } from '../vector';
import { WALL, type Face } from './space/structure';
import { CAPSULE, STEP_S } from './tuning';

/** Just short of where a shut leaf stops a rider, so that leaning on the door does not pull anyone through it. */
const SENSOR_HALF_DEPTH = WALL + CAPSULE.radius - 0.01;

// Positions here are from the middle of the cabin's floor.

const outOf = ({ outX, outY, reach }: Face, [x, y]: Vec3): number => x * outX + y * outY - reach;

export function isInSensor(face: Face, position: Vec3): boolean {
  const along = position[1] * face.outX - position[0] * face.outY;
  const isAtHeight = position[2] > -CAPSULE.stepUp && position[2] < face.doorHeight;
  return (
    isAtHeight &&
    Math.abs(outOf(face, position)) <= SENSOR_HALF_DEPTH &&
    Math.abs(along) <= face.doorHalfWidth
  );
}

/** One step of the push along the sensor's inside axis. The last is cut to what is left, so nobody overshoots. */
export function pushInside(
  face: Face,
  position: Vec3,
  { doorPushSpeed, doorPushClearance }: Profile,
): { position: Vec3; isClear: boolean } {
  // A small cabin has no room for the whole clearance, and its middle is as clear as it gets.
  const left = Math.max(
    0,
    outOf(face, position) + Math.min(face.reach, SENSOR_HALF_DEPTH + doorPushClearance),
  );
  const metres = Math.min(left, doorPushSpeed * STEP_S);
  return {
    position: [position[0] - face.outX * metres, position[1] - face.outY * metres, position[2]],
    isClear: metres === left || metres === 0,
  };
}
