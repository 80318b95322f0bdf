import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatHash, parseHash } from '../../../web/dashboard/shell/address';

test.each([
  ['#token=abc', 'abc'],
  ['#token=a+b/c==', 'a+b/c=='],
  ['#token=a%26b', 'a&b'],
  ['#token=100%', '100%'],
  ['#token=a?b', 'a?b'],
  ['#/building?lift=A&token=abc', 'abc'],
  ['#/building', undefined],
  ['', undefined],
])('the token in "%s" is %s', (hash, token) => {
  expect(parseHash(hash).token).toBe(token);
});

test('any id survives the address, and none can smuggle in a token', () => {
  const id = fc.oneof(fc.string({ unit: 'grapheme', minLength: 1 }), fc.constant('x&token=y'));
  fc.assert(
    fc.property(fc.constantFrom('lift', 'compartment'), id, (kind, id) => {
      const route = { view: 'building', subject: { kind, id } };
      expect(parseHash(formatHash(route))).toEqual({ route });
    }),
  );
});
