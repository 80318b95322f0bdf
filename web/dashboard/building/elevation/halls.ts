import type { LiftDefinition } from '../../../../machines/building/building';
import type { Direction } from '../../../../machines/lift/cabinContext';
import { pointAt, type Floor } from '../../../../machines/lift/shaft';
import type { Command } from '../../../../machines/protocol/command';
import { labelPx } from './levelMarks';
import { directionsFrom } from './hallCalls';
import { BUTTON_PX, liftSpan, spread, type Point, type Sheet } from './lanes';

const PADDING_PX = 3;

interface HallLanding {
  readonly floor: Floor;
  readonly y: number;
  readonly buttons: readonly (Point & { readonly direction: Direction })[];
}

/** A bank's lobby on every floor, drawn to the left of its first car. */
export interface Hall {
  readonly bank: string;
  readonly bucket: number;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** People queue between `left` and here. */
  readonly queueRight: number;
  /** From the top down. */
  readonly landings: readonly HallLanding[];
}

export interface HallPress {
  readonly bank: string;
  readonly bucket: number;
  readonly floor: Floor;
  readonly direction: Direction;
}

/** The command for a press, and the words for its refusal. */
export const hallOrder = ({ bank, bucket, floor, direction }: HallPress): [Command, string] => [
  { do: 'hall', bank, bucket, floor: floor.floor, direction },
  `call ${bank} ${direction} from ${floor.name}`,
];

export function hallOf(
  { bank, bucket }: Pick<Hall, 'bank' | 'bucket'>,
  cars: readonly LiftDefinition[],
  left: number,
  { pxPerM, yOf, queuePx }: Sheet,
): Hall {
  const levels = new Map<number, { floor: Floor; y: number }>();
  for (const { shaft, floors } of cars)
    for (const floor of floors)
      if (!levels.has(floor.floor))
        levels.set(floor.floor, { floor, y: yOf(pointAt(shaft, floor.height)[2]) });
  const rising = [...levels.values()].sort((a, b) => b.y - a.y);
  const right = left + Math.max(queuePx + 2 * (BUTTON_PX + PADDING_PX), labelPx(bank));
  const queueRight = right - 2 * (BUTTON_PX + PADDING_PX);
  const raisedPx = Math.max(BUTTON_PX / 2, 1.3 * pxPerM);
  const wanted = rising.map(({ y }) => ({ x: queueRight + PADDING_PX + BUTTON_PX / 2, y: y - raisedPx }));
  const rows = spread(wanted, 'y', -1, BUTTON_PX);
  const spans = cars.map((car) => liftSpan(car, []));
  return {
    bank,
    bucket,
    left,
    right,
    queueRight,
    top: Math.min(yOf(Math.max(...spans.map(({ high }) => high))), (rows.at(-1)?.y ?? 0) - BUTTON_PX / 2),
    bottom: yOf(Math.min(...spans.map(({ low }) => low))),
    landings: rising
      .map((level, index) => {
        const { x, y } = rows[index] ?? { x: left, y: level.y };
        const buttons = directionsFrom(cars, level.floor.floor).map((direction) => ({
          direction,
          x: direction === 'up' ? x : x + BUTTON_PX,
          y,
        }));
        return { ...level, buttons };
      })
      .reverse(),
  };
}
