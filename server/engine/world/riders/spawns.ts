import { heightOf, pointAt } from '../../../../machines/lift/shaft';
import { clamp, subtract, type Vec3 } from '../../../../machines/math';
import { standingBody, type Body } from '../../../../machines/rider/body';
import { isOverFloor } from '../../../../machines/rider/frames';
import { cabinOrigin, type LiftThen, type Scene } from '../../../../machines/rider/space/scene';
import { LANDING_DEPTH, structureOf } from '../../../../machines/rider/space/structure';
import { CAPSULE } from '../../../../machines/rider/tuning';
import type { Lift } from '../lift';
import type { World } from '../world';
import { levelIn, type RiderSettings } from './settings';

const MAX_DERIVED = 16;

/** Places `metres` out from the doors of each lift's landing nearest to the ground. */
export function landingSpots(
  world: World,
  settings: RiderSettings,
  bucket: number,
  metres = LANDING_DEPTH - 1,
): Vec3[] {
  const ground = levelIn(settings, bucket).ground ?? 0;
  const lifts: Lift[] = [];
  for (const entity of world.entities.ground.inBucket(bucket))
    if (entity.kind === 'lift' && lifts.push(entity) === MAX_DERIVED) break;
  const spots = lifts.flatMap(({ info }): Vec3[] => {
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

/** A rider put down at a place in the world: aboard if a cabin is there, and null if that is an empty shaft. */
export function bodyAt(scene: Scene, position: Vec3, now: number): Body | null {
  const lifts = [...scene.liftsNear(position)].flatMap((id) => scene.liftAt(id, now) ?? []);
  for (const lift of lifts) {
    const offset = subtract(position, cabinOrigin(lift, now));
    if (!isInCabin(lift, offset)) continue;
    // With its head in the ceiling, a rider would be pushed out onto the roof.
    const { open, height } = lift.info.cabin;
    const [x, y, z] = offset;
    return standingBody(
      [x, y, open ? z : Math.min(z, Math.max(0, height - CAPSULE.height))],
      now,
      lift.info.id,
    );
  }
  return lifts.some((lift) => isInShaft(lift, position)) ? null : standingBody(position, now);
}
