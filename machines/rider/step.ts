import { add, distance, scale, type Vec3 } from '../math';
import { heightOf, type Body } from './body';
import { catchInDoorway, stepPushed } from './doorway';
import { face } from './facing';
import { hasLeft, isSealed, keepInside, leave, tryBoarding } from './frames';
import { FLAG, hasFlag, type Controls } from './input';
import { gaitOf, mostGainOf } from './locomotion';
import { hasHeadroom, move, supportUnder, withinReach } from './space/collision';
import { blocksNear, levelSolids } from './space/level';
import { cabinOrigin, cabinSolids, stationSolids, type LiftThen, type Scene } from './space/scene';
import { moved, type Solid } from './space/solid';
import { structureOf } from './space/structure';
import type { Movement } from './tuning';

/** How far from the feet a solid can matter within one step. */
const REACH = 3;

function liftsAround(scene: Scene, position: Vec3, at: number): LiftThen[] {
  // Sorted, because the order of pushes must be the same on server and client.
  return [...scene.liftsNear(position)]
    .sort()
    .map((id) => scene.liftAt(id, at))
    .filter((lift) => lift !== undefined);
}

function worldSolids(scene: Scene, lifts: readonly LiftThen[], position: Vec3, at: number): Solid[] {
  const { ground } = levelSolids(scene.level);
  const solids = [...(ground ? [ground] : []), ...blocksNear(scene.level, position, REACH)];
  for (const lift of lifts) {
    solids.push(...stationSolids(lift, position, REACH, at));
    if (lift.status.leg) continue;
    const origin = cabinOrigin(lift, at);
    const isNear = distance(position, origin) <= structureOf(lift.info).radius + lift.info.cabin.height;
    if (isNear) for (const solid of cabinSolids(lift, at)) solids.push(moved(solid, origin));
  }
  return solids;
}

/** In a cabin the world matters only through an open door. So no speed of the cabin can disturb a rider. */
function solidsAboard(lift: LiftThen, position: Vec3, at: number): Solid[] {
  const own = cabinSolids(lift, at);
  if (lift.status.leg || isSealed(lift)) return own;
  const origin = cabinOrigin(lift, at);
  return [
    ...own,
    ...stationSolids(lift, add(position, origin), REACH, at).map((solid) => moved(solid, scale(origin, -1))),
  ];
}

function walk(body: Body, controls: Controls, around: readonly Solid[], movement: Movement): Body {
  const solids = withinReach(around, body.position, body.velocity, mostGainOf(movement));
  const under = body.grounded ? supportUnder(solids, body.position)?.solid : undefined;
  // Under something low, a rider stays down and cannot jump.
  const isPinned = body.sliding && !hasHeadroom(solids, body.position);
  const allowed = isPinned ? { ...controls, flags: controls.flags & ~FLAG.jump } : controls;
  const gait = gaitOf(
    body,
    allowed,
    under ? [under.slope * under.cos, under.slope * under.sin] : [0, 0],
    movement,
  );
  const sliding = gait.sliding || isPinned;
  const motion = move(
    { position: body.position, velocity: gait.velocity, grounded: gait.grounded },
    solids,
    heightOf({ sliding }),
  );
  // Spelt out, here and in `stepRider`: spreading a body took a sixth of the whole step.
  return {
    lift: body.lift,
    position: motion.position,
    velocity: motion.velocity,
    grounded: motion.grounded,
    sliding: sliding && motion.grounded,
    aiming: body.aiming,
    jump: motion.grounded ? null : gait.jump,
    yaw: body.yaw,
    pitch: body.pitch,
    bodyYaw: body.bodyYaw,
    at: body.at,
    flags: body.flags,
    turning: body.turning,
    pushedAt: body.pushedAt,
  };
}

function stepAboard(body: Body, controls: Controls, lift: LiftThen, at: number, movement: Movement): Body {
  if (body.pushedAt) return stepPushed(body, body.pushedAt, lift, at, movement.gravity);
  const solids = solidsAboard(lift, body.position, at);
  if (isSealed(lift)) return keepInside(walk(keepInside(body, lift), controls, solids, movement), lift);
  const walked = walk(body, controls, solids, movement);
  return hasLeft(walked, lift) ? leave(walked, lift, at) : walked;
}

function stepInWorld(
  body: Body,
  controls: Controls,
  scene: Scene,
  lifts: readonly LiftThen[],
  at: number,
): Body {
  const walked = walk(body, controls, worldSolids(scene, lifts, body.position, at), scene.movement);
  for (const lift of lifts) {
    const wasAbove = body.position[2] - cabinOrigin(scene.liftAt(lift.info.id, body.at) ?? lift, body.at)[2];
    const aboard = tryBoarding(walked, lift, wasAbove, at);
    if (aboard) return aboard;
  }
  return walked;
}

/** Advances a rider by one fixed step, to server time `at`. The server and a predicting client both run this. */
export function stepRider(before: Body, controls: Controls, scene: Scene, at: number): Body {
  const carrier = before.lift === null ? undefined : scene.liftAt(before.lift, at);
  // The rider's lift was removed, or is not known here yet. The server decides where the rider goes.
  if (before.lift !== null && !carrier) return { ...before, at };
  const lifts = carrier ? [carrier] : liftsAround(scene, before.position, at);
  const caught = catchInDoorway(before, scene, lifts, at);
  const lift = lifts.find(({ info }) => info.id === caught.lift);
  const walked = lift
    ? stepAboard(caught, controls, lift, at, scene.movement)
    : stepInWorld(caught, controls, scene, lifts, at);
  const { bodyYaw, turning } = face(walked, controls.yaw);
  return {
    lift: walked.lift,
    position: walked.position,
    velocity: walked.velocity,
    grounded: walked.grounded,
    sliding: walked.sliding,
    aiming: hasFlag(controls, 'aim'),
    jump: walked.jump,
    yaw: controls.yaw,
    pitch: controls.pitch,
    bodyYaw,
    at,
    flags: controls.flags,
    turning,
    pushedAt: walked.pushedAt,
  };
}
