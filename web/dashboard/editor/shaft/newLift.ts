import { DEFAULT_CABIN, DEFAULT_SPACING } from '../../../../machines/building/building';
import type { Draft, DraftLift } from '../draft/draft';
import { dropFloors, topOf } from './floorEdits';

const FLOORS = 4;
const CLEARANCE_METRES = 0.5;

/** How far a cabin reaches from its shaft's axis, whichever way it faces. */
const reachOf = (cabin: DraftLift['cabin']): number =>
  Math.hypot(cabin?.width ?? DEFAULT_CABIN.width, cabin?.depth ?? DEFAULT_CABIN.depth) / 2;

/** Along one axis of the plan, where a new shaft would be too near to this lift's travel. */
function keptClear(lift: DraftLift, axis: 0 | 1): { from: number; to: number } {
  const { base, up } = lift.shaft;
  const ends = [base[axis], base[axis] + up[axis] * topOf(lift)];
  const margin = reachOf(lift.cabin) + reachOf(undefined) + CLEARANCE_METRES;
  return { from: Math.min(...ends) - margin, to: Math.max(...ends) + margin };
}

/** An upright lift in the first free place towards +x from `beside`. */
export function newLift(id: string, { lifts }: Draft, beside: DraftLift | undefined): DraftLift {
  const [start, y, bottom] = beside?.shaft.base ?? [0, 0, 0];
  // Its floors count from 0, so it stands level with its neighbour's floor 0, not in the basement.
  const z =
    bottom + (beside?.floors.find(({ floor }) => floor === 0)?.height ?? 0) * (beside?.shaft.up[2] ?? 1);
  const x = [...lifts.values()]
    .filter(({ bucket = 0 }) => bucket === (beside?.bucket ?? 0))
    .filter((lift) => keptClear(lift, 1).from < y && y < keptClear(lift, 1).to)
    .map((lift) => keptClear(lift, 0))
    .sort((a, b) => a.from - b.from)
    .reduce((free, { from, to }) => (from < free && free < to ? Math.ceil(to) : free), start);
  const shaft = { base: [x, y, z], up: [0, 0, 1] } as const;
  return dropFloors({ id, bucket: beside?.bucket, shaft, floors: [] }, FLOORS, DEFAULT_SPACING, 0);
}
