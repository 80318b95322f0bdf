import { literal } from '../literal';
import type { Comparisons } from './comparisons';

const MAX_SAMPLES = 16;
/** Up to this many, every combination of an object's fields is a sample. */
const MAX_COMBINATIONS = 8;
const MAX_LENGTH = 64;
const MAX_LEARNT_DEPTH = 6;

/** A value of no known type. It is filled in as the machine is seen to use it. */
export interface Untyped {
  readonly kind: 'untyped';
  readonly depth: number;
  readonly fields: Map<string, Shape>;
  usedAs?: Shape | 'object';
}

interface Exact {
  readonly kind: 'value';
  readonly value: unknown;
  /** How it is written, if not as its literal. */
  readonly source?: string;
  /** It does not have its field's type. */
  readonly isCast?: boolean;
  readonly note?: string;
}

/** What values a field may take. A union of no members has none, as where a type holds itself. */
export type Shape =
  | Untyped
  | { readonly kind: 'string' | 'number' }
  | Exact
  | { readonly kind: 'union'; readonly members: readonly Shape[] }
  | { readonly kind: 'list' | 'set'; readonly item: Shape }
  | { readonly kind: 'map'; readonly key: Shape; readonly item: Shape }
  | { readonly kind: 'tuple'; readonly items: readonly Shape[] }
  | { readonly kind: 'object'; readonly fields: ReadonlyMap<string, Shape> };

/** Stands for a field that is left out. */
export const ABSENT = Symbol('absent');

export const untyped = (depth = 0): Untyped => ({ kind: 'untyped', depth, fields: new Map() });

/** A value that cannot be made. `never` fits any type, so the file compiles until it is replaced. */
export function placeholder(what: string, value: unknown = {}): Shape {
  const text = typeof value === 'function' ? '(() => undefined)' : literal(value);
  return { kind: 'value', value, source: text, isCast: true, note: `TODO: ${what}` };
}

export const A_FUNCTION = placeholder('a function', () => undefined);

const STRING_METHODS =
  /^(trim\w*|to\w+erCase|(start|end)sWith|split|replace(All)?|match|charAt|pad(Start|End))$/;
const LIST_MEMBERS =
  /^(length|map|filter|some|every|find(Index)?|reduce|forEach|includes|slice|concat|join|0)$/;
/** What libraries ask of any object, to learn what it is. */
const PROBES = ['then', 'toJSON', 'getSnapshot'];

/** Each choice of each part is in some row, as far as the bound allows. */
function combinations(parts: readonly (readonly unknown[])[]): unknown[][] {
  if (parts.reduce((count, { length }) => count * length, 1) <= MAX_COMBINATIONS)
    return parts.reduce<unknown[][]>(
      (rows, part) => rows.flatMap((row) => part.map((one) => [...row, one])),
      [[]],
    );
  const first = parts.map(([one]) => one);
  const varied = parts.flatMap((part, at) =>
    part.slice(1).map((one) => first.map((same, index) => (index === at ? one : same))),
  );
  if (varied.length < MAX_SAMPLES) return [first, ...varied];
  const rows = Math.max(...parts.map(({ length }) => length));
  return Array.from({ length: rows }, (_, row) => parts.map((part) => part[row % part.length]));
}

/**
 * Makes the samples of a shape, for one purpose.
 * - `watch`: what is untyped is a proxy, which notes in its shape how it is used.
 * - `run`: plain values.
 * - `ts`, `js`: the same, for `literal`, with `references` to the text of placeholders.
 */
export class Sampler {
  readonly references = new Map<unknown, string>();
  hasLearnt = false;

  constructor(
    private readonly comparisons: Comparisons,
    private readonly purpose: 'watch' | 'run' | 'ts' | 'js',
  ) {}

  /** `name` is that of the field which holds the value. */
  of(shape: Shape, name: string): unknown[] {
    return [...new Set(this.all(shape, name))].slice(0, MAX_SAMPLES);
  }

  private all(shape: Shape, name: string): unknown[] {
    const { comparisons } = this;
    const isRead = comparisons.isRead(name);
    const lengths = comparisons.numbersOf(name, '.length').filter((one) => one >= 0 && one <= MAX_LENGTH);
    switch (shape.kind) {
      case 'value':
        return [this.written(shape)];
      case 'number': {
        const compared = comparisons.numbersOf(name);
        return compared.length > 0 ? compared : isRead ? [1, 0, 100] : [1];
      }
      case 'string': {
        const compared = comparisons.valuesOf(name).filter((value) => typeof value === 'string');
        const known = [...compared, ...lengths.map((length) => 'x'.repeat(length))];
        return [...known, name, ...(isRead && known.length === 0 ? [''] : [])];
      }
      case 'union':
        return shape.members.flatMap((member) => this.of(member, name));
      case 'list': {
        const items = this.of(shape.item, name);
        if (items.length === 0) return [[]];
        const sized = [...lengths, ...(isRead ? [0] : [])].filter((length) => length !== 1);
        return [
          ...items.map((item) => [item]),
          ...[...new Set(sized)].map((length) => Array.from({ length }, () => items[0])),
        ];
      }
      case 'set':
        return [new Set(this.of(shape.item, name))];
      case 'map':
        return [
          new Map(
            combinations([this.of(shape.key, 'key'), this.of(shape.item, name)]) as [unknown, unknown][],
          ),
        ];
      case 'tuple':
        return combinations(shape.items.map((item) => this.of(item, name)));
      case 'object': {
        const keys = [...shape.fields.keys()];
        return combinations([...shape.fields].map(([key, field]) => this.of(field, key))).map((row) =>
          Object.fromEntries(
            keys.flatMap((key, index) => (row[index] === ABSENT ? [] : [[key, row[index]]])),
          ),
        );
      }
      case 'untyped':
        return this.guesses(shape, name);
    }
  }

  private written({ value, source, isCast, note }: Exact): unknown {
    const { purpose } = this;
    if (purpose === 'watch' || purpose === 'run' || (source ?? note) === undefined) return value;
    const plain = source ?? literal(value);
    const cast =
      purpose === 'ts' ? `${plain} as never` : `/** @type {never} */ (${plain.replace(/^\((.*)\)$/, '$1')})`;
    const text =
      (isCast ? cast : plain) + (note === undefined ? '' : ` /* ${note.replaceAll('*/', '* /')} */`);
    const reference = Symbol.for(text);
    this.references.set(reference, text);
    return reference;
  }

  private guesses(shape: Untyped, name: string): unknown[] {
    const { usedAs, fields } = shape;
    const isWatching = this.purpose === 'watch';
    if (usedAs === 'object') {
      const objects = this.of({ kind: 'object', fields }, name) as object[];
      return isWatching ? objects.map((object) => this.watched(object, shape)) : objects;
    }
    if (usedAs) return this.of(usedAs, name);
    const [compared] = this.comparisons.valuesOf(name);
    if (typeof compared === 'number') return this.of({ kind: 'number' }, name);
    if (typeof compared === 'string') return this.of({ kind: 'string' }, name);
    const isRead = this.comparisons.isRead(name);
    if (isWatching) return [this.spy(shape, name), ...(isRead && shape.depth > 0 ? [false] : [])];
    const guesses = isRead ? [true, false] : [name];
    return guesses.map((guess) => this.written({ kind: 'value', value: guess, note: 'TODO: a guess' }));
  }

  private learnField(shape: Untyped, key: string): Shape {
    this.hasLearnt ||= !shape.fields.has(key);
    const field =
      shape.fields.get(key) ??
      (shape.depth < MAX_LEARNT_DEPTH ? untyped(shape.depth + 1) : { kind: 'value', value: null });
    shape.fields.set(key, field);
    return field;
  }

  private watched(object: object, shape: Untyped): object {
    return new Proxy(object, {
      get: (target, key): unknown =>
        typeof key === 'symbol' || key in target || PROBES.includes(key)
          ? Reflect.get(target, key)
          : this.of(this.learnField(shape, key), key)[0],
    });
  }

  /** A value that may be used in any way, and takes the first use as its type. */
  private spy(shape: Untyped, name: string): unknown {
    const use = (as: Shape | 'object'): unknown => {
      this.hasLearnt ||= !shape.usedAs;
      shape.usedAs ??= as;
      return this.of(shape, name)[0];
    };
    const memberOf = (as: Shape | 'object', key: string | symbol): unknown => {
      const value = Object(use(as)) as object;
      const member: unknown = Reflect.get(value, key);
      const isMethod = key in value && !Object.hasOwn(value, key);
      return isMethod && typeof member === 'function' ? member.bind(value) : member;
    };
    return new Proxy(() => undefined, {
      apply: () => void use(A_FUNCTION),
      ownKeys: () => {
        use('object');
        // An input that is spread into the context must hold what the guards look for there.
        if (name === 'input') for (const key of this.comparisons.unsetKeys) this.learnField(shape, key);
        return [];
      },
      get: (_, key) => {
        if (key === Symbol.toPrimitive)
          return (hint: string) => use({ kind: hint === 'string' ? 'string' : 'number' });
        if (key === Symbol.iterator || LIST_MEMBERS.test(String(key)))
          return memberOf({ kind: 'list', item: untyped(shape.depth + 1) }, key);
        if (typeof key === 'symbol' || PROBES.includes(key)) return undefined;
        if (STRING_METHODS.test(key)) return memberOf({ kind: 'string' }, key);
        return memberOf(key === 'toFixed' ? { kind: 'number' } : 'object', key);
      },
    });
  }
}
