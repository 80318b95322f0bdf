import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literal } from '../../../../machines/workbench/testgen/literal';

const read = (source) => new Function(`return ${source}`)();

test('any data reads back from its literal', () => {
  const data = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    stringUnit: 'binary',
  });
  fc.assert(fc.property(data, (value) => void expect(read(literal(value))).toEqual(value)));
});

test('quotes, backslashes and a key named __proto__ stay text', () => {
  const value = JSON.parse(String.raw`{"__proto__": {"it's": "\\\" '' \\' */ \n \u2028"}, "\"": "\\\""}`);
  expect(JSON.stringify(read(literal(value)))).toBe(JSON.stringify(value));
});

test('what no literal can spell is taken from the model, or refused', () => {
  class Declined extends Error {}
  const error = new Declined();
  expect(literal({ error }, '', new Map([[error, 'model.x']]))).toBe('{ error: model.x }');
  expect(() => literal({ error })).toThrow('an instance of Declined');
});
