import { LANDING_DEPTH, structureOf } from '../../../machines/rider/space/structure';
import type { Vec3 } from '../../../machines/vector';
import type { World } from '../world';
import type { RiderSettings } from './settings';

const MAX_DERIVED = 16;

/** Places `metres` out from the doors of each lift's landing nearest to the ground. */
export function landingSpots(
  world: World,
  { level }: RiderSettings,
  bucket: number,
  metres = LANDING_DEPTH - 1,
): Vec3[] {
  const ground = level.ground ?? 0;
  const lifts = [...world.lifts.values()].filter(({ info }) => info.bucket === bucket).slice(0, MAX_DERIVED);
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
