import type { Scene } from '../../../machines/rider/space/scene';
import { historyOf } from '../cabinHistory';
import type { World } from '../world';
import { Combat } from './combat';
import type { Rider } from './rider';
import type { RiderSettings } from './settings';
import { landingSpots } from './spawns';

/** Covers the landings of the largest cabin, and a step's reach beyond them. */
const LIFT_REACH_METRES = 48;
const WEAPON_FROM_DOOR_METRES = 1.6;

/** What the riders of one bucket share. */
export interface Arena {
  readonly scene: Scene;
  readonly riders: Set<Rider>;
  readonly combat: Combat | null;
}

export function createArena(
  world: World,
  settings: RiderSettings,
  bucket: number,
  riderNamed: (id: string) => Rider | undefined,
): Arena {
  const history = historyOf(world);
  const scene: Scene = {
    level: settings.level,
    liftAt: (id, at) => history.at(id, at),
    liftsNear: (position) =>
      [...world.entities.ground.near(bucket, position, LIFT_REACH_METRES)].flatMap(({ kind, info }) =>
        kind === 'lift' ? [info.id] : [],
      ),
  };
  if (!settings.combat) return { scene, riders: new Set(), combat: null };
  const weapons =
    settings.weapons.length > 0
      ? settings.weapons
      : landingSpots(world, settings, bucket, WEAPON_FROM_DOOR_METRES);
  return {
    scene,
    riders: new Set(),
    combat: new Combat(scene, weapons, settings.hitMarginMetres, riderNamed),
  };
}
