import type { LiftDefinition } from '../../../../machines/building/building';
import { pointAt } from '../../../../machines/lift/shaft';

/** A level that is named once, in the margin, for all the shafts that agree on it. */
export interface LevelMark {
  readonly z: number;
  readonly name: string;
}

const LINE_PX = 16;
const CHARACTER_PX = 6.6;
const MAX_LABEL_CHARACTERS = 16;
/** Room for a level's height in the margin, such as "+102.5". */
export const HEIGHT_LABEL_PX = 44;
/** Fine adjustment does not make another level. */
const SAME_LEVEL_M = 0.25;

export function shorten(text: string): string {
  if (text.length <= MAX_LABEL_CHARACTERS) return text;
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return characters.length > MAX_LABEL_CHARACTERS
    ? `${characters.slice(0, MAX_LABEL_CHARACTERS - 1).join('')}…`
    : text;
}

/** An estimate, so that laying out needs no page. */
export const labelPx = (text: string): number => Math.min(text.length, MAX_LABEL_CHARACTERS) * CHARACTER_PX;

export const isNamedBy = (levelMarks: readonly LevelMark[], z: number, name: string): boolean =>
  levelMarks.some((mark) => mark.name === name && Math.abs(mark.z - z) < SAME_LEVEL_M);

/** The lift with most floors names the levels, and the others fill in where there is room. */
export function chooseLevelMarks(
  lifts: readonly LiftDefinition[],
  pxPerM: number,
): { levelMarks: LevelMark[]; widthPx: number } {
  const levelMarks: LevelMark[] = [];
  for (const { shaft, floors } of lifts.toSorted((a, b) => b.floors.length - a.floors.length))
    for (const { height, name } of floors) {
      const [, , z] = pointAt(shaft, height);
      if (levelMarks.every((mark) => Math.abs(mark.z - z) * pxPerM >= LINE_PX)) levelMarks.push({ z, name });
    }
  const widthPx = levelMarks.reduce((px, { name }) => Math.max(px, HEIGHT_LABEL_PX + labelPx(name) + 15), 0);
  return { levelMarks, widthPx };
}
