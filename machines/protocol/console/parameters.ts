import { canonicalEntity } from '../../building/entityHex';
import { listOf } from '../../building/reader/wording';
import type { Direction } from '../../lift/cabinContext';
import { DEFAULT_PROFILE } from '../../lift/profile';
import { MAX_TRAVEL_MS, MIN_TRAVEL_MS } from '../command';

/** What a word may be completed from. */
export type Choices =
  | 'command'
  | 'profile'
  | 'setting'
  | 'lift'
  | 'floor'
  | 'compartment'
  | 'player'
  | 'switch'
  | 'bank'
  | 'bankFloor'
  | 'direction';

export interface Parameter<Value = unknown> {
  readonly name: string;
  /** Ends the sentence "It must be…". */
  readonly expects: string;
  /** Null when the word is not such a value. */
  readonly read: (word: string) => Value | null;
  readonly choices?: Choices | undefined;
  readonly optional?: boolean;
}

const MAX_ID_LENGTH = 256;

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

export const optional = <Value>(parameter: Parameter<Value>): Parameter<Value | undefined> => ({
  ...parameter,
  optional: true,
});

/** A whole number is always the floor's number. Any other word is its name, which only the server knows. */
export const floor: Parameter<number | string> = {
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

export const travelMs = numeric(
  'travelMs',
  `from ${MIN_TRAVEL_MS} to ${MAX_TRAVEL_MS} milliseconds`,
  (ms) => ms >= MIN_TRAVEL_MS && ms <= MAX_TRAVEL_MS,
);

export const entityHex: Parameter<string> = {
  name: 'entityHex',
  expects: 'up to 16 hex digits, such as 0x1F',
  read: (word) => canonicalEntity(word) ?? null,
};

export const onOrOff: Parameter<boolean> = {
  name: 'on|off',
  choices: 'switch',
  expects: 'on or off',
  read: (word) => (/^(?:on|off)$/i.test(word) ? word.toLowerCase() === 'on' : null),
};

export const upOrDown: Parameter<Direction> = {
  name: 'up|down',
  choices: 'direction',
  expects: 'up or down',
  read: (word) => (['up', 'down'] as const).find((direction) => direction === word.toLowerCase()) ?? null,
};

/** The keys of a profile that hold one value. */
export const SETTINGS = Object.entries(DEFAULT_PROFILE).flatMap(([key, value]) =>
  typeof value === 'object' ? [] : key,
);

export const setting: Parameter<string> = {
  name: 'key',
  choices: 'setting',
  expects: listOf(SETTINGS, 'or'),
  read: (word) => SETTINGS.find((key) => key.toLowerCase() === word.toLowerCase()) ?? null,
};

export const settingValue: Parameter<number | boolean> = {
  name: 'value',
  expects: 'a plain number, or on or off',
  read: (word) => onOrOff.read(word) ?? coordinate('value').read(word),
};
