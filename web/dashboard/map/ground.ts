import { pointAt } from '../../../machines/lift/shaft';
import { groundDistance, type Vec3 } from '../../../machines/math';
import type { CompartmentSnapshot } from '../../../machines/protocol/compartment';
import { chunkOf, type LiftSnapshot } from '../../../machines/protocol/lift';
import type { Report } from '../../../machines/protocol/reports';
import type { Box, Point } from '../../../machines/workbench/geometry';
import type { Subject } from '../subject';
import { BOX_WORDS, decimal, liftNotes, liftWarnings, liftWords } from '../words';

const MIN_MARGIN_METRES = 12;

export const TONES = { idle: 'Idle', moving: 'Moving', doors: 'Doors open', trouble: 'Not running as usual' };
type Tone = keyof typeof TONES;

/** A lift or a box, seen from above. A vertical shaft or a box ends where it begins. */
export interface Mark extends Subject {
  readonly bucket: number;
  readonly engineEntity?: string | null;
  readonly from: Point;
  readonly to: Point;
  readonly tone: Tone;
  readonly words: string;
  /** What is written under it: the first thing that is unusual. */
  readonly note?: string | undefined;
  /** A lift's box, which lies under that lift's mark. */
  readonly isCarried: boolean;
}

export type Crowd = Report<'players'>;

export const onGround = ([x, y]: Readonly<Vec3>): Point => ({ x, y });

export const placeWords = ({ x, y }: Point): string => `${decimal(x, 0)}, ${decimal(y, 0)}`;
export const chunkWords = ({ x, y }: Point): string => placeWords({ x: chunkOf(x), y: chunkOf(y) });

export function liftMark(lift: LiftSnapshot): Mark {
  const { id, bucket, engineEntity, shaft, state } = lift;
  const notes = liftNotes(lift);
  const working = state === 'idle' || state === 'moving' ? state : 'doors';
  return {
    kind: 'lift',
    id,
    bucket,
    engineEntity,
    from: onGround(shaft.base),
    to: onGround(pointAt(shaft, shaft.length)),
    tone: liftWarnings(lift).length > 0 || state === 'paused' ? 'trouble' : working,
    words: [liftWords(lift), ...notes].join(' · '),
    note: notes[0],
    isCarried: false,
  };
}

export function boxMark({ id, bucket, position, state, lift }: CompartmentSnapshot): Mark {
  const [at, tone] = [onGround(position), state === 'closed' ? 'idle' : 'doors'] as const;
  const words = BOX_WORDS[state] + (lift === null ? '' : `, under ${lift}`);
  return {
    kind: 'compartment',
    id,
    bucket,
    from: at,
    to: at,
    tone,
    words,

    isCarried: lift !== null,
  };
}

export const distanceTo = ({ from, to }: Mark, { x, y }: Point): number =>
  groundDistance(x - from.x, y - from.y, to.x - from.x, to.y - from.y);

export function nearestMark(marks: readonly Mark[], point: Point, withinMetres: number): Mark | undefined {
  let nearest: Mark | undefined;
  let least = withinMetres;
  for (const mark of marks) {
    const distance = distanceTo(mark, point);
    if (distance < least && !mark.isCarried) [nearest, least] = [mark, distance];
  }
  return nearest;
}

/** The corners that the map must hold to show everything, the players' outer radii included. */
export function outlineOf(marks: readonly Mark[], crowd: Crowd | undefined): Point[] {
  const radius = crowd?.streamOutMetres ?? 0;
  return [
    ...marks.flatMap(({ from, to }) => [from, to]),
    ...(crowd?.players ?? []).flatMap(({ position: [x, y] }) =>
      [-radius, radius].map((offset) => ({ x: x + offset, y: y + offset })),
    ),
  ];
}

export function boundsOf(points: readonly Point[]): Box {
  const span = (axis: keyof Point): [start: number, size: number] => {
    const values = points.length > 0 ? points.map((point) => point[axis]) : [0];
    const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    const margin = Math.max((high - low) / 10, MIN_MARGIN_METRES);
    return [low - margin, high - low + 2 * margin];
  };
  const [[x, width], [y, height]] = [span('x'), span('y')];
  return { x, y, width, height };
}

export const holds = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
