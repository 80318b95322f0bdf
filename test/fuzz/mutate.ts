import { expect } from 'vitest';
import { InputError } from '../../machines/errors';
import { randomFrom } from '../support/random';

const SEED = process.env.SEED ?? 1;
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

/** One source of choices for each case, so that a failing case does not depend on those before it. */
export const cases = (count) =>
  Array.from({ length: Math.ceil(count * SCALE) }, (_, index) => randomFrom(`${SEED} ${index}`));

const NUMBERS = [
  0,
  -0,
  1,
  -1,
  0.5,
  1e-6,
  5e-324,
  100,
  513,
  1e6,
  -1e6,
  2 ** 31,
  2 ** 53,
  1e308,
  NaN,
  Infinity,
];
const TEXTS = ['', ' ', '__proto__', 'constructor', 'toString', '<b>', '\0', '\ud800', '0x', 'x'.repeat(300)];
const SYNTAX = [
  ...'{}[]:,"\'#\t\n\r\\%|>?',
  '&a ',
  '*a',
  '!!binary ',
  '<<: ',
  '- ',
  '---\n',
  '\uFEFF',
  '1e999',
  '.nan',
];

export const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], 0);

const oddValue = (random) =>
  random.pick([random.pick(NUMBERS), random.pick(TEXTS), null, true, [], {}, { toString: 1 }, nested(200)]);

function placesIn(holder, depth = 0) {
  if (holder === null || typeof holder !== 'object' || depth > 12) return [];
  return Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key], depth + 1)]);
}

const put = (holder, key, value) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

/** A copy with one to three parts replaced, dropped, repeated or added. */
export function mutateValue(random, value, extras = []) {
  const root = { value: structuredClone(value) };
  for (let left = random.pick([1, 1, 2, 3]); left > 0; left--) {
    const places = placesIn(root);
    const [[holder, key], [other, otherKey]] = [random.pick(places), random.pick(places)];
    const roll = holder === root ? 0 : random.below(8);
    if (roll < 2) put(holder, key, extras.length > 0 && roll === 1 ? random.pick(extras) : oddValue(random));
    else if (roll < 5) put(holder, key, random.pick(typeof holder[key] === 'number' ? NUMBERS : TEXTS));
    else if (roll === 5) put(holder, key, structuredClone(other[otherKey]));
    else if (Array.isArray(holder))
      holder.splice(Number(key), 1, ...(roll === 6 ? [] : [holder[key], holder[key]]));
    else if (roll === 6) Reflect.deleteProperty(holder, key);
    else put(holder, random.pick(TEXTS), { polluted: true });
  }
  return root.value;
}

/** A copy with one to three stretches cut, repeated, overwritten or spliced in. */
export function mutateBytes(random, text, words = SYNTAX) {
  let bytes = Buffer.from(text);
  for (let left = random.pick([1, 1, 2, 3]); left > 0; left--) {
    const [at, from] = [random.below(bytes.length), random.below(bytes.length)];
    const inserted = random.pick([
      Buffer.alloc(0),
      Buffer.from([random.below(256)]),
      bytes.subarray(from, from + random.below(60)),
      Buffer.from(random.pick(words).repeat(random.pick([1, 1, 1, 1, 500]))),
    ]);
    bytes = Buffer.concat([
      bytes.subarray(0, at),
      inserted,
      bytes.subarray(at + random.pick([0, 0, 1, 8, 1e9])),
    ]);
  }
  return bytes;
}

/** JSON would hide these as null. */
export function expectFinite(value) {
  JSON.stringify(value, (key, part) => {
    if (typeof part === 'number' && !Number.isFinite(part)) throw new Error(`${key} is ${part}.`);
    return part instanceof Map ? [...part] : part;
  });
}

/** Each input must be read soundly or refused in words, and both must happen, or the inputs tested nothing. */
export async function expectReadOrRefused(inputs, read) {
  const outcomes = new Set();
  for (const input of inputs) {
    try {
      await read(input);
      outcomes.add('read');
    } catch (error) {
      if (!(error instanceof InputError) || error.message === '')
        throw new Error(`${error.message}\nThe input began: ${String(input).slice(0, 3000)}`, {
          cause: error,
        });
      outcomes.add('refused');
    }
  }
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
  expect({}.polluted).toBeUndefined();
}
