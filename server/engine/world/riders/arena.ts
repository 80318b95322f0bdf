import type { LiftInfo } from '../../../../machines/protocol/lift';
import { DEFAULT_KIND_NAME } from '../../../../machines/rider/combat/weapon';
import type { Scene } from '../../../../machines/rider/space/scene';
import { structureOf } from '../../../../machines/rider/space/structure';
import type { Vec3 } from '../../../../machines/math';
import { historyOf } from '../cabinHistory';
import type { World } from '../world';
import { Combat, type Targets } from './combat';
import type { Rider } from './rider';
import { levelIn, type RiderSettings } from './settings';
import { landingSpots } from './spawns';

/** Covers the landings of the largest cabin, and a step's reach beyond them. */
const LIFT_REACH_METRES = 48;
/** More than a step, a slice of flight or a hand reaches. */
const TOUCH_METRES = 4;
/** Places in one square share a search for lifts. */
const SQUARE_METRES = 4;
const MAX_SQUARES = 4096;
const WEAPON_FROM_DOOR_METRES = 1.6;

/** What the riders of one bucket share. */
export interface Arena {
  readonly scene: Scene;
  readonly riders: Set<Rider>;
  readonly combat: Combat | null;
}

/** Seen from above, whether a place in the square round this one may be near enough to the shaft's line to touch a cabin or a landing. */
function mayTouch(info: LiftInfo, position: Vec3): boolean {
  const { base, up } = info.shaft;
  const [x, y] = [position[0] - base[0], position[1] - base[1]];
  const lean = up[0] * up[0] + up[1] * up[1];
  const along = lean > 0 ? (x * up[0] + y * up[1]) / lean : 0;
  return (
    (x - along * up[0]) ** 2 + (y - along * up[1]) ** 2 <=
    (structureOf(info).radius + TOUCH_METRES + SQUARE_METRES * Math.SQRT1_2) ** 2
  );
}

function liftFinder({ entities: { ground } }: World, bucket: number): Scene['liftsNear'] {
  const squares = new Map<number, { column: number; row: number; ids: string[] }>();
  let { revision } = ground;
  return (position) => {
    if (revision !== ground.revision || squares.size > MAX_SQUARES) squares.clear();
    ({ revision } = ground);
    const column = Math.round(position[0] / SQUARE_METRES);
    const row = Math.round(position[1] / SQUARE_METRES);
    const key = ((column & 0x7fff) << 15) | (row & 0x7fff);
    const known = squares.get(key);
    if (known?.column === column && known.row === row) return known.ids;
    const middle: Vec3 = [column * SQUARE_METRES, row * SQUARE_METRES, 0];
    const ids: string[] = [];
    for (const entity of ground.near(bucket, middle, LIFT_REACH_METRES + SQUARE_METRES))
      if (entity.kind === 'lift' && mayTouch(entity.info, middle)) ids.push(entity.info.id);
    squares.set(key, { column, row, ids });
    return ids;
  };
}

export function createArena(world: World, settings: RiderSettings, bucket: number, targets: Targets): Arena {
  const history = historyOf(world);
  const scene: Scene = {
    get level() {
      return levelIn(settings, bucket);
    },
    movement: settings.movement,
    liftAt: (id, at) => history.at(id, at),
    liftsNear: liftFinder(world, bucket),
  };
  if (!settings.combat) return { scene, riders: new Set(), combat: null };
  const weapons =
    settings.weapons.length > 0
      ? settings.weapons
      : landingSpots(world, settings, bucket, WEAPON_FROM_DOOR_METRES).map((position) => ({
          position,
          kind: DEFAULT_KIND_NAME,
        }));
  return {
    scene,
    riders: new Set(),
    combat: new Combat(scene, weapons, settings, targets),
  };
}
