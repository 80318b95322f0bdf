import { InputError } from '../../errors';

const LINE_WIDTH = 110;
const ERROR_CLASSES: readonly unknown[] = [Error, TypeError, RangeError, SyntaxError];

/** Source text for the values that no literal can spell, by identity. */
export type References = ReadonlyMap<unknown, string>;

class NoLiteral extends InputError {}

export function stringLiteral(text: string): string {
  const json = JSON.stringify(text).replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
  if (text.split("'").length > text.split('"').length) return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (part) => (part === "'" ? "\\'" : part === '\\"' ? '"' : part))}'`;
}

export const isDate = (value: object): value is Date =>
  Object.prototype.toString.call(value) === '[object Date]';

export const isIdentifier = (name: string): boolean => /^[A-Za-z_$][\w$]*$/.test(name);

// Unless it is computed, `__proto__` would set the object's prototype.
const keyLiteral = (key: string): string =>
  key === '__proto__' ? "['__proto__']" : isIdentifier(key) ? key : stringLiteral(key);

interface Place {
  readonly indent: string;
  /** The characters before the value on its line, after the indent. */
  readonly lead: number;
  readonly ancestors: readonly unknown[];
  readonly references: References;
}

function listed(value: object, { indent, lead, ancestors, references }: Place): string {
  const isArray = Array.isArray(value);
  const entries: [string, unknown][] = isArray
    ? Array.from(value, (item) => ['', item])
    : Object.entries(value).map(([key, item]) => [`${keyLiteral(key)}: `, item]);
  const inner = { indent: `${indent}  `, ancestors: [...ancestors, value], references };
  const items = entries.map(([label, item]) => label + written(item, { ...inner, lead: label.length }));
  if (items.length === 0) return isArray ? '[]' : '{}';
  const line = isArray ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  const isRecord = ([, item]: [string, unknown]): boolean =>
    typeof item === 'object' && Object.keys(item ?? {}).length > 1;
  const isTable = isArray && items.length > 1 && entries.every(isRecord);
  if (!isTable && !line.includes('\n') && indent.length + lead + line.length < LINE_WIDTH) return line;
  return [
    isArray ? '[' : '{',
    ...items.map((item) => `${inner.indent}${item},`),
    indent + (isArray ? ']' : '}'),
  ].join('\n');
}

function spelled(value: unknown, place: Place): string {
  if (typeof value === 'string') return stringLiteral(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  if (typeof value === 'boolean' || value === undefined || value === null) return String(value);
  const refuse = (what: string): never => {
    throw new NoLiteral(
      `A sample holds ${what}, which cannot be written into a test. Use plain data, or list the sample in the model's \`events\` array or \`actors\`.`,
    );
  };
  if (typeof value !== 'object') return refuse(`a ${typeof value}`);
  if (place.ancestors.includes(value)) return refuse('a reference to itself');
  const kind = (Object.getPrototypeOf(value) as object | null)?.constructor ?? Object;
  if (kind === Object || kind === Array) return listed(value, place);
  const within = { ...place, ancestors: [...place.ancestors, value] };
  if (isDate(value)) return `new Date(${value.getTime()})`;
  if (kind === Map || kind === Set)
    return `new ${kind.name}(${listed([...(value as Set<unknown>)], within)})`;
  if (!(value instanceof Error) || !ERROR_CLASSES.includes(kind))
    return refuse(`an instance of ${kind.name}`);
  const cause = 'cause' in value ? `, ${listed({ cause: value.cause }, within)}` : '';
  const error = `new ${kind.name}(${stringLiteral(value.message)}${cause})`;
  return Object.keys(value).length > 0 ? `Object.assign(${error}, ${listed(value, place)})` : error;
}

function written(value: unknown, place: Place): string {
  try {
    return spelled(value, place);
  } catch (error) {
    const reference = error instanceof NoLiteral ? place.references.get(value) : undefined;
    if (reference === undefined) throw error;
    return reference;
  }
}

/** A value as JavaScript source, laid out for a line that starts with `indent`. */
export const literal = (value: unknown, indent = '', references: References = new Map()): string =>
  written(value, { indent, lead: 0, ancestors: [], references });
