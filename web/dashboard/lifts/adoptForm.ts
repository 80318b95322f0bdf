import type { Adoption } from '../../../machines/building/adoption';
import { typedNumber } from '../building/details/typed';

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

const NAMED_IN_MESSAGES: readonly [RegExp, FieldKey][] = [
  [/engineEntity/, 'engineEntity'],
  [/initialFloor/, 'initialFloor'],
  [/spacing/, 'spacing'],
  [/profile/, 'profile'],
  [/bucket/, 'bucket'],
  [/floorCount|\bcount\b/, 'floorCount'],
];

/** Puts a refusal beside the field that it names, or else under the form. */
export function placeRefusal({ reason, message }: { reason: string; message: string }): Errors {
  if (reason === 'conflict') return { engineEntity: message };
  const named =
    reason === 'invalid' ? NAMED_IN_MESSAGES.find(([pattern]) => pattern.test(message)) : undefined;
  return { [named?.[1] ?? 'form']: message };
}
