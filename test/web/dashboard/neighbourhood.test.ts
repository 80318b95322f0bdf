import { expect, test } from 'vitest';
import { neighbourhood } from '../../../web/dashboard/building/elevation/neighbourhood';

const row = (count, floors): never =>
  ({
    lifts: Array.from({ length: count }, (_, n) => ({
      id: `L${n}`,
      bucket: 0,
      position: [n, 0, 0],
      floors: Array(floors),
    })),
    compartments: [{ id: 'crate', bucket: 0, lift: 'L30', position: [30, 0, 0] }],
  }) as never;

test('choosing a neighbour leaves the drawing as it is, and choosing a far lift moves it', () => {
  const roster = row(50, 5);
  const first = neighbourhood(roster, { kind: 'lift', id: 'L0' });
  expect(neighbourhood(roster, { kind: 'lift', id: 'L11' }, first)).toBe(first);
  expect(neighbourhood(roster, { kind: 'lift', id: 'L12' }, first).lifts).toContain('L12');
});

test('tall lifts leave room for fewer neighbours, and a box brings its lift', () => {
  const box = { kind: 'compartment', id: 'crate' } as const;
  expect(neighbourhood(row(50, 200), box)).toMatchObject({
    lifts: ['L29', 'L30', 'L31'],
    compartments: ['crate'],
  });
  expect(neighbourhood(row(50, 700), box).lifts).toEqual(['L30']);
});
