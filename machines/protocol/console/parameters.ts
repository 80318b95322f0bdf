import * as z from 'zod/mini';
import { canonicalEntity } from '../../building/entityHex';
import { listOf } from '../../building/reader/wording';
import { DEFAULT_PROFILE, UNSET_PROFILE } from '../../lift/profile';
import { MAX_ID_LENGTH, MAX_TRAVEL_MS, MIN_TRAVEL_MS, type SubjectKind } from '../command';

/** The kinds of name that a word may be completed from. */
export type Choices = SubjectKind | 'command' | 'profile' | 'floor' | 'bankFloor' | 'player';

export interface Parameter<Value = unknown> {
  readonly name: string;
  /** Ends the sentence "It must be…". */
  readonly expects: string;
  /** Null when the word is not such a value. */
  readonly read: (word: string) => Value | null;
  /** A kind of name, or the words themselves. */
  readonly choices?: Choices | readonly string[] | undefined;
  readonly optional?: boolean;
}

// Number() alone would also take "", "0x10" and "Infinity".
const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

const numeric = (name: string, expects: string, fits: (value: number) => boolean): Parameter<number> => ({
  name,
  expects,
  read: (word) => (DECIMAL.test(word) && fits(Number(word)) ? Number(word) + 0 : null),
});

export const whole = (name: string): Parameter<number> =>
  numeric(name, 'a whole number', Number.isSafeInteger);

export const coordinate = (name: string): Parameter<number> =>
  numeric(name, 'a number of metres', Number.isFinite);

export const nameOf = (choices: Choices, name = 'id'): Parameter<string> => ({
  name,
  choices,
  expects: `the name of a ${choices}`,
  read: (word) => (word !== '' && word.length <= MAX_ID_LENGTH ? word : null),
});

export const word = (name: string): Parameter<string> => ({
  ...nameOf('lift', name),
  choices: undefined,
  expects: 'a name',
});

export const signalEvent: Parameter<string | { type: string }> = {
  name: 'event',
  expects: `a name, or JSON in quotes such as '{"type":"KEY","n":2}'`,
  read(text) {
    if (!text.startsWith('{')) return word('event').read(text);
    try {
      return z.looseObject({ type: z.string() }).parse(JSON.parse(text));
    } catch {
      return null;
    }
  },
};

export const optional = <Value>(parameter: Parameter<Value>): Parameter<Value | undefined> => ({
  ...parameter,
  optional: true,
});

/** A whole number is always the floor's number. Any other word is its name, which only the server knows. */
const floor: Parameter<number | string> = {
  name: 'floor',
  choices: 'floor',
  expects: "a floor's number or name",
  read: (word) => whole('floor').read(word) ?? nameOf('floor').read(word),
};

export const radius = numeric(
  'radius',
  'a number of metres above 0',
  (metres) => metres > 0 && metres < Infinity,
);

const travelMs = numeric(
  'travelMs',
  `from ${MIN_TRAVEL_MS} to ${MAX_TRAVEL_MS} milliseconds`,
  (ms) => ms >= MIN_TRAVEL_MS && ms <= MAX_TRAVEL_MS,
);

export const entityHex: Parameter<string> = {
  name: 'entityHex',
  expects: 'up to 16 hex digits, such as 0x1F',
  read: (word) => canonicalEntity(word) ?? null,
};

const onOrOff: Parameter<boolean> = {
  name: 'on|off',
  choices: ['on', 'off'],
  expects: 'on or off',
  read: (word) => (/^(?:on|off)$/i.test(word) ? word.toLowerCase() === 'on' : null),
};

const oneOf = (words: readonly string[], name = words.join('|')): Parameter<string> => ({
  name,
  choices: words,
  expects: listOf(words, 'or'),
  read: (typed) => words.find((word) => word.toLowerCase() === typed.toLowerCase()) ?? null,
});

/** The keys of a profile that hold one value. */
const SETTINGS = Object.entries({ ...DEFAULT_PROFILE, ...UNSET_PROFILE }).flatMap(([key, value]) =>
  typeof value === 'object' || key === 'sounds' ? [] : key,
);

export const setting = oneOf(SETTINGS, 'key');

export const settingValue: Parameter<number | boolean> = {
  name: 'value',
  expects: 'a plain number, or on or off',
  read: (word) => onOrOff.read(word) ?? coordinate('value').read(word),
};

/** How a field of the command table is typed as a word. `subject` is what its command names. */
export function parameterFor(key: string, schema: z.core.$ZodType, subject?: SubjectKind): Parameter {
  if (schema instanceof z.ZodMiniOptional) return optional(parameterFor(key, schema.def.innerType, subject));
  if (key === subject) return nameOf(subject, subject === 'bank' ? subject : 'id');
  if (key === 'floor') return subject === 'bank' ? { ...floor, choices: 'bankFloor' } : floor;
  if (key === 'travelMs') return travelMs;
  if (schema instanceof z.ZodMiniBoolean) return onOrOff;
  if (schema instanceof z.ZodMiniEnum) return oneOf(schema.options.map(String));
  // No later check would hold a word to its field's limits.
  const fits = (value: unknown): boolean => z.safeParse(schema, value).success;
  if (schema instanceof z.ZodMiniNumberFormat) return numeric(key, 'a whole number', fits);
  if (schema instanceof z.ZodMiniNumber) return numeric(key, 'a number', fits);
  if (schema instanceof z.ZodMiniString)
    return { name: key, expects: 'a name', read: (word) => (fits(word) ? word : null) };
  throw new TypeError(`The field "${key}" cannot be typed as one word. Write its command out in COMMANDS.`);
}
