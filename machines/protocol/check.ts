// What a client runs in place of zod, which would be a third of its bundle. `checks.generated.ts` puts these together.

/** Why a value was not accepted. It is returned, as a throw is slow. */
export class Fault {
  readonly path: (string | number)[] = [];

  constructor(readonly why = '') {}

  within(key: string | number): this {
    this.path.unshift(key);
    return this;
  }
}

/** Gives the value, with every object and list that the schema describes copied. */
export type Check<Value = unknown> = (value: unknown) => Value | Fault;

type Fields = Record<string, unknown>;
type Shape = Record<string, Check>;
export type ObjectCheck<Value = unknown> = Check<Value> & { readonly shape: Shape };

export function passed<Value>(check: Check<Value>, value: unknown): Value | undefined {
  const result = check(value);
  return result instanceof Fault ? undefined : result;
}

const expected = (what: string): Fault => new Fault(`expected ${what}`);

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const anything: Check = (value) => value;
export const present: Check = (value) => (value === undefined ? new Fault() : value);
export const text: Check = (value) => (typeof value === 'string' ? value : expected('string'));
export const flag: Check = (value) => (typeof value === 'boolean' ? value : expected('boolean'));
export const number: Check = (value) => (Number.isFinite(value) ? value : expected('number'));
export const whole: Check = (value) =>
  Number.isSafeInteger(value) ? value : expected(Number.isFinite(value) ? 'int' : 'number');

export const oneOf =
  (...values: unknown[]): Check =>
  (value) =>
    values.includes(value) ? value : expected(values.join(' or '));

export const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined ? value : check(value);

export const nullable =
  (check: Check): Check =>
  (value) =>
    value === null ? value : check(value);

/** Bounds a number, or the length of a text or list. */
export const between =
  (check: Check, least: number, most = Infinity): Check =>
  (value) => {
    const result = check(value);
    if (result instanceof Fault) return result;
    const size = typeof value === 'number' ? value : Array.from(value as unknown[]).length;
    return size >= least && size <= most ? result : new Fault();
  };

export const either =
  (...checks: Check[]): Check =>
  (value) => {
    for (const check of checks) {
      const result = check(value);
      if (!(result instanceof Fault)) return result;
    }
    return new Fault();
  };

/** A list that opens with `first`. With no `rest`, it ends there. */
export const list =
  (rest: Check | null, ...first: Check[]): Check =>
  (value) => {
    if (!Array.isArray(value)) return expected(first.length > 0 ? 'tuple' : 'array');
    if (value.length < first.length) return new Fault();
    const copy: unknown[] = [];
    for (let index = 0; index < value.length; index++) {
      const check = first[index] ?? rest;
      if (!check) return new Fault();
      const item = check(value[index]);
      if (item instanceof Fault) return item.within(index);
      copy.push(item);
    }
    return copy;
  };

/** Keys that the shape lacks are dropped, unless `others` checks them, or is false and so refuses them. */
export function object(shape: Shape, others?: Check | false): ObjectCheck {
  const fields = Object.entries(shape);
  function check(value: unknown): unknown {
    if (!isObject(value)) return expected('object');
    const copy: Fields = {};
    for (const [key, checkField] of fields) {
      const field = checkField(value[key]);
      if (field instanceof Fault) return field.within(key);
      if (field !== undefined) copy[key] = field;
    }
    if (others === undefined) return copy;
    for (const key in value) {
      if (Object.hasOwn(shape, key)) continue;
      if (!others) return new Fault(`it has no key "${key}"`);
      if (key === '__proto__') continue;
      const field = others(value[key]);
      if (field instanceof Fault) return field.within(key);
      copy[key] = field;
    }
    return copy;
  }
  return Object.assign(check, { shape });
}

/** An instance of a class, such as a `Map`, would lose its content as JSON. */
export function record(check: Check): Check {
  const checkFields = object({}, check);
  return (value) =>
    isObject(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null
      ? checkFields(value)
      : expected('record');
}

/** One of several strict objects, told apart by the text under `key`. */
export const variants =
  (key: string, shapes: Record<string, Shape>): Check =>
  (value) => {
    if (!isObject(value)) return expected('object');
    const name = value[key];
    return typeof name === 'string' && Object.hasOwn(shapes, name)
      ? object({ [key]: text, ...shapes[name] }, false)(value)
      : new Fault().within(key);
  };
