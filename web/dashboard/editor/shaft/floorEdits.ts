import { DEFAULT_SPACING } from '../../../../machines/building/building';
import { tidy } from '../../../../machines/math';
import type { DraftFloor, DraftLift } from '../draft/draft';

export const stopOf = ({ height, align = 0 }: DraftFloor): number => tidy(height + align);

export const labelOf = ({ floor, name }: DraftFloor): string => name ?? String(floor);

export const topOf = ({ floors, shaft }: DraftLift): number =>
  Math.max(0, shaft.length ?? 0, ...floors.map(stopOf));

/** Places in the list of floors, by rising stop. */
export const risingOrder = (floors: readonly DraftFloor[]): number[] =>
  floors
    .map((floor, index) => ({ index, stop: stopOf(floor) }))
    .sort((a, b) => a.stop - b.stop)
    .map(({ index }) => index);

/** The place of the floor that is `steps` above this one, or its own at the end of the shaft. */
export function neighbourOf(floors: readonly DraftFloor[], index: number, steps: number): number {
  const order = risingOrder(floors);
  return order[order.indexOf(index) + steps] ?? index;
}

/** The floors where the cabin starts and is recalled to go back to their defaults once they have gone. */
function withFloors(lift: DraftLift, floors: readonly DraftFloor[]): DraftLift {
  const kept = (number: number | undefined): number | undefined =>
    floors.find(({ floor }) => floor === number)?.floor;
  return { ...lift, floors, initialFloor: kept(lift.initialFloor), recallFloor: kept(lift.recallFloor) };
}

/** A new number takes the start, fire and parking floors along. */
export function changeFloor(lift: DraftLift, index: number, change: Partial<DraftFloor>): DraftLift {
  const before = lift.floors[index];
  if (!before) return lift;
  const after = { ...before, ...change };
  const floors = lift.floors.with(index, after);
  // A number that two floors share does not say which is meant, so whatever names it stays as it is.
  const isShared = floors.some(
    ({ floor }, at) => at !== index && [before.floor, after.floor].includes(floor),
  );
  const isMoved = (number: number | undefined): boolean => number === before.floor && !isShared;
  return {
    ...lift,
    floors,
    ...(isMoved(lift.initialFloor) && { initialFloor: after.floor }),
    ...(isMoved(lift.recallFloor) && { recallFloor: after.floor }),
    ...(isMoved(lift.park?.floor) && { park: { ...lift.park, floor: after.floor } }),
  };
}

export const deleteFloor = (lift: DraftLift, index: number): DraftLift =>
  withFloors(lift, lift.floors.toSpliced(index, 1));

/** Adds to the end of the list a floor half way to the next one up, or a storey above the top. */
export function addFloorAbove(lift: DraftLift, index: number): DraftLift {
  const { floors } = lift;
  const heightAt = (steps: number): number => floors[neighbourOf(floors, index, steps)]?.height ?? 0;
  const [below, here, above] = [heightAt(-1), heightAt(0), heightAt(1)];
  const height = tidy(above > here ? (here + above) / 2 : here + (here - below || DEFAULT_SPACING));
  const taken = new Set(floors.map(({ floor }) => floor));
  let floor = floors[index]?.floor ?? 0;
  while (taken.has(floor)) floor++;
  const length = lift.shaft.length === undefined ? undefined : Math.max(lift.shaft.length, height);
  return { ...lift, shaft: { ...lift.shaft, length }, floors: [...floors, { floor, height }] };
}

/** Replaces the floors with evenly spaced ones. A number that stays keeps its name and doors. */
export function dropFloors(lift: DraftLift, count: number, spacing: number, first: number): DraftLift {
  const before = new Map(lift.floors.map((entry) => [entry.floor, entry]));
  const floors = Array.from({ length: count }, (_, step) => {
    const { name, sides } = before.get(first + step) ?? {};
    return { floor: first + step, name, height: tidy(step * spacing), sides };
  });
  return withFloors({ ...lift, shaft: { ...lift.shaft, length: undefined } }, floors);
}
