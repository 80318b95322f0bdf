import { heightOf, pointAt } from '../../../../machines/lift/shaft';
import { clamp, subtract, type Vec3 } from '../../../../machines/math';
import { standingBody, type Body } from '../../../../machines/rider/body';
import { isOverFloor, keepInside } from '../../../../machines/rider/frames';
import { hullOf } from '../../../../machines/rider/shove';
import { isInside, nearestClear, supportUnder } from '../../../../machines/rider/space/collision';
import { levelSolids } from '../../../../machines/rider/space/level';
import {
  cabinOrigin,
  stationSolids,
  type LiftThen,
  type Scene,
} from '../../../../machines/rider/space/scene';
import { LANDING_DEPTH, structureOf } from '../../../../machines/rider/space/structure';
import { liftsAround } from '../../../../machines/rider/step';
import { CAPSULE } from '../../../../machines/rider/tuning';
import type { Lift } from '../lift';
import type { World } from '../world';
import { levelIn, type RiderSettings } from './settings';

const MAX_DERIVED = 16;

function liftsIn(world: World, bucket: number): Lift[] {
  const lifts: Lift[] = [];
  for (const entity of world.entities.ground.inBucket(bucket))
    if (entity.kind === 'lift' && lifts.push(entity) === MAX_DERIVED) break;
  return lifts;
}

/** Places `metres` out from the doors of each lift's landing nearest to the ground. */
export function landingSpots(
  world: World,
  settings: RiderSettings,
  bucket: number,
  metres = LANDING_DEPTH - 1,
): Vec3[] {
  const ground = levelIn(settings, bucket).ground ?? 0;
  const spots = liftsIn(world, bucket).flatMap(({ info }): Vec3[] => {
    const [station] = structureOf(info)
      .stations.filter(({ doorways }) => doorways.length > 0)
      .toSorted((a, b) => Math.abs(a.origin[2] - ground) - Math.abs(b.origin[2] - ground));
    const face = station?.doorways[0];
    if (!face) return [];
    const [x, y, z] = station.origin;
    return [[x + face.outX * (face.reach + metres), y + face.outY * (face.reach + metres), z]];
  });
  return spots.length > 0 ? spots : [[0, 0, ground]];
}

export const spawnPoints = (world: World, settings: RiderSettings, bucket: number): readonly Vec3[] =>
  settings.spawns.length > 0 ? settings.spawns : landingSpots(world, settings, bucket);

const isInCabin = (lift: LiftThen, offset: Vec3): boolean =>
  isOverFloor(lift, offset) && offset[2] >= -CAPSULE.stepUp && offset[2] < lift.info.cabin.height;

function isInShaft(lift: LiftThen, position: Vec3): boolean {
  const { shaft, floors, cabin } = lift.info;
  const height = clamp(heightOf(shaft, position), floors[0]?.height ?? 0, floors.at(-1)?.height ?? 0);
  return !cabin.open && isInCabin(lift, subtract(position, pointAt(shaft, height)));
}

/** The floor under a place, however far down. Null if there is none, or if the way there ends in a shaft. */
function settle(scene: Scene, lifts: readonly LiftThen[], position: Vec3, now: number): Body | null {
  const { ground, blocks } = levelSolids(scene.level);
  const hulls = lifts.map((lift) => hullOf(lift, now));
  const stations = lifts.flatMap((lift) => stationSolids(scene.level, lift, position, Infinity, now));
  const solids = [...(ground ? [ground] : []), ...blocks, ...stations, ...hulls];
  const isBlocked = (place: Vec3): boolean => solids.some((solid) => isInside(solid, place, CAPSULE.height));
  const below = supportUnder(solids, position);
  const isFree = !isBlocked(position) || (below && !isBlocked([position[0], position[1], below.top]));
  const clear = isFree ? position : nearestClear(solids, position, CAPSULE.height, CAPSULE.height);
  const under = clear && supportUnder(solids, clear);
  if (!under) return null;
  const feet: Vec3 = [clear[0], clear[1], under.top];
  const platform = lifts[hulls.indexOf(under.solid)];
  const offset = platform && subtract(feet, cabinOrigin(platform, now));
  if (offset && platform.info.cabin.open && isOverFloor(platform, offset))
    return isBlocked(feet) ? null : standingBody([offset[0], offset[1], 0], now, platform.info.id);
  if (lifts.some((lift) => isInShaft(lift, feet))) return null;
  if (!isBlocked(feet)) return standingBody(feet, now);
  // It came down beside something. Pushed off that, it may have no floor.
  const aside = nearestClear(solids, feet, CAPSULE.height, CAPSULE.radius);
  return aside && supportUnder(solids, aside)?.top === aside[2] ? standingBody(aside, now) : null;
}

/** A rider put down at a place in the world: aboard if a cabin is there, and else on the floor below, if it has one. */
export function bodyAt(scene: Scene, position: Vec3, now: number): Body | null {
  const lifts = liftsAround(scene, position, now);
  for (const lift of lifts) {
    const offset = subtract(position, cabinOrigin(lift, now));
    if (lift.info.cabin.open || !isInCabin(lift, offset)) continue;
    return keepInside(standingBody([offset[0], offset[1], 0], now, lift.info.id), lift);
  }
  return lifts.some((lift) => isInShaft(lift, position)) ? null : settle(scene, lifts, position, now);
}

/** A rider at a random spawn point or the next with a floor. Failing those, at a landing, or in a cabin. */
export function spawnedBody(
  world: World,
  settings: RiderSettings,
  bucket: number,
  scene: Scene,
  now: number,
  onUnfit: (point: Vec3) => void,
): Body {
  const points = spawnPoints(world, settings, bucket);
  const first = Math.floor(settings.random() * points.length);
  const cabins = liftsIn(world, bucket).map((lift) => cabinOrigin(lift, now));
  for (const point of [
    ...points.slice(first),
    ...points.slice(0, first),
    ...landingSpots(world, settings, bucket),
    ...cabins,
  ]) {
    const body = bodyAt(scene, point, now);
    if (body) return body;
    onUnfit(point);
  }
  return standingBody(points[first] ?? [0, 0, 0], now);
}
