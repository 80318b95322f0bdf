import type { Profile } from '../lift/profile';
import type { Side } from '../lift/shaft';
import type { Vec3 } from '../math';
import type { Body } from './body';
import { board, keepInside } from './frames';
import { doorOpenness, type LiftThen, type Scene } from './space/scene';
import { faceOf, structureOf, WALL, type Face } from './space/structure';
import { CAPSULE, STEP_S } from './tuning';

/** Just short of where a shut leaf stops a rider, so that leaning on the door does not pull anyone through it. */
const SENSOR_HALF_DEPTH = WALL + CAPSULE.radius - 0.01;
/** A lift can change at the very instant of a step, after that step has run. */
const JUST_BEFORE_MS = 0.001;

// Positions here are from the middle of the cabin's floor.

const outOf = ({ outX, outY, reach }: Face, [x, y]: Vec3): number => x * outX + y * outY - reach;

function isInSensor(face: Face, position: Vec3): boolean {
  const along = position[1] * face.outX - position[0] * face.outY;
  const isAtHeight = position[2] > -CAPSULE.stepUp && position[2] < face.doorHeight;
  return (
    isAtHeight &&
    Math.abs(outOf(face, position)) <= SENSOR_HALF_DEPTH &&
    Math.abs(along) <= face.doorHalfWidth
  );
}

/** Whether the rider stands in one of the lift's doorways that is not shut. */
export function isInDoorway(body: Body, lift: LiftThen, at: number): boolean {
  const { position } = body.lift === null ? board(body, lift, at) : body;
  return structureOf(lift.info).faces.some(
    (face) => doorOpenness(lift, face.side, at) > 0 && isInSensor(face, position),
  );
}

/** Doors with a sensor give way, unless they close in spite of it: to nudge, or for a teleport. */
const givesWay = ({ info, status }: LiftThen): boolean =>
  info.tuning.doorSensor === true && !(status.state === 'closing' && (status.obstructed ?? status.nudging));

/** A small cabin has no room for the whole clearance, and its middle is as clear as it gets. */
export const metresToClear = (face: Face, position: Vec3, { doorPushClearance }: Profile): number =>
  Math.max(0, outOf(face, position) + Math.min(face.reach, SENSOR_HALF_DEPTH + doorPushClearance));

/** One step of the push along the sensor's inside axis. The last is cut to what is left, so nobody overshoots. */
function pushInside(face: Face, position: Vec3, profile: Profile): { position: Vec3; isClear: boolean } {
  const left = metresToClear(face, position, profile);
  const metres = Math.min(left, profile.doorPushSpeed * STEP_S);
  return {
    position: [position[0] - face.outX * metres, position[1] - face.outY * metres, position[2]],
    isClear: metres === left || metres === 0,
  };
}

/** Past the end of the dwell the doors are closing, even if this client has not been told yet. */
const hasReopened = ({ status }: LiftThen, at: number): boolean =>
  status.state === 'opening' || (status.state === 'open' && at < (status.dueAt ?? Infinity));

/** A closing doorway takes whoever is in it into the cabin's frame, so the cabin cannot leave without them. */
export function catchInDoorway(
  body: Body,
  scene: Pick<Scene, 'liftAt'>,
  lifts: readonly LiftThen[],
  at: number,
): Body {
  if (body.pushedAt) return lifts.some((lift) => hasReopened(lift, at)) ? { ...body, pushedAt: null } : body;
  for (const lift of lifts) {
    // Judged by the doors of the last step: since then they may have shut altogether, and the cabin gone.
    const before = scene.liftAt(lift.info.id, body.at - JUST_BEFORE_MS) ?? lift;
    for (const face of structureOf(lift.info).faces) {
      const openness = doorOpenness(before, face.side, body.at);
      const isCabinGone = before.status.floor !== lift.status.floor;
      const opennessNow = isCabinGone ? 0 : doorOpenness(lift, face.side, at);
      // A sensor can be told too late, so doors that have shut still take the rider in.
      if (opennessNow >= openness || (opennessNow > 0 && givesWay(lift))) continue;
      const aboard = body.lift === null ? board(body, before, body.at) : body;
      const isShutOut = openness * face.doorHalfWidth < CAPSULE.radius && outOf(face, aboard.position) > WALL;
      if (!isShutOut && isInSensor(face, aboard.position)) return { ...aboard, pushedAt: face.side };
    }
  }
  return body;
}

/** The push takes the place of the controls. Gravity goes on, and doors that shut first hurry it along. */
export function stepPushed(body: Body, side: Side, lift: LiftThen, at: number, gravity: number): Body {
  const { position, isClear } = pushInside(faceOf(lift.info.cabin, side), body.position, lift.info.tuning);
  const fall = body.grounded ? 0 : Math.min(0, body.velocity[2]) - gravity * STEP_S;
  const z = body.grounded ? 0 : Math.max(0, position[2] + fall * STEP_S);
  const pushed: Body = {
    ...body,
    position: [position[0], position[1], z],
    velocity: [0, 0, z > 0 ? fall : 0],
    sliding: false,
    grounded: z === 0,
    jump: z > 0 ? body.jump : null,
    pushedAt: isClear ? null : side,
  };
  return doorOpenness(lift, side, at) > 0 ? pushed : keepInside(pushed, lift);
}
