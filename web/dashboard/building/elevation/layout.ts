import type { CompartmentDefinition, LiftDefinition } from '../../../../machines/building/building';
import { clamp } from '../../../../machines/math';
import type { Size } from '../../../vue/useSize';
import { chooseLevelMarks, type LevelMark } from './levelMarks';
import { carsOf } from './hallCalls';
import { hallOf, type Hall } from './halls';
import {
  BUTTON_PX,
  liftLane,
  liftSpan,
  slopeOf,
  vehicleLane,
  vehicleSpan,
  type Lane,
  type Span,
} from './lanes';

/** The building as drawn, in pixels. Heights and tilts are true; sideways, each shaft has a lane of its own. */
export interface Layout extends Size {
  readonly pxPerM: number;
  /** Where z = 0 is, unless that is far from everything. */
  readonly groundY: number | undefined;
  readonly levelMarks: readonly (LevelMark & { readonly y: number })[];
  readonly levelMarkX: number;
  readonly levelMarkRight: number;
  readonly lanes: readonly Lane[];
  readonly halls: readonly Hall[];
}

const MARGIN_PX = { top: 56 + BUTTON_PX, right: 14, bottom: 32 + BUTTON_PX, left: 8 };
const MIN_PX_PER_M = 7;
const MAX_PX_PER_M = 40;
/** Floors closer than this are not worth enlarging the drawing for. Their buttons are spread instead. */
const TIGHTEST_FLOORS_M = 2;
const GROUND_REACH_M = 12;
/** Open air between things that are not one building. */
const GAP_PX = 10;
const FIT_STEP = 0.985;

function tightestFloorsM(lifts: readonly LiftDefinition[]): number {
  let tightest = Infinity;
  for (const { floors } of lifts)
    floors.forEach(({ height }, index) => {
      tightest = Math.min(tightest, height - (floors[index - 1]?.height ?? -Infinity));
    });
  return Math.max(tightest, TIGHTEST_FLOORS_M);
}

/** Uses the largest scale that fits `room`, but overflows it rather than crowd the buttons. */
export function layOut(
  lifts: readonly LiftDefinition[],
  boxes: readonly CompartmentDefinition[],
  room: Size,
  queuePx = 0,
): Layout {
  const boxesOf = (lift: LiftDefinition): CompartmentDefinition[] =>
    boxes.filter((box) => box.lift === lift.id);
  const vehicles = boxes.filter((box) => box.lift === null);
  const spans: Span[] = [...lifts.map((lift) => liftSpan(lift, boxesOf(lift))), ...vehicles.map(vehicleSpan)];
  let low = spans.reduce((z, span) => Math.min(z, span.low), spans[0]?.low ?? 0);
  let high = spans.reduce((z, span) => Math.max(z, span.high), low + 1);
  const grounded = low < GROUND_REACH_M && high > -GROUND_REACH_M;
  if (grounded) [low, high] = [Math.min(low, 0), Math.max(high, 0)];

  const upright = lifts.filter((lift) => slopeOf(lift.shaft).run === 0);
  const fromLeft = [
    ...lifts.map((lift) => ({ at: lift.shaft.base, lift })),
    ...vehicles.map((vehicle) => ({ at: vehicle.position, vehicle })),
  ].sort((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]);

  function atScale(pxPerM: number, indentPx = 0): Layout {
    const tallPx = (high - low) * pxPerM;
    const height = Math.max(room.height, tallPx + MARGIN_PX.top + MARGIN_PX.bottom);
    const sparePx = height - tallPx - MARGIN_PX.top - MARGIN_PX.bottom;
    // Most of the spare room goes to the sky.
    const yOf = (z: number): number => MARGIN_PX.top + sparePx * 0.65 + (high - z) * pxPerM;
    const { levelMarks, widthPx } = chooseLevelMarks(upright, pxPerM);
    const sheet = { pxPerM, yOf, levelMarks, queuePx };

    const lanes: Lane[] = [];
    const halls: Hall[] = [];
    const levelMarkX = MARGIN_PX.left + indentPx;
    let right = levelMarkX + widthPx;
    for (const item of fromLeft) {
      const previous = lanes.at(-1);
      const adjoins = previous?.kind === 'upright' && 'lift' in item && slopeOf(item.lift.shaft).run === 0;
      let left = previous && !adjoins ? right + GAP_PX : right;
      if ('lift' in item && item.lift.bank && carsOf(halls, item.lift).length === 0) {
        const { bank, bucket } = item.lift;
        const hall = hallOf({ bank, bucket }, carsOf(lifts, item.lift), left, sheet);
        halls.push(hall);
        left = hall.right;
      }
      const lane =
        'lift' in item
          ? liftLane(item.lift, boxesOf(item.lift), left, sheet)
          : vehicleLane(item.vehicle, left, sheet);
      lanes.push(lane);
      right = lane.right;
    }
    return {
      width: right + MARGIN_PX.right,
      height,
      pxPerM,
      groundY: grounded ? yOf(0) : undefined,
      levelMarks: levelMarks.map((mark) => ({ ...mark, y: yOf(mark.z) })),
      levelMarkX,
      levelMarkRight: levelMarkX + widthPx,
      lanes,
      halls,
    };
  }

  const smallest = Math.max(MIN_PX_PER_M, BUTTON_PX / tightestFloorsM(lifts));
  const fitsHeight = (room.height - MARGIN_PX.top - MARGIN_PX.bottom) / (high - low);
  let layout = atScale(clamp(fitsHeight, smallest, MAX_PX_PER_M));
  // Shrinking is pointless when the drawing must scroll sideways anyway.
  if (atScale(smallest).width <= room.width)
    while (layout.width > room.width) layout = atScale(Math.max(smallest, layout.pxPerM * FIT_STEP));
  if (layout.width >= room.width) return layout;
  return { ...atScale(layout.pxPerM, (room.width - layout.width) / 2), width: room.width };
}
