import { expect, test } from 'vitest';
import { parseBuilding, travelTimeMs } from '../../../machines';

const MAP = `name: annex
levels:
  Top: {elevation: 9}
  Ground:
    elevation: 0
    vertices: [[10, 10, 0, ""], [70, 90, 0, door, {is_charger: [4, true]}]]
    measurements: [[0, 1, {distance: [3, 10]}]]
  Middle: {elevation: 4.5}
lifts:
  West:
    x: 40
    y: 20
    yaw: 1.5707963267948966
    width: 2
    depth: 3
    plugins: false
    reference_floor_name: Ground
    initial_floor_name: Top
    doors: {back: {x: 0, y: 1.5}, side: {x: -1, y: 0.2}}
    level_doors: {Top: [back, side], Ground: [back]}
`;
const read = (text) => parseBuilding(text, 'map.yaml');

test('a map is known by its content, and its lift is placed in metres', () => {
  const { building, warnings } = read(MAP);
  expect(warnings).toEqual([]);
  expect(building.lifts).toMatchObject([
    {
      id: 'West',
      initialFloor: 2,
      shaft: { base: [4, -2, 0] },
      cabin: { width: 2, depth: 3, yaw: 90 },
      floors: [
        { floor: 0, name: 'Ground', height: 0, sides: ['rear'] },
        { floor: 2, name: 'Top', height: 9, sides: ['left', 'rear'] },
      ],
    },
  ]);
});

test('its lifts run at 2 m/s and 1 m/s²', () => {
  // 8 s at full speed and 2 s lost to the ramps, less 0.125 s at each end for starting at minSpeed.
  expect(travelTimeMs(read(MAP).building.profiles.get('default'), 16)).toBeCloseTo(9750, 3);
});

test('a level below the ground lowers the base of the shaft', () => {
  const [lift] = read(MAP.replace('elevation: 0', 'elevation: -3')).building.lifts;
  expect(lift).toMatchObject({ shaft: { base: [4, -2, -3] }, floors: [{ height: 0 }, { height: 12 }] });
});

test('a map drawn in metres is not scaled', () => {
  expect(read(`coordinate_system: cartesian_meters\n${MAP}`).building.lifts[0].shaft.base).toEqual([
    40, 20, 0,
  ]);
});

test.each([
  [/ *measurements.*\n/, '', 'no measurements', { shaft: { base: [2, -1, 0] } }],
  ['initial_floor_name: Top', 'initial_floor_name: Middle', 'does not serve "Middle"', { initialFloor: 0 }],
  [/$/, '  Bare: {x: 0, y: 0}', 'serves no level', { id: 'West' }],
  [/$/, '  Spare: {x: 0, y: 0, level_doors: {}}', 'serves no level', { id: 'West' }],
])('a gap that the map can do without is a warning: %s', (from, to, warning, lift) => {
  const { building, warnings } = read(MAP.replace(from, to));
  expect(warnings).toMatchObject([{ message: expect.stringContaining(warning) }]);
  expect(building.lifts).toMatchObject([lift]);
});

test.each([
  [/lifts:[^]*/, 'lifts: {}', 'map.yaml:9:1  This Open-RMF map has no lifts'],
  [/lifts:[^]*/, '', 'This Open-RMF map has no lifts'],
  ['{Top: [', '{Tpo: [', 'map.yaml:20:19  lift "West": there is no level "Tpo". Did you mean "Top"?'],
  ['Ground: [back]', 'Ground: [bakc]', 'there is no door "bakc". Did you mean "back"?'],
  ['[[0, 1,', '[[0, 5,', 'map.yaml:7:20  level "Ground": vertices 0 and 5 are not two different points'],
  ['elevation: 9', 'elevation: 0', 'floors 0 ("Top") and 1 ("Ground") both stop at 0 m'],
])('a faulty map is refused at its line: %s', (from, to, cause) => {
  expect(() => read(MAP.replace(from, to))).toThrow(cause);
});

const baseOf = (text) => read(text).building.lifts[0].shaft.base;

test('a level is laid over the reference level by their fiducials', () => {
  // The top's drawing is twice the size, turned a quarter, and shifted.
  const map = `reference_level_name: Ground\n${MAP}`
    .replace(
      'elevation: 9',
      'elevation: 9, fiducials: [[500, 300, b], [500, 100, a], [300, 100, c], [1, 1, d]]',
    )
    .replace('elevation: 0', 'elevation: 0\n    fiducials: [[0, 0, a], [100, 0, b], [0, 100, c]]')
    .replace('reference_floor_name: Ground', 'reference_floor_name: Top')
    .replace('x: 40\n    y: 20', 'x: 460\n    y: 180');
  expect(baseOf(map)).toEqual([4, -2, 0]);
  expect(read(map).warnings).toEqual([]);
});

test("a lift with no reference floor is drawn on the map's reference level, or else its first", () => {
  const map = MAP.replace(/ *reference_floor_name.*\n/, '');
  expect(baseOf(`reference_level_name: Ground\n${map}`)).toEqual([4, -2, 0]);
  expect(
    baseOf(
      map
        .replace(/ {2}Top.*\n/, '')
        .replace('Middle', '1')
        .replaceAll('Top', '1'),
    ),
  ).toEqual([4, -2, 0]);
});

test('a level with no elevation is at 0', () => {
  expect(read(MAP.replace('    elevation: 0\n', ''))).toEqual(read(MAP));
});

test('projected coordinates are kept', () => {
  const map = `coordinate_system: cartesian_meters\n${MAP.replace('y: 20', 'y: 5411932.125')}`;
  expect(baseOf(map)).toEqual([40, 5411932.125, 0]);
});
