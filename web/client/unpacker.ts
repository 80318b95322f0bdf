import type { Leg } from '../../machines/lift/leg';
import type { SpeedLaw } from '../../machines/lift/profile';
import { Fault, type Check } from '../../machines/protocol/check';
import {
  compartmentInfoCheck,
  compartmentStatusCheck,
  liftInfoCheck,
  liftStatusCheck,
} from '../../machines/protocol/checks.generated';
import { digitOf, LAST_DIGITS, RADIX } from '../../machines/protocol/digits';
import type { Sync } from '../../machines/protocol/messages';
import {
  checkWith,
  GUESSES,
  MAX_AHEAD,
  STEP,
  TABLE_SLOTS,
  type Basis,
  type Guess,
  type Packed,
} from '../../machines/protocol/packed';

type Fields = Record<string, unknown>;

interface Held {
  readonly isLift: boolean;
  readonly info: Fields;
  /** It has passed its schema, so a change needs only its own fields checked. */
  readonly status: Fields;
  readonly ahead: readonly Fields[] | undefined;
}

interface Table {
  readonly slots: unknown[];
  added: number;
}

/** All that the messages since the last full one have built up. */
interface Memory {
  readonly held: Map<number, Held>;
  readonly recipes: Table;
  readonly values: Table;
  received: number;
  now: number;
}

function insist(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new Error(fault);
}

function checked<Value>(check: Check<Value>, value: unknown): Value {
  const result = check(value);
  insist(!(result instanceof Fault), 'a field is wrong');
  return result;
}

/** Takes one message apart from the front. */
class Reader {
  private readonly digits: number[] = [];
  private readonly check: number | undefined;
  private digitsRead = 0;
  private literalsRead = 0;

  constructor(
    text: string,
    private readonly literals: readonly unknown[],
  ) {
    for (const character of text) this.digits.push(digitOf(character.charCodeAt(0)));
    insist(!this.digits.includes(-1), 'a character is not a digit');
    this.check = this.digits.pop();
  }

  get hasDigits(): boolean {
    return this.digitsRead < this.digits.length;
  }

  get hasLiterals(): boolean {
    return this.literalsRead < this.literals.length;
  }

  follows(received: number): boolean {
    return this.digits.reduce(checkWith, received) === this.check;
  }

  number(): number {
    for (let sum = 0, weight = 1; ; weight *= RADIX) {
      const digit = this.digits[this.digitsRead++];
      insist(digit !== undefined, 'it is cut short');
      if (digit < LAST_DIGITS) return sum + digit * weight;
      sum += (digit - LAST_DIGITS) * weight;
    }
  }

  literal(): unknown {
    insist(this.hasLiterals, 'a literal is missing');
    return this.literals[this.literalsRead++];
  }

  entry(table: Table): unknown {
    const slot = this.number() - 1;
    insist(slot < table.slots.length, 'a slot is empty');
    return slot < 0 ? (table.slots[table.added++ % TABLE_SLOTS] = this.literal()) : table.slots[slot];
  }
}

const LIFT_CHECKS = {
  info: liftInfoCheck,
  status: liftStatusCheck,
  fields: new Map(Object.entries(liftStatusCheck.shape)),
};
const BOX_CHECKS = {
  info: compartmentInfoCheck,
  status: compartmentStatusCheck,
  fields: new Map(Object.entries(compartmentStatusCheck.shape)),
};
const checksOf = ({ isLift }: Held): typeof LIFT_CHECKS | typeof BOX_CHECKS =>
  isLift ? LIFT_CHECKS : BOX_CHECKS;

const GUESS_BY_LETTER = new Map<string, Guess>(Object.entries(GUESSES));

function assign(fields: Fields, name: string, value: unknown): void {
  if (value === undefined) Reflect.deleteProperty(fields, name);
  else fields[name] = value;
}

const laws = new WeakMap<object, SpeedLaw>();

/** The check copies a leg's law. Legs under one profile share one copy, so that its ramps are built once. */
function shareLaw(leg: { law: SpeedLaw }, sent: object): void {
  const known = laws.get(sent);
  if (known) leg.law = known;
  else laws.set(sent, leg.law);
}

function setStatus(status: Fields, name: string, check: Check | undefined, given: unknown): void {
  // A newer server may send fields that this client does not know.
  if (!check) return;
  const value = checked(check, given);
  if (name === 'leg' && value) shareLaw(value as Leg, (given as Leg).law);
  assign(status, name, value);
}

function follow(steps: string, before: Held, reader: Reader, values: Table): Held {
  const status = { ...before.status };
  const checks = checksOf(before).fields;
  const basis = { before: before.status, after: status, info: before.info };
  for (const step of steps) {
    const guess = GUESS_BY_LETTER.get(step);
    if (guess) {
      const { field, takes } = guess;
      const operand = takes && (takes === 'number' ? reader.number() : reader.entry(values));
      setStatus(status, field, checks.get(field), guess.value(basis as unknown as Basis, operand as never));
      continue;
    }
    const isInfo = step === STEP.setInfo || step === STEP.dropInfo;
    insist(isInfo || step === STEP.setStatus || step === STEP.dropStatus, 'a step is unknown');
    const name = String(reader.entry(values));
    const value = step === STEP.setInfo || step === STEP.setStatus ? reader.entry(values) : undefined;
    if (isInfo) assign((basis.info = { ...basis.info }), name, value);
    else setStatus(status, name, checks.get(name), value);
  }
  return { isLift: before.isLift, info: basis.info, status, ahead: undefined };
}

/** A whole recipe: the states of the last timeline that have passed, the change, and the new timeline. */
function followAll(recipe: string, held: Held, reader: Reader, values: Table): Held {
  let passed = 0;
  while (recipe[passed] === STEP.passed) passed++;
  const status = passed > 0 ? held.ahead?.[passed - 1] : held.status;
  insist(status, 'a state was never sent');
  const hasAhead = held.isLift && recipe.endsWith(STEP.ahead);
  const after = follow(
    recipe.slice(passed, hasAhead ? -1 : undefined),
    { isLift: held.isLift, info: held.info, status, ahead: undefined },
    reader,
    values,
  );
  if (!hasAhead) return after;
  const recipes = String(reader.entry(values)).split(STEP.ahead);
  let last = after;
  const ahead = recipes.map((steps, index) => {
    const { dueAt } = last.status;
    last = follow(steps, last, reader, values);
    const isSound = index < MAX_AHEAD && dueAt !== null && last.info === after.info && !last.status.leg;
    insist(isSound, 'a timeline is wrong');
    return last.status;
  });
  return { isLift: true, info: after.info, status: after.status, ahead };
}

/** Turns packed messages back into syncs, checked as strictly as plain ones. */
export class Unpacker {
  private memory: Memory | null = null;

  /** Nothing more is understood until a packed message is full. */
  reset(): void {
    this.memory = null;
  }

  /** Throws if the message is malformed or out of turn. */
  unpack(packed: Packed, full: boolean): Sync {
    const [text, ...literals] = typeof packed === 'string' ? [packed] : packed;
    const reader = new Reader(text, literals);
    if (full) {
      const table = (): Table => ({ slots: [], added: 0 });
      this.memory = { held: new Map(), recipes: table(), values: table(), received: 0, now: 0 };
    }
    const { memory } = this;
    insist(memory && reader.follows(memory.received++), 'it is damaged or out of turn');
    const elapsed = reader.number() - 1;
    const now = elapsed < 0 ? reader.literal() : memory.now + elapsed;
    insist(typeof now === 'number', 'its time is wrong');
    memory.now = now;

    const list = (): unknown[] => [];
    const [lifts, compartments, goneLifts, goneCompartments] = [list(), list(), list(), list()];
    while (reader.hasDigits) {
      const handle = reader.number();
      const recipe = reader.entry(memory.recipes);
      insist(typeof recipe === 'string', 'a recipe is not text');
      const isLift = recipe.startsWith(STEP.lift);
      const isNew = isLift || recipe.startsWith(STEP.compartment);
      insist(isNew !== memory.held.has(handle), 'a handle is wrong');
      const before = memory.held.get(handle) ?? { isLift, info: {}, status: {}, ahead: undefined };
      if (recipe === STEP.gone) {
        memory.held.delete(handle);
        (before.isLift ? goneLifts : goneCompartments).push(before.info.id);
        continue;
      }
      const after = followAll(recipe.slice(Number(isNew)), before, reader, memory.values);
      const { info, status, ahead } = after;
      const checks = checksOf(after);
      if (isNew) checked<object>(checks.status, status);
      insist(isNew ? info !== before.info : info.id === before.info.id, 'an id is wrong');
      memory.held.set(handle, after);
      (after.isLift ? lifts : compartments).push({
        id: info.id,
        info: info === before.info ? undefined : checked<object>(checks.info, info),
        status,
        ahead,
      });
    }
    insist(!reader.hasLiterals, 'a literal is left over');
    return { now, full, goneLifts, goneCompartments, lifts, compartments } as Sync;
  }
}
