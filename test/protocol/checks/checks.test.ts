import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { Fault } from '../../../machines/protocol/check';
import * as checks from '../../../machines/protocol/checks.generated';
import { codeFor, generate, GENERATED, SOURCES } from './generate';

test('the checks are as `npm run generate:checks` writes them', async () => {
  expect(readFileSync(GENERATED, 'utf8')).toBe(await generate());
});

test.each([
  ['a refinement', z.string().check(z.refine(() => true))],
  ['a transform', z.pipe(z.string(), z.transform(Number))],
  ['a pattern', z.string().check(z.regex(/a/))],
  ['a default', z._default(z.number(), 1)],
  ['an open bound', z.number().check(z.gt(0))],
  ['a tuple with an optional item', z.tuple([z.number(), z.optional(z.number())])],
  ['a record of known keys', z.record(z.enum(['a']), z.number())],
  ['a union of open objects', z.discriminatedUnion('a', [z.object({ a: z.literal('a') })])],
])('%s, which the checks would miss, stops their writing', (_, schema) => {
  expect(() => codeFor(z.object({ field: schema }))).toThrow('The client can');
});

const listOf = (item, maxLength = 2) => fc.array(item, { maxLength });

/** Values that fit a JSON Schema, or come within one of its bounds. */
function valuesOf(node) {
  const options =
    node.anyOf ?? node.oneOf ?? (Array.isArray(node.type) && node.type.map((type) => ({ type })));
  if (options) return fc.oneof(...options.map(valuesOf));
  if (node.enum || 'const' in node) return fc.constantFrom(...(node.enum ?? [node.const]));
  const edges = (...bounds) => bounds.flatMap((at) => (at === undefined ? [] : [at - 1, at, at + 1]));
  switch (node.type) {
    case 'string':
      return fc.constantFrom(...[2, 3, ...edges(node.minLength, node.maxLength)].map((n) => '🛗'.repeat(n)));
    case 'number':
    case 'integer':
      return fc.constantFrom(1, 500, ...edges(node.minimum, node.maximum));
    case 'boolean':
      return fc.boolean();
    case 'array':
      return fc
        .tuple(
          ...(node.prefixItems ?? []).map(valuesOf),
          node.items ? listOf(valuesOf(node.items)) : fc.constant([]),
        )
        .map((items) => [...items.slice(0, -1), ...items.at(-1)]);
    case 'object': {
      const { properties = { any: node.additionalProperties }, required = [] } = node;
      const fields = Object.entries(properties).map(([key, field]) => [key, valuesOf(field)]);
      return fc.record(Object.fromEntries(fields), { requiredKeys: required, noNullPrototype: true });
    }
    default:
      return fc.constantFrom(null, { any: [1] });
  }
}

const WRONG = [null, NaN, Infinity, 0.5, '', 'toString', true, [], [1], {}, new Map()];

/** Copies of a value, each with one part replaced, lost or added. */
function* damaged(value) {
  yield* WRONG;
  if (typeof value !== 'object' || value === null) return;
  const isList = Array.isArray(value);
  yield isList ? [...value, 1] : { ...value, newer: 1 };
  if (!isList) yield { ...value, ...JSON.parse('{"__proto__":{"newer":1}}') };
  for (const key of Object.keys(value)) {
    const others = Object.entries(value).filter(([other]) => other !== key);
    yield isList ? value.toSpliced(key, 1) : Object.fromEntries(others);
    for (const part of damaged(value[key])) yield isList ? value.with(key, part) : { ...value, [key]: part };
  }
}

const PAIRS = Object.entries(SOURCES).flatMap(([name, [, source]]) =>
  source instanceof z.ZodMiniType
    ? [[name, source, checks[name]]]
    : Object.entries(source).map(([key, schema]) => [`${name}.${key}`, schema, checks[name][key]]),
);

test.each(PAIRS)('%s accepts, refuses and drops what its schema does', (name, schema, check) => {
  let accepted = 0;
  function compare(value) {
    const [wanted, got] = [schema.safeParse(value), check(value)];
    if (wanted.success) accepted++;
    if (got instanceof Fault === wanted.success || (wanted.success && !isDeepStrictEqual(got, wanted.data)))
      expect({ value, got }).toStrictEqual({ value, got: wanted.data ?? expect.any(Fault) });
  }
  fc.assert(
    fc.property(valuesOf(z.toJSONSchema(schema, { io: 'input' })), (value) => {
      for (const one of [value, ...damaged(value)]) compare(one);
    }),
    { numRuns: name === 'clientChecks.request' ? 400 : 15, endOnFailure: true },
  );
  expect(accepted).toBeGreaterThan(0);
});

test.each([
  [{ do: 'goto', lift: 'A', floor: 1.5 }, 'command.floor', 'expected int'],
  [{ do: 'goto', lift: 'A', floor: 1, flor: 2 }, 'command', 'it has no key "flor"'],
  [{ do: 'hall', bank: 'A', floor: 1, direction: 'left' }, 'command.direction', 'expected up or down'],
  [{ do: 'place', compartment: 'A', position: [0, '1', 0] }, 'command.position.1', 'expected number'],
  [{ do: 'fly' }, 'command.do', ''],
])('the fault in %j is named', (command, path, why) => {
  const fault = checks.clientChecks.request({ command });
  expect([fault.path.join('.'), fault.why]).toEqual([path, why]);
});
