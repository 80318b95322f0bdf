import * as z from 'zod/mini';
import { listOf, quote, suggest } from './wording';

const NUMBER = /^([+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|0x[\da-f]+)$/i;
const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function toNumber(text: string): number | string {
  const digits = text.trim().replace(/^[−–]/, '-');
  // Adding 0 turns -0 into 0.
  return NUMBER.test(digits) ? Number(digits) + 0 : text;
}

function toBoolean(text: string): boolean | string {
  if (TRUE.test(text.trim())) return true;
  return FALSE.test(text.trim()) ? false : text;
}

/** What unquoted text stands for where no schema says: a number, true, false, or itself. */
export function guessScalar(text: string): string | number | boolean {
  if (/^(true|false)$/i.test(text)) return toBoolean(text);
  const number = toNumber(text);
  return Number.isFinite(number) ? number : text;
}

/** Reads a value as the type that its schema wants, where that can be done without a guess. */
export function coerce({ _zod: { def } }: z.core.$ZodType, value: unknown): unknown {
  if (def.type === 'string') return typeof value === 'number' ? String(value) : value;
  if (typeof value !== 'string') return value;
  if (def.type === 'number') return toNumber(value);
  return def.type === 'boolean' ? toBoolean(value) : value;
}

export function describeValue(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'a map';
  if (typeof value === 'string') return quote(value);
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : `a ${typeof value}`;
}

const TYPE_MENDS: Readonly<Record<string, string>> = {
  number: 'Give a plain number, with no unit or comma.',
  int: 'Give a whole number.',
  boolean: 'Give true or false.',
  string: 'Give text, in quotes if it holds brackets or a colon.',
};

function mendFor(issue: z.core.$ZodIssue, value: unknown): string {
  const unit = typeof value === 'string' ? ' characters' : '';
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_MENDS[issue.expected] ?? `Give a ${issue.expected}.`;
    case 'too_small':
      if (value === '') return 'Give it some text.';
      return `It must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}${unit}.`;
    case 'too_big':
      return `It must be ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}${unit}.`;
    case 'invalid_value': {
      const names = issue.values.map(String);
      return typeof value === 'string' ? suggest(value, names) : `Use ${listOf(names, 'or')}.`;
    }
    default:
      return `${issue.message}.`;
  }
}

/** What is wrong with a single value and how to mend it, or undefined if it fits. */
export function faultOf(schema: z.core.$ZodType, value: unknown): string | undefined {
  const issue = z.safeParse(schema, value).error?.issues[0];
  return issue && `is ${describeValue(value)}. ${mendFor(issue, value)}`;
}
