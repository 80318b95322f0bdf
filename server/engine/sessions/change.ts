import { compartmentStatusSchema } from '../../../machines/protocol/compartmentSchemas';
import { liftStatusSchema } from '../../../machines/protocol/liftSchemas';
import type { LiftStatus } from '../../../machines/protocol/lift';
import {
  GUESSES,
  STEP,
  TICKS_PER_MS,
  type Basis,
  type Guess,
  type Letter,
} from '../../../machines/protocol/packed';
import type { Entity } from '../world/entity';

/** An entity as a client has it. */
export interface Shown {
  readonly info: Entity['info'];
  readonly status: Entity['status'];
  readonly timeline?: readonly LiftStatus[] | undefined;
}

/** A value with its JSON, by which a connection knows whether it has sent it before. */
interface Value {
  readonly value: unknown;
  readonly key: string;
}

/** The way from one state of an entity to another. It holds nothing of a connection, so they can share it. */
export interface Change {
  recipe: string;
  readonly operands: (number | Value)[];
}

export const GONE: Change = { recipe: STEP.gone, operands: [] };

type Fields = Readonly<Record<string, unknown>>;

const valueOf = (value: unknown): Value => ({ value, key: JSON.stringify(value) });

const indexOfFloor = ({ info }: Basis, floor: number | null | undefined): number =>
  info.floors.findIndex((stop) => stop.floor === floor);

/** For each guess that takes an operand, the operand to try it with. */
const OPERANDS: Partial<Record<Letter, (basis: Basis) => unknown>> = {
  b: ({ before, after }) => after.revision - before.revision,
  i: ({ before, after }) => (after.since - before.since) * TICKS_PER_MS,
  l: (basis) => indexOfFloor(basis, basis.after.target),
  n: (basis) => indexOfFloor(basis, basis.after.requested.at(-1)),
  q: ({ after: { leg } }) => [leg?.naturalMs, leg?.taperShare],
  w: ({ after }) => ((after.dueAt ?? NaN) - after.since) * TICKS_PER_MS,
};

interface Candidate extends Guess {
  readonly letter: string;
  readonly operand: ((basis: Basis) => unknown) | undefined;
}

type Plan = readonly { readonly field: string; readonly candidates: readonly Candidate[] }[];

const CANDIDATES = Object.entries(GUESSES).map(([letter, guess]): Candidate => ({
  ...guess,
  letter,
  operand: OPERANDS[letter as Letter],
}));

/** Every field of a status. Those with guesses come first and in their order, since a guess reads earlier fields. */
function planOf(shape: object, usable: readonly Candidate[]): Plan {
  const fields = new Set([...CANDIDATES.map(({ field }) => field), ...Object.keys(shape)]);
  return [...fields]
    .filter((field) => field in shape)
    .map((field) => ({ field, candidates: usable.filter((candidate) => candidate.field === field) }));
}

/** The guesses that read only a revision and times, which a box has in common with a lift. */
const BOX_GUESSES = CANDIDATES.filter(({ letter }) => 'abhirw'.includes(letter));

const PLANS: Record<Entity['kind'], Plan> = {
  lift: planOf(liftStatusSchema.shape, CANDIDATES),
  compartment: planOf(compartmentStatusSchema.shape, BOX_GUESSES),
};

/** Whether two values read the same once they have been through JSON. It may miss a match, never invent one. */
function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!Array.isArray(one) || !Array.isArray(other) || one.length !== other.length) return false;
    return one.every((item, index) => isSame(item, other[index]));
  }
  for (const key in one) if (!isSame((one as Fields)[key], (other as Fields)[key])) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

function addGuess(change: Change, candidates: readonly Candidate[], basis: Basis, truth: unknown): boolean {
  for (const candidate of candidates) {
    const operand = candidate.operand?.(basis);
    const isNumber = candidate.takes === 'number';
    if (isNumber && !(Number.isSafeInteger(operand) && (operand as number) >= 0)) continue;
    if (!isSame(candidate.value(basis, operand as never), truth)) continue;
    change.recipe += candidate.letter;
    if (candidate.takes) change.operands.push(isNumber ? (operand as number) : valueOf(operand));
    return true;
  }
  return false;
}

function addField(change: Change, part: 'Info' | 'Status', field: string, value: unknown): void {
  change.recipe += STEP[value === undefined ? (`drop${part}` as const) : (`set${part}` as const)];
  change.operands.push(valueOf(field));
  if (value !== undefined) change.operands.push(valueOf(value));
}

function addInfo(change: Change, before: Fields, after: Fields): void {
  for (const field in { ...before, ...after })
    if (!isSame(before[field], after[field])) addField(change, 'Info', field, after[field]);
}

const MAX_INTERNED = 4096;
const recipes = new Map<string, string>();

/** With one copy of each recipe, every connection's table finds it by its address, without reading it. */
function interned(recipe: string): string {
  const known = recipes.get(recipe);
  if (known !== undefined) return known;
  if (recipes.size === MAX_INTERNED) recipes.clear();
  recipes.set(recipe, recipe);
  return recipe;
}

const fieldsOf = (part: object | undefined): Fields => (part ?? {}) as Fields;

function addStatus(
  change: Change,
  kind: Entity['kind'],
  before: Entity['status'] | undefined,
  { info, status }: Shown,
): void {
  const basis = before && ({ before, after: status, info } as Basis);
  const [old, fresh] = [fieldsOf(before), fieldsOf(status)];
  for (const { field, candidates } of PLANS[kind]) {
    const truth = fresh[field];
    if (isSame(old[field], truth) || (basis && addGuess(change, candidates, basis, truth))) continue;
    addField(change, 'Status', field, truth);
  }
}

/** A timeline's recipe is an entry of its own, since the same few follow many kinds of change. */
function addTimeline(change: Change, { info, status, timeline = [] }: Shown): void {
  const ahead: Change = { recipe: '', operands: [] };
  let before = status;
  for (const next of timeline) {
    if (ahead.recipe) ahead.recipe += STEP.ahead;
    addStatus(ahead, 'lift', before, { info, status: next });
    before = next;
  }
  const recipe = interned(ahead.recipe);
  change.recipe += STEP.ahead;
  // It begins with the revision's step, as no JSON does, so it can be its own key.
  change.operands.push({ value: recipe, key: recipe }, ...ahead.operands);
}

/** With no `before`, the change brings the entity in. */
export function changeBetween(kind: Entity['kind'], before: Shown | null, after: Shown): Change {
  const change: Change = { recipe: before ? '' : STEP[kind], operands: [] };
  let base = before?.status;
  for (const passed of before?.timeline ?? []) {
    if (passed.revision >= after.status.revision) break;
    base = passed;
    change.recipe += STEP.passed;
  }
  if (before?.info !== after.info) addInfo(change, fieldsOf(before?.info), fieldsOf(after.info));
  addStatus(change, kind, base, after);
  if (after.timeline) addTimeline(change, after);
  change.recipe = interned(change.recipe);
  return change;
}
