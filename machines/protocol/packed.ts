import { findStop } from '../lift/shaft';
import { BASE } from './digits';
import type { LiftInfo, LiftState, LiftStatus } from './lift';

/** A `sync` as digits, followed by the JSON values that the digits call for, if there are any. */
export type Packed = string | readonly [digits: string, ...literals: unknown[]];

/** The modulus is prime, so any one wrong digit changes the check, and so does a lost message. */
export const checkWith = (check: number, digit: number): number => (check * 3 + digit) % BASE;

/** How many recipes, and how many values, each end remembers. The oldest gives way. */
export const TABLE_SLOTS = 1024;

/** The longest timeline. The door's cycle takes four states. */
export const MAX_AHEAD = 8;

/** The letters of a recipe that are not guesses. */
export const STEP = {
  lift: 'L',
  compartment: 'C',
  gone: 'X',
  setInfo: 'I',
  dropInfo: 'J',
  setStatus: 'S',
  dropStatus: 'T',
  passed: '<',
  ahead: '>',
} as const;

/** What a guess may read. Of `after`, that is only the fields whose guesses stand earlier in the list. */
export interface Basis {
  readonly before: LiftStatus;
  readonly after: LiftStatus;
  readonly info: LiftInfo;
}

export interface Guess {
  readonly field: keyof LiftStatus;
  readonly value: (basis: Basis, operand: never) => unknown;
  readonly takes: 'number' | 'value' | undefined;
}

/** A double that holds a date in milliseconds has no finer step than this. */
export const TICKS_PER_MS = 4096;

const guess = (field: Guess['field'], value: Guess['value'], takes?: Guess['takes']): Guess => ({
  field,
  value,
  takes,
});

const state = (name: LiftState): Guess => guess('state', () => name);

// The two figures that take powers to work out are sent, since engines round those differently.
const wholeLeg = ({ after, info }: Basis, [naturalMs, taperShare]: readonly number[]): unknown => ({
  from: findStop(info.floors, after.floor)?.height,
  to: findStop(info.floors, after.target ?? NaN)?.height,
  startedAt: after.since,
  law: info.tuning,
  timedMs: null,
  pausedAt: null,
  durationMs: naturalMs,
  taperShare,
  naturalMs,
});

/**
 * Short ways to name a field's new value, by letter. None says when it applies: the server uses one only after
 * seeing it give the true value, and otherwise sends the value. They use only arithmetic that IEEE 754 fixes.
 */
export const GUESSES = {
  a: guess('revision', ({ before }) => before.revision + 1),
  b: guess('revision', ({ before }, rise: number) => before.revision + rise, 'number'),
  c: state('idle'),
  d: state('moving'),
  e: state('opening'),
  f: state('open'),
  g: state('closing'),
  h: guess('since', ({ before }) => before.dueAt),
  i: guess('since', ({ before }, ticks: number) => before.since + ticks / TICKS_PER_MS, 'number'),
  j: guess('floor', ({ before }) => before.target),
  k: guess('target', () => null),
  l: guess('target', ({ info }, index: number) => info.floors[index]?.floor, 'number'),
  m: guess('requested', ({ before, after }) => before.requested.filter((floor) => floor !== after.floor)),
  n: guess(
    'requested',
    ({ before, info }, index: number) => [...before.requested, info.floors[index]?.floor],
    'number',
  ),
  o: guess('direction', ({ before }) => (before.direction === 'up' ? 'down' : 'up')),
  p: guess('leg', () => null),
  q: guess('leg', wholeLeg, 'value'),
  r: guess('dueAt', () => null),
  s: guess('dueAt', ({ after }) => after.leg && after.since + after.leg.durationMs),
  t: guess('dueAt', ({ after, info }) => after.since + info.tuning.doorOpenMs),
  u: guess('dueAt', ({ after, info }) => after.since + info.tuning.doorDwellMs),
  v: guess('dueAt', ({ after, info }) => after.since + info.tuning.doorCloseMs),
  w: guess('dueAt', ({ after }, ticks: number) => after.since + ticks / TICKS_PER_MS, 'number'),
  x: guess('doorFrom', ({ before }) => before.doorTo),
  y: guess('doorTo', ({ before }) => 1 - before.doorTo),
} as const;

export type Letter = keyof typeof GUESSES;
