import { CHUNK_METRES, chunkOf } from '../../../machines/protocol/lift';
import { clamp } from '../../../machines/math';
import type { Box, Point } from '../../../machines/workbench/geometry';
import { decimal } from '../words';
import { onGround, type Crowd, type Mark } from './ground';

/** The design token of each thing drawn. */
export const INKS = {
  idle: '--line-strong',
  moving: '--accent',
  doors: '--ok',
  trouble: '--danger',
  player: '--player',
  grid: '--line',
  text: '--text',
  muted: '--text-muted',
  paper: '--surface',
};
export type Palette = Record<keyof typeof INKS, string>;

const MAX_LABELLED = 150;
const MIN_GRID_PX = 12;
const MIN_NAMED_CHUNK_PX = 32;

export interface Picture {
  /** The ground in sight, in metres. North, which is +y, is up. */
  readonly sight: Box;
  readonly pxPerMetre: number;
  readonly marks: readonly Mark[];
  readonly chosen: Mark | undefined;
  readonly crowd: Crowd | undefined;
  readonly palette: Palette;
  /** Where a tilted shaft's cabin is now. */
  readonly cabinOf: (mark: Mark) => Point;
}

type Pen = CanvasRenderingContext2D;

const toScreen = ({ sight, pxPerMetre }: Picture, { x, y }: Point): Point => ({
  x: (x - sight.x) * pxPerMetre,
  y: (sight.y + sight.height - y) * pxPerMetre,
});

function line(pen: Pen, from: Point, to: Point): void {
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

function circle(pen: Pen, { x, y }: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function paintChunks(pen: Pen, picture: Picture): void {
  const { sight, pxPerMetre, palette } = picture;
  const chunkPx = CHUNK_METRES * pxPerMetre;
  if (chunkPx < MIN_GRID_PX) return;
  const chunks = (start: number, size: number): number[] =>
    Array.from({ length: chunkOf(start + size) - chunkOf(start) + 1 }, (_, index) => chunkOf(start) + index);
  const [columns, rows] = [chunks(sight.x, sight.width), chunks(sight.y, sight.height)];
  const corner = (x: number, y: number): Point =>
    toScreen(picture, { x: x * CHUNK_METRES, y: y * CHUNK_METRES });
  pen.fillStyle = palette.grid;
  for (const x of columns) pen.fillRect(Math.round(corner(x, 0).x), 0, 1, sight.height * pxPerMetre);
  for (const y of rows) pen.fillRect(0, Math.round(corner(0, y).y), sight.width * pxPerMetre, 1);
  if (chunkPx < MIN_NAMED_CHUNK_PX) return;
  pen.fillStyle = palette.muted;
  // Chunks are numbered along the top and left edges, each in the middle of its part in sight.
  const middle = (a: number, b: number, size: number): number =>
    (Math.max(a, 0) + Math.min(b, size * pxPerMetre)) / 2;
  pen.textAlign = 'center';
  for (const x of columns)
    pen.fillText(decimal(x, 0), middle(corner(x, 0).x, corner(x + 1, 0).x, sight.width), 15);
  for (const y of rows)
    pen.fillText(decimal(y, 0), 14, middle(corner(0, y + 1).y, corner(0, y).y, sight.height) + 4);
}

function paintPlayers(pen: Pen, picture: Picture, crowd: Crowd): void {
  const { pxPerMetre, palette } = picture;
  pen.strokeStyle = pen.fillStyle = palette.player;
  pen.lineWidth = 1;
  for (const { position, alive } of crowd.players) {
    const at = toScreen(picture, onGround(position));
    pen.globalAlpha = crowd.players.length > 12 ? 0.25 : 0.7;
    circle(pen, at, crowd.streamOutMetres * pxPerMetre);
    pen.setLineDash([5, 5]);
    pen.stroke();
    pen.setLineDash([]);
    circle(pen, at, crowd.streamInMetres * pxPerMetre);
    pen.stroke();
    pen.globalAlpha = 0.06;
    if (crowd.players.length <= 12) pen.fill();
    pen.globalAlpha = 1;
    circle(pen, at, 5);
    if (alive) pen.fill();
    pen.stroke();
  }
}

/** A lift is a square, a box a diamond, and trouble has a frame, so that colour is not the only sign. */
function paintMark(pen: Pen, picture: Picture, mark: Mark, half: number): void {
  const [from, to] = [toScreen(picture, mark.from), toScreen(picture, mark.to)];
  const isTilted = Math.hypot(to.x - from.x, to.y - from.y) > half;
  const { x, y } = isTilted ? toScreen(picture, picture.cabinOf(mark)) : from;
  pen.strokeStyle = pen.fillStyle = picture.palette[mark.tone];
  if (isTilted) line(pen, from, to);
  if (mark.kind === 'lift') pen.fillRect(x - half, y - half, 2 * half, 2 * half);
  else pen.fill(new Path2D(`M${x - half} ${y}l${half} ${-half}l${half} ${half}l${-half} ${half}z`));
  if (mark.tone === 'trouble') pen.strokeRect(x - half - 3, y - half - 3, 2 * half + 6, 2 * half + 6);
  if (mark !== picture.chosen) return;
  pen.strokeStyle = picture.palette.text;
  circle(pen, { x, y }, half * 1.5 + 5);
  pen.stroke();
}

/** Earlier labels win. One that would cover another is left out. */
function paintLabels(pen: Pen, picture: Picture, labels: { id: string; from: Point }[], gap: number): void {
  const taken: (Point & { width: number })[] = [];
  pen.textAlign = 'center';
  pen.lineWidth = 3;
  pen.lineJoin = 'round';
  pen.strokeStyle = picture.palette.paper;
  pen.fillStyle = picture.palette.text;
  for (const { id, from } of labels) {
    const { x, y } = toScreen(picture, from);
    const { width } = pen.measureText(id);
    if (taken.some((old) => Math.abs(old.y - y) < 14 && Math.abs(old.x - x) < (old.width + width) / 2 + 4))
      continue;
    taken.push({ x, y, width });
    pen.strokeText(id, x, y - gap);
    pen.fillText(id, x, y - gap);
  }
}

function isInSight({ x, y, width, height }: Box, { from, to }: Pick<Mark, 'from' | 'to'>): boolean {
  const overlaps = (a: number, b: number, start: number, size: number): boolean =>
    Math.max(a, b) >= start - 2 && Math.min(a, b) <= start + size + 2;
  return overlaps(from.x, to.x, x, width) && overlaps(from.y, to.y, y, height);
}

export function paint(pen: Pen, picture: Picture): void {
  const { sight, pxPerMetre, chosen, crowd } = picture;
  paintChunks(pen, picture);
  if (crowd) paintPlayers(pen, picture, crowd);

  const marks = picture.marks.filter(
    (mark) => mark === chosen || (!mark.isCarried && isInSight(sight, mark)),
  );
  const half = clamp(pxPerMetre, marks.length > MAX_LABELLED ? 2.5 : 4, 14);
  pen.lineWidth = 1.5;
  for (const mark of marks) paintMark(pen, picture, mark, half);

  const players = (crowd?.players ?? [])
    .map(({ id, position }) => ({ id, from: onGround(position), to: onGround(position) }))
    .filter((player) => isInSight(sight, player));
  const labels = [players, marks].flatMap((group) => (group.length <= MAX_LABELLED ? group : []));
  paintLabels(pen, picture, chosen ? [chosen, ...labels] : labels, half * 1.5 + 10);
  const notes = marks.flatMap(({ note, from }) => (note === undefined ? [] : { id: note, from }));
  if (notes.length <= MAX_LABELLED) paintLabels(pen, picture, notes, -half * 1.5 - 18);
}
