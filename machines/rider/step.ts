import { add, distance, scale, type Vec3 } from '../math';
import { heightOf, type Body } from './body';
import { catchInDoorway, stepPushed } from './doorway';
import { face } from './facing';
import { hasLeft, isSealed, keepInside, leave, tryBoarding } from './frames';
import { FLAG, hasFlag, type Controls } from './input';
import { gaitOf, mostGainOf } from './locomotion';
import { hullOf, isMet, pushClear, sendAside, SHOVE_METRES, shoveOf } from './shove';
import { hasHeadroom, isBuried, isInside, move, supportUnder, withinReach } from './space/collision';
import { blocksNear, levelSolids, type Level } from './space/level';
import { cabinOrigin, cabinSolids, stationSolids, type LiftThen, type Scene } from './space/scene';
import { moved, type Solid } from './space/solid';
import { structureOf } from './space/structure';
import { CAPSULE, type Movement } from './tuning';

/** How far from the feet a solid can matter within one step. */
const REACH = 3;

export function liftsAround(scene: Scene, position: Vec3, at: number): LiftThen[] {
  // Sorted, because the order of pushes must be the same on server and client.
  return [...scene.liftsNear(position)]
    .sort()
    .map((id) => scene.liftAt(id, at))
    .filter((lift) => lift !== undefined);
}

function levelAround(level: Level, position: Vec3): Solid[] {
  const { ground } = levelSolids(level);
  return [...(ground ? [ground] : []), ...blocksNear(level, position, REACH)];
}

function worldSolids(scene: Scene, lifts: readonly LiftThen[], position: Vec3, at: number): Solid[] {
  const solids = levelAround(scene.level, position);
  for (const lift of lifts) {
    solids.push(...stationSolids(scene.level, lift, position, REACH, at));
    if (lift.status.leg) {
      // A moving cabin's roof is walked on. Its sides and underside push, after the walk.
      const hull = lift.info.cabin.open ? null : hullOf(lift, at);
      if (hull && hull.top <= position[2] + CAPSULE.stepUp) solids.push(hull);
      continue;
    }
    const origin = cabinOrigin(lift, at);
    const isNear = distance(position, origin) <= structureOf(lift.info).radius + lift.info.cabin.height;
    if (isNear) for (const solid of cabinSolids(lift, at)) solids.push(moved(solid, origin));
  }
  return solids;
}

/** In a cabin the world matters only through an open door. So no speed of the cabin can disturb a rider. */
function solidsAboard(level: Level, lift: LiftThen, position: Vec3, at: number): Solid[] {
  const own = cabinSolids(lift, at);
  if (lift.status.leg || isSealed(lift)) return own;
  const origin = cabinOrigin(lift, at);
  return [
    ...own,
    ...stationSolids(level, lift, add(position, origin), REACH, at).map((solid) =>
      moved(solid, scale(origin, -1)),
    ),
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

/** The level's blocks that are more than a floor to a rider in this cabin, from the middle of its floor. */
function blocksAboard(level: Level, lift: LiftThen, position: Vec3, at: number): Solid[] {
  const origin = cabinOrigin(lift, at);
  return blocksNear(level, add(position, origin), REACH)
    .map((block) => moved(block, scale(origin, -1)))
    .filter(
      ({ top, slope, halfX }) => top + Math.abs(slope) * halfX > (lift.status.leg ? 0 : CAPSULE.stepUp),
    );
}

/** Nothing shields a rider on an open platform from the level's blocks. */
function stepOnPlatform(body: Body, controls: Controls, scene: Scene, lift: LiftThen, at: number): Body {
  const blocks = blocksAboard(scene.level, lift, body.position, at);
  const solids = [...solidsAboard(scene.level, lift, body.position, at), ...blocks];
  const isStruck = blocks.some((block) => isInside(block, body.position, heightOf(body)));
  const freed = isStruck ? pushClear(body, solids, shoveOf(scene, lift, body.at, at)) : body;
  if (freed.crushed) return freed;
  const walked = walk(freed, controls, solids, scene.movement);
  // A block that takes the rider's weight keeps the rider, and the platform goes on alone.
  if (
    walked.grounded &&
    walked.position[2] > 0 &&
    supportUnder(blocks, walked.position)?.top === walked.position[2]
  )
    return { ...leave(walked, lift, at), velocity: walked.velocity, grounded: true };
  return hasLeft(walked, lift) ? leave(walked, lift, at) : walked;
}

function stepAboard(body: Body, controls: Controls, scene: Scene, lift: LiftThen, at: number): Body {
  const { level, movement } = scene;
  if (body.pushedAt) return stepPushed(body, body.pushedAt, lift, at, movement.gravity);
  if (lift.info.cabin.open) return stepOnPlatform(body, controls, scene, lift, at);
  const solids = solidsAboard(level, lift, body.position, at);
  const inside = keepInside(body, lift);
  if (isSealed(lift)) return keepInside(walk(inside, controls, solids, movement), lift);
  // A cabin shields its riders from a block that it stands in, but they cannot walk out into one.
  const height = heightOf(body);
  const blocks = blocksAboard(level, lift, body.position, at).filter(
    (block) => !isInside(block, inside.position, height),
  );
  const walked = walk(body, controls, [...solids, ...blocks], movement);
  if (!hasLeft(walked, lift)) return walked;
  const left = leave(walked, lift, at);
  return levelAround(level, left.position).some((solid) => isBuried(solid, left.position, heightOf(left)))
    ? {
        ...walked,
        position: [body.position[0], body.position[1], walked.position[2]],
        velocity: [0, 0, walked.velocity[2]],
      }
    : left;
}

function stepInWorld(
  body: Body,
  controls: Controls,
  scene: Scene,
  lifts: readonly LiftThen[],
  at: number,
): Body {
  const solids = worldSolids(scene, lifts, body.position, at);
  const standing = lifts.filter((lift) => isSealed(lift) && !lift.status.leg).map((lift) => hullOf(lift, at));
  // A teleport, a new lift or a new level can put a solid where the rider is.
  const isCovered = [...solids, ...standing].some((solid) => isBuried(solid, body.position, heightOf(body)));
  const freed = isCovered ? pushClear(body, [...solids, ...standing], SHOVE_METRES) : body;
  if (freed.crushed) return freed;
  const walked = walk(freed, controls, solids, scene.movement);
  for (const lift of lifts) {
    const wasAbove = body.position[2] - cabinOrigin(scene.liftAt(lift.info.id, body.at) ?? lift, body.at)[2];
    const aboard = tryBoarding(walked, lift, wasAbove, at);
    if (aboard) return aboard;
  }
  const met = lifts.find((lift) => lift.status.leg && isMet(walked, lift, at));
  if (!met) return walked;
  const moving = lifts.filter(({ status }) => status.leg).map((lift) => hullOf(lift, at));
  return sendAside(
    pushClear(walked, [...solids, ...standing, ...moving], shoveOf(scene, met, body.at, at)),
    met,
    at,
  );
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
    ? stepAboard(caught, controls, scene, lift, at)
    : stepInWorld(caught, controls, scene, lifts, at);
  const { bodyYaw, turning } = face(walked, controls.yaw);
  const after: Body = {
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
  return walked.crushed ? { ...after, crushed: true } : after;
}
