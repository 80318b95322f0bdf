import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundedJson } from '../../../machines/protocol/boundedJson';

test('values that JSON cannot carry are described, and no getter runs', () => {
  const context = {
    big: 10n,
    none: NaN,
    when: new Date(0),
    map: new Map([['a', 1]]),
    bytes: new Uint8Array(4),
    failure: new TypeError('no'),
    get trap() {
      throw new Error('ran');
    },
    hostile: new Proxy(
      {},
      {
        has: () => {
          throw new Error('ran');
        },
      },
    ),
  };
  context.self = context;
  expect(boundedJson(context)).toEqual({
    big: '10',
    none: 'NaN',
    when: '1970-01-01T00:00:00.000Z',
    map: [['a', 1]],
    bytes: '[Uint8Array of 4 bytes]',
    failure: 'TypeError: no',
    trap: '[getter]',
    hostile: '[unreadable]',
    self: '[circular]',
  });
});

test('a huge field is cut down, and hides none of its neighbours', () => {
  const row = Array(1000).fill('x'.repeat(1000));
  const copy = boundedJson({ table: Array(1_000_000).fill({ row }), count: 7 });
  expect(JSON.stringify(copy).length).toBeLessThan(20_000);
  expect(copy.count).toBe(7);
});

test('small JSON passes through unchanged', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 2 }), (value) => {
      expect(JSON.stringify(boundedJson(value))).toBe(JSON.stringify(value));
    }),
  );
});
