import { opennessAt } from '../../lift/doorPhase';
import { speedAt } from '../../lift/leg';
import { findStop, pointAt, type Side } from '../../lift/shaft';
import { liftHeight, type LiftInfo, type LiftStatus } from '../../protocol/lift';
import { add, scale, type Vec3 } from '../../math';
import type { Stance } from '../body';
import { CAPSULE, type Movement } from '../tuning';
import { blocksNear, type Level } from './level';
import { bare, isOverPlan, moved, toLocal, topAt, type Solid } from './solid';
import {
  cabinLeaves,
  clearOf,
  landingLeaves,
  RAIL_HEIGHT,
  structureOf,
  type Part,
  type Station,
} from './structure';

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

/** Whether the level has a floor just beyond a landing's rail, no further up or down than the rail is high. */
function isWayBeyond(level: Level, rail: Solid): boolean {
  if (level.ground !== null && Math.abs(level.ground - rail.bottom) <= 0.5) return true;
  const blocks = blocksNear(level, [rail.x, rail.y, rail.bottom], rail.halfY + 2);
  for (let along = -rail.halfY; along <= rail.halfY; along += CAPSULE.radius) {
    for (const out of [0, 0.5, 1]) {
      const [x, y] = [rail.x + out * rail.cos - along * rail.sin, rail.y + out * rail.sin + along * rail.cos];
      const isFloor = (block: Solid): boolean =>
        isOverPlan(block, x, y) &&
        Math.abs(topAt(block, toLocal(block, x, y)[0]) - rail.bottom) <= RAIL_HEIGHT;
      if (blocks.some(isFloor)) return true;
    }
  }
  return false;
}

const fitted = new WeakMap<Level, WeakMap<LiftInfo, readonly Station[]>>();

/** A lift's stations, less the landings and rails that this level does without. */
export function stationsIn(level: Level, info: LiftInfo): readonly Station[] {
  const known = fitted.get(level)?.get(info);
  if (known) return known;
  const isKept = (part: Part): boolean =>
    part.kind === 'wall' || (level.landings !== false && !(part.kind === 'rail' && isWayBeyond(level, part)));
  const stations = structureOf(info).stations.map((station) => {
    const parts = station.parts.filter(isKept);
    return parts.length < station.parts.length ? { ...station, parts, solids: parts.map(bare) } : station;
  });
  fitted.set(level, (fitted.get(level) ?? new WeakMap<LiftInfo, readonly Station[]>()).set(info, stations));
  return stations;
}

/** The landings, shaft walls and landing doors within `reach` of a place. Only the cabin's own stop unlocks. */
export function stationSolids(
  level: Level,
  lift: LiftThen,
  [x, y, z]: Vec3,
  reach: number,
  at: number,
): Solid[] {
  const { radius } = structureOf(lift.info);
  const solids: Solid[] = [];
  for (const { floor, origin, rise, solids: fixed, doorways, bars } of stationsIn(level, lift.info)) {
    if (
      z < origin[2] - reach ||
      z > origin[2] + rise + reach ||
      Math.hypot(x - origin[0], y - origin[1]) > radius + reach
    )
      continue;
    solids.push(...fixed);
    // Where two stops' doors overlap, that of the stop with the cabin decides.
    const ways = lift.status.leg ? [] : bars.filter((way) => way.floor === lift.status.floor);
    for (const face of doorways) {
      const openness = floor.floor === lift.status.floor ? doorOpenness(lift, face.side, at) : 0;
      for (const leaf of landingLeaves(face, openness)) {
        if (ways.length === 0) solids.push(moved(leaf, origin));
        else solids.push(...clearOf(moved(leaf, origin), ways));
      }
    }
  }
  return solids;
}
