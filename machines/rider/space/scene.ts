import { opennessAt } from '../../lift/doorPhase';
import { speedAt } from '../../lift/leg';
import { findStop, pointAt, type Side } from '../../lift/shaft';
import { liftHeight, type LiftInfo, type LiftStatus } from '../../protocol/lift';
import { add, scale, type Vec3 } from '../../math';
import type { Stance } from '../body';
import type { Movement } from '../tuning';
import type { Level } from './level';
import { bare, moved, type Solid } from './solid';
import { cabinLeaves, landingLeaves, structureOf } from './structure';

export interface LiftThen {
  readonly info: LiftInfo;
  readonly status: LiftStatus;
}

/** The world as a step sees it. Server and client each give their own. */
export interface Scene {
  readonly level: Level;
  readonly movement: Movement;
  /** The state that the lift had at this instant. */
  liftAt(id: string, at: number): LiftThen | undefined;
  /** Ids that include every lift with a part near this place. */
  liftsNear(position: Vec3): Iterable<string>;
}

export const cabinOrigin = ({ info, status }: LiftThen, at: number): Vec3 =>
  pointAt(info.shaft, liftHeight(info, status, at));

export const cabinVelocity = ({ info, status }: LiftThen, at: number): Vec3 =>
  scale(info.shaft.up, status.leg ? speedAt(status.leg, at) : 0);

/** Undefined when the rider's lift is not known. */
export function worldPosition(
  scene: Scene,
  { lift, position }: Pick<Stance, 'lift' | 'position'>,
  at: number,
): Vec3 | undefined {
  if (lift === null) return position;
  const carrier = scene.liftAt(lift, at);
  return carrier && add(position, cabinOrigin(carrier, at));
}

export function doorOpenness({ info, status }: LiftThen, side: Side, at: number): number {
  const opensHere = !status.leg && findStop(info.floors, status.floor)?.sides.includes(side);
  return opensHere ? opennessAt(status, at) : 0;
}

/** The cabin with its doors, from the middle of its floor. */
export function cabinSolids(lift: LiftThen, at: number): Solid[] {
  const structure = structureOf(lift.info);
  const solids = structure.cabinSolids.slice();
  for (const face of structure.doorways) {
    for (const leaf of cabinLeaves(face, doorOpenness(lift, face.side, at))) solids.push(bare(leaf));
  }
  return solids;
}

/** The landings, shaft walls and landing doors within `reach` of a place. Only the cabin's own stop unlocks. */
export function stationSolids(lift: LiftThen, [x, y, z]: Vec3, reach: number, at: number): Solid[] {
  const { stations, radius } = structureOf(lift.info);
  const solids: Solid[] = [];
  for (const { floor, origin, rise, solids: fixed, doorways } of stations) {
    if (
      z < origin[2] - reach ||
      z > origin[2] + rise + reach ||
      Math.hypot(x - origin[0], y - origin[1]) > radius + reach
    )
      continue;
    solids.push(...fixed);
    for (const face of doorways) {
      const openness = floor.floor === lift.status.floor ? doorOpenness(lift, face.side, at) : 0;
      for (const leaf of landingLeaves(face, openness)) solids.push(moved(leaf, origin));
    }
  }
  return solids;
}
