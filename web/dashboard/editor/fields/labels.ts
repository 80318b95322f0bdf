import type { Problem } from '../../../../machines/building/reader/problem';
import { DOORS, EXPONENTS, FINE_POINTS, MOTION } from '../profile/settings';

/** What the editor calls each key of a building file. */
export const LABELS = {
  'base[0]': 'Base x',
  'base[1]': 'Base y',
  'base[2]': 'Base z',
  'shaft.base': 'Base z',
  'shaft.length': 'Length',
  length: 'Length',
  floor: 'Number',
  align: 'Align',
  yaw: 'Heading',
  initialFloor: 'Start floor',
  recallFloor: 'Fire floor',
  afterMs: 'Park after',
  engineEntity: 'Game entity',
  accelCurve: 'Start curve',
  brakeCurve: 'Stop curve',
  useCurves: 'Drawn',
  doorNudgeMs: 'Nudge after',
  'position[0]': 'Vehicle x',
  'position[1]': 'Vehicle y',
  'position[2]': 'Vehicle z',
  boxTravel: 'Box travel',
  boxSpeed: 'Box speed',
  doorSwing: 'Door swing',
  doorSpeed: 'Door speed',
  parkedSpeed: 'Parked up to',
} as const;

const BY_KEY = new Map<string, string>([
  ...Object.entries(LABELS),
  ...[MOTION, EXPONENTS, DOORS, FINE_POINTS].flat().map(({ key, label }) => [key, label] as const),
]);

/** Quoted text is the user's, and is matched only to be passed over. A plain word is a key only in "word is". */
const KEY_OR_QUOTE = /"[^"]*"|^\w+(?= is )|shaft\.\w+|\w+\[\d\]|\b[a-z]+[A-Z]\w*/g;

/** The checks speak of a file's keys. This says the same of the editor's fields. */
export const inFieldWords = (problem: Problem): Problem => ({
  ...problem,
  message: problem.message.replace(KEY_OR_QUOTE, (key) => BY_KEY.get(key) ?? key),
});
