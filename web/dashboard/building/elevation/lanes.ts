import type { CompartmentDefinition, LiftDefinition } from '../../../../machines/building/building';
import { pointAt, type Floor, type Shaft } from '../../../../machines/lift/shaft';
import { clamp } from '../../../../machines/math';
import { THUMB_PX } from '../../styles/thumb';
import { isNamedBy, labelPx, type LevelMark } from './levelMarks';

export const BUTTON_PX = Math.max(24, THUMB_PX);
/** From a lane's end to the middle of its tag. */
const TAG_GAP_PX = BUTTON_PX / 2 + 8;
export const BOX_M = { width: 1.5, height: 0.9 };
export const VEHICLE_M = { length: 4.4, body: 1.4, clearance: 0.2 };
const HEADROOM_M = 1;
const PIT_M = 0.5;
const WALL_PX = 6;
const TAG_PADDING_PX = 26;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The lowest and highest z of something drawn. */
export interface Span {
  readonly low: number;
  readonly high: number;
}

interface Landing extends Point {
  readonly floor: Floor;
  readonly button: Point;
  /** Where its name starts, unless the margin already names it. */
  readonly label: Point | undefined;
}

interface LaneBase {
  readonly id: string;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** The middle of the name tag. */
  readonly tag: Point;
  readonly boxes: readonly { readonly id: string; readonly tag: Point }[];
}

export interface LiftLane extends LaneBase {
  readonly kind: 'upright' | 'inclined';
  /** The middle of the cabin's floor at height 0, and how far one metre along the shaft moves it. */
  readonly origin: Point;
  readonly step: Point;
  readonly cabin: { readonly width: number; readonly height: number };
  readonly landings: readonly Landing[];
}

export interface VehicleLane extends LaneBase {
  readonly kind: 'vehicle';
}

export type Lane = LiftLane | VehicleLane;

export interface Sheet {
  /** Room in each hall for people who wait. */
  readonly queuePx: number;
  readonly pxPerM: number;
  readonly yOf: (z: number) => number;
  readonly levelMarks: readonly LevelMark[];
}

/** A shaft is turned about z into the plane of the drawing, so one that leans along y still shows its tilt. */
export function slopeOf({ up: [x, y, z] }: Shaft): { run: number; rise: number } {
  const run = Math.hypot(x, y);
  return { run: run < 1e-6 ? 0 : run * Math.sign(Math.abs(x) < 1e-6 ? y : x), rise: z };
}

export const cabinAt = ({ origin, step }: Pick<LiftLane, 'origin' | 'step'>, height: number): Point => ({
  x: origin.x + step.x * height,
  y: origin.y + step.y * height,
});

const ends = ({ floors }: LiftDefinition): number[] => [floors[0]?.height ?? 0, floors.at(-1)?.height ?? 0];

export function liftSpan(lift: LiftDefinition, boxes: readonly CompartmentDefinition[]): Span {
  const levels = ends(lift).map((height) => pointAt(lift.shaft, height)[2]);
  return {
    low: Math.min(...levels) - PIT_M - Math.max(0, ...boxes.map((box) => box.boxTravel)),
    high: Math.max(...levels) + lift.cabin.height + HEADROOM_M,
  };
}

/** The position is the vehicle's underside, but one that is given at street level stands on the street. */
export function vehicleSpan({ position: [, , z], boxTravel }: CompartmentDefinition): Span {
  const legM = boxTravel + VEHICLE_M.clearance;
  const low = z < 0 ? z - legM : Math.max(0, z - legM);
  return { low, high: low + legM + VEHICLE_M.body };
}

/** A box's tag also holds its toggle. */
const boxTagPx = (id: string): number => Math.max(labelPx(id) + TAG_PADDING_PX, BUTTON_PX + 8) + BUTTON_PX;

/** Moves points on along one axis until each is at least `gapPx` beyond the one before. */
export function spread(points: readonly Point[], axis: 'x' | 'y', sign: number, gapPx: number): Point[] {
  let reached = -Infinity;
  return points.map((point) => {
    reached = Math.max(point[axis] * sign, reached + gapPx);
    return { ...point, [axis]: reached * sign };
  });
}

export function liftLane(
  lift: LiftDefinition,
  boxes: readonly CompartmentDefinition[],
  left: number,
  { pxPerM, yOf, levelMarks }: Sheet,
): LiftLane {
  const { run, rise } = slopeOf(lift.shaft);
  const step = { x: run * pxPerM, y: -rise * pxPerM };
  const cabin = { width: lift.cabin.width * pxPerM, height: lift.cabin.height * pxPerM };
  const baseY = yOf(lift.shaft.base[2]);
  const stops = lift.floors.map(({ height }) => cabinAt({ origin: { x: 0, y: baseY }, step }, height));
  const named = lift.floors.map(
    ({ height, name }) => run !== 0 || !isNamedBy(levelMarks, pointAt(lift.shaft, height)[2], name),
  );
  const namesPx = lift.floors.map(({ name }, index) => (named[index] ? labelPx(name) + 4 : 0));

  // Buttons stand beside a steep shaft, and hang under a shallow one, clear of the passing cabin.
  const steep = Math.abs(rise) > 0.3;
  const liftPx = Math.max(BUTTON_PX / 2, Math.min(1.3 * pxPerM, cabin.height / 2));
  const overhangPx = steep ? Math.max(0, (run / rise) * (liftPx + BUTTON_PX / 2)) : 0;
  const beside = cabin.width / 2 + 6 + BUTTON_PX / 2;
  const underneath = !steep || run / rise > 1;
  const wanted = stops.map(({ x, y }) =>
    underneath
      ? { x: x + (steep ? beside : 0), y: y + BUTTON_PX * 0.75 }
      : { x: x + beside + overhangPx, y: y - liftPx },
  );
  const buttons = steep
    ? spread(wanted, 'y', Math.sign(step.y), BUTTON_PX)
    : spread(wanted, 'x', Math.sign(step.x), BUTTON_PX + Math.max(...namesPx));

  // A steep track's names go under its platforms, which keeps the lane narrow.
  const namesBelow = run !== 0 && steep && !underneath;
  const labelOf = ({ x, y }: Point): Point =>
    namesBelow ? { x: x - BUTTON_PX / 2, y: y + liftPx + 12 } : { x: x + BUTTON_PX / 2 + 1, y };

  const xs = [...stops, ...buttons].map(({ x }) => x);
  const from = Math.min(...xs) - cabin.width / 2 - WALL_PX;
  const to = Math.max(
    Math.max(...stops.map(({ x }) => x)) + cabin.width / 2,
    ...buttons.map((at, index) => Math.max(at.x + BUTTON_PX / 2, labelOf(at).x + (namesPx[index] ?? 0))),
  );
  const tagsPx = Math.max(labelPx(lift.id) + TAG_PADDING_PX, ...boxes.map(({ id }) => boxTagPx(id)));
  const width = Math.max(to - from + 4, tagsPx);
  const place = ({ x, y }: Point): Point => ({ x: x - from + left, y });

  const { low, high } = liftSpan(lift, boxes);
  const summit = place((rise < 0 ? stops[0] : stops.at(-1)) ?? { x: 0, y: baseY });
  const middle = left + width / 2;
  const tagX = clamp(summit.x, left + tagsPx / 2, left + width - tagsPx / 2);
  const bottom = yOf(low);
  const tagsY = Math.max(bottom, ...buttons.map(({ y }) => y + BUTTON_PX / 2)) + TAG_GAP_PX;
  return {
    kind: run === 0 ? 'upright' : 'inclined',
    id: lift.id,
    left,
    right: left + width,
    top: yOf(high),
    bottom,
    tag: { x: tagX, y: yOf(high) - TAG_GAP_PX },
    boxes: boxes.map(({ id }, index) => ({ id, tag: { x: middle, y: tagsY + index * (BUTTON_PX + 4) } })),
    origin: place({ x: 0, y: baseY }),
    step,
    cabin,
    landings: lift.floors.map((floor, index) => {
      const stop = place(cabinAt({ origin: { x: 0, y: baseY }, step }, floor.height));
      const button = place(buttons[index] ?? stop);
      const label = named[index] ? labelOf(button) : undefined;
      return { ...stop, floor, button, label };
    }),
  };
}

export function vehicleLane(box: CompartmentDefinition, left: number, { pxPerM, yOf }: Sheet): VehicleLane {
  const { low, high } = vehicleSpan(box);
  const width = Math.max(VEHICLE_M.length * pxPerM, boxTagPx(box.id));
  const tag = { x: left + width / 2, y: yOf(high) - TAG_GAP_PX };
  return {
    kind: 'vehicle',
    id: box.id,
    left,
    right: left + width,
    top: yOf(high),
    bottom: yOf(low),
    tag,
    boxes: [{ id: box.id, tag }],
  };
}
