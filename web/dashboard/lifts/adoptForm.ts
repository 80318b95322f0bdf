import type { Adoption } from '../../../machines/building/adoption';
import { listOf } from '../../../machines/building/reader/wording';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import { typedNumber } from '../building/details/typed';
import { decimal } from '../words';

export const FIELDS = [
  { key: 'engineEntity', label: 'Engine entity', initial: '', hint: '0x0123456789ABCDEF' },
  { key: 'x', label: 'X, m', initial: '0' },
  { key: 'y', label: 'Y, m', initial: '0' },
  { key: 'z', label: 'Z, m', initial: '0' },
  { key: 'floorCount', label: 'Floors', initial: '5', whole: true },
  { key: 'spacing', label: 'Spacing, m', initial: '3.5' },
  { key: 'initialFloor', label: 'Starts at floor', initial: '0', whole: true },
  { key: 'bucket', label: 'Bucket', initial: '0', whole: true },
  { key: 'profile', label: 'Profile', initial: 'default' },
] as const;

type FieldKey = (typeof FIELDS)[number]['key'];
export type Texts = Record<FieldKey, string>;
export type Errors = Partial<Record<FieldKey | 'form', string>>;

/** Checks only that numbers are numbers. What makes a valid lift is the server's to say. */
export function readAdoption(texts: Texts): { adoption: Adoption; errors: Errors } {
  const errors: Errors = {};
  const number = (key: FieldKey): number => {
    const value = typedNumber(texts[key]);
    const whole = FIELDS.some((field) => field.key === key && 'whole' in field);
    if (whole ? !Number.isInteger(value) : !Number.isFinite(value))
      errors[key] = whole ? 'Give a whole number.' : 'Give a number.';
    return value;
  };
  const engineEntity = texts.engineEntity.trim();
  if (!engineEntity) errors.engineEntity = 'Give the game’s id for the lift, as hex text.';
  const adoption: Adoption = {
    engineEntity,
    position: [number('x'), number('y'), number('z')],
    floorCount: number('floorCount'),
    spacing: number('spacing'),
    initialFloor: number('initialFloor'),
    bucket: number('bucket'),
    profile: texts.profile.trim() || 'default',
  };
  return { adoption, errors };
}

/** What a lift that was adopted already has instead of the values in the form. */
export function keptWords(
  { id, floors, initialFloor, profile }: LiftSnapshot,
  kept: readonly string[],
): string {
  const gaps = new Set(
    floors.slice(1).map(({ height }, below) => decimal(height - (floors[below]?.height ?? 0), 2)),
  );
  const values: Partial<Record<string, string>> = {
    spacing: gaps.size === 1 ? `its spacing of ${[...gaps].join()} m` : 'its floors’ heights',
    initialFloor: `its start at floor ${initialFloor}`,
    profile: `its profile “${profile}”`,
  };
  const list = listOf(
    kept.map((key) => values[key] ?? `its ${key}`),
    'and',
  );
  return `Already adopted as ${id}. ${kept.length > 0 ? `It keeps ${list}.` : 'Nothing has changed.'}`;
}

/** The server speaks in the keys of a building file. Each is listed with its field, and that field's words. */
const NAMED_IN_MESSAGES: readonly [RegExp, FieldKey, string][] = [
  [/^engineEntity/, 'engineEntity', 'The entity'],
  [/^base\[0\]/, 'x', 'X'],
  [/^base\[1\]/, 'y', 'Y'],
  [/^base\[2\]/, 'z', 'Z'],
  [/^initialFloor/, 'initialFloor', 'Floor'],
  [/^spacing/, 'spacing', 'Spacing'],
  [/^there is no profile/, 'profile', 'There is no profile'],
  [/^bucket/, 'bucket', 'The bucket'],
  [/^(?:floorCount|count)\b/, 'floorCount', 'The number of floors'],
];

/** Puts a refusal beside the field that it names, or else under the form. */
export function placeRefusal({ reason, message }: { reason: string; message: string }): Errors {
  if (reason === 'conflict') return { engineEntity: message };
  const named = reason === 'invalid' && NAMED_IN_MESSAGES.find(([pattern]) => pattern.test(message));
  if (!named) return { form: message };
  const [key, field, words] = named;
  return { [field]: message.replace(key, words) };
}
