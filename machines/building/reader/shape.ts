import * as z from 'zod/mini';
import type { Path } from './problem';
import type { Report } from './report';
import { coerce, describeValue, faultOf, isRecord } from './scalars';
import { counted, listOf, nearestName, printable, quote, suggest } from './wording';

type Schema = z.core.$ZodType;

/** Keys that start with this are the author's own: notes, or a home for YAML anchors. */
export const OWN_KEY_PREFIX = 'x-';

const defOf = (schema: Schema): z.core.$ZodTypes['_zod']['def'] => (schema as z.core.$ZodTypes)._zod.def;

const isEmpty = (value: unknown): boolean => value === null || value === undefined || value === '';

/** The last key and the indexes after it, such as `base[2]`. */
function nameOf(path: Path): string {
  const start = path.findLastIndex((key) => typeof key === 'string');
  const parts = path.slice(Math.max(0, start));
  return (
    parts.map((key) => (typeof key === 'string' ? printable(key) : `[${key}]`)).join('') || 'The top level'
  );
}

function mismatch(value: unknown, wanted: string, report: Report): void {
  report.fail(`${nameOf(report.path)} is ${describeValue(value)}. Give ${wanted}.`);
}

function readItems(
  schemaAt: (index: number) => Schema | undefined,
  list: unknown[],
  report: Report,
): unknown {
  const items = Array.from(list, (item, index) => {
    const schema = schemaAt(index);
    return schema ? read(schema, item, report.at(index)) : item;
  });
  return items.includes(undefined) ? undefined : items;
}

function readTuple({ items, rest }: z.core.$ZodTupleDef, value: unknown, report: Report): unknown {
  const wanted = `a list of ${counted(items.length, 'value')}`;
  if (!Array.isArray(value)) mismatch(value, wanted, report);
  else if (value.length < items.length || (value.length > items.length && !rest)) {
    report.fail(`${nameOf(report.path)} has ${counted(value.length, 'value')}. Give ${wanted}.`);
  } else return readItems((index) => items[index], value, report);
  return undefined;
}

/** Fails each key that `keys` lacks. Returns the keys that they were probably meant to be. */
function failUnknownKeys(record: object, keys: readonly string[], report: Report): (string | undefined)[] {
  const offered = keys.filter((key) => !key.startsWith('$'));
  return Object.keys(record)
    .filter((key) => !keys.includes(key) && !key.startsWith(OWN_KEY_PREFIX))
    .map((key) => {
      const [beforeColon = key] = key.split(':');
      let mend = suggest(key, offered);
      if (keys.includes(beforeColon)) mend = 'Put a space after the colon.';
      else if (/^\d+$/.test(key)) mend = 'If it follows a decimal comma, write a point instead.';
      report.at(key).fail(`${quote(key)} is not a known key. ${mend}`);
      return nearestName(beforeColon, offered);
    });
}

function readObject({ shape, catchall }: z.core.$ZodObjectDef, value: unknown, report: Report): unknown {
  const keys = Object.keys(shape);
  if (!isRecord(value)) {
    mismatch(value, `a map with keys such as ${listOf(keys.slice(0, 3), 'and')}`, report);
    return undefined;
  }
  const misspelt = catchall ? failUnknownKeys(value, keys, report) : [];
  const fields: Record<string, unknown> = {};
  let isComplete = true;
  for (const [key, schema] of Object.entries(shape)) {
    const def = defOf(schema);
    const given = value[key];
    if (def.type === 'optional' && isEmpty(given)) continue;
    if (given !== undefined) {
      const field = read(def.type === 'optional' ? def.innerType : schema, given, report.at(key));
      if (field !== undefined) fields[key] = field;
    } else if (!misspelt.includes(key)) {
      const hint = z.globalRegistry.get(schema)?.description;
      report.at(key).fail(`${quote(key)} is missing. Add it.${hint ? ` ${hint}` : ''}`);
    }
    isComplete &&= def.type === 'optional' || key in fields;
  }
  return isComplete ? fields : undefined;
}

function readRecord({ valueType }: z.core.$ZodRecordDef, value: unknown, report: Report): unknown {
  if (!isRecord(value)) {
    mismatch(value, 'a map, with a name for each entry', report);
    return undefined;
  }
  const entries = Object.entries(value).map(
    ([key, item]) => [key, read(valueType, item, report.at(key))] as const,
  );
  return entries.some(([, item]) => item === undefined) ? undefined : Object.fromEntries(entries);
}

/** Our unions offer a list or a map, so the value's own form picks the option. */
function readUnion({ options }: z.core.$ZodUnionDef, value: unknown, report: Report): unknown {
  const form = Array.isArray(value) ? 'array' : isRecord(value) && 'object';
  const option = options.find((candidate) => defOf(candidate).type === form);
  if (option) return read(option, value, report);
  const forms = options
    .map(defOf)
    .map((def) => (def.type === 'object' ? `{${Object.keys(def.shape).join(', ')}}` : 'a list'));
  mismatch(value, listOf(forms, 'or'), report);
  return undefined;
}

function read(schema: Schema, value: unknown, report: Report): unknown {
  const def = defOf(schema);
  switch (def.type) {
    case 'unknown':
      return value ?? null;
    case 'object':
      return readObject(def, value ?? {}, report);
    case 'record':
      return readRecord(def, value ?? {}, report);
    case 'tuple':
      return readTuple(def, value, report);
    case 'union':
      return readUnion(def, value, report);
    case 'array': {
      const list = value ?? [];
      if (Array.isArray(list)) return readItems(() => def.element, list, report);
      mismatch(value, 'a list: [a, b], or one item a line after "- "', report);
      return undefined;
    }
    default: {
      const scalar = coerce(schema, value);
      const fault = faultOf(schema, scalar);
      if (fault === undefined) return scalar;
      report.fail(`${nameOf(report.path)} ${fault}`);
      return undefined;
    }
  }
}

/**
 * Checks a value against a schema as a person would read it: text may stand for a number or a boolean, and
 * an empty value is one left out. Unlike `schema.parse` it keeps what is sound, dropping only a bad optional
 * field, so that later checks can report their problems in the same run.
 */
export function readShape<S extends Schema>(
  schema: S,
  value: unknown,
  report: Report,
): z.output<S> | undefined {
  return read(schema, value, report) as z.output<S> | undefined;
}
