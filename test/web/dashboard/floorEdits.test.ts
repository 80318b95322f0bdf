import { expect, test } from 'vitest';
import { changeFloor } from '../../../web/dashboard/editor/shaft/floorEdits';
import { newLift } from '../../../web/dashboard/editor/shaft/newLift';

const lift = newLift('A', { lifts: new Map() }, undefined);

test('a floor that passes through the parking floor’s number does not take the parking with it', () => {
  const parked = { ...lift, park: { floor: 2 }, recallFloor: 2 };
  const moved = changeFloor(changeFloor(parked, 1, { floor: 2 }), 1, { floor: 9 });
  expect(moved).toMatchObject({ park: { floor: 2 }, recallFloor: 2 });
});

test('a new lift stands clear of the whole run of a tilted one', () => {
  // 10.5 m of track runs 6.3 m along x. Two cabins' reach and the clearance add 3.9 m.
  const tilted = { ...lift, shaft: { base: [0, 0, 0], up: [0.6, 0, 0.8] } };
  expect(newLift('B', { lifts: new Map([['A', tilted]]) }, tilted).shaft.base).toEqual([11, 0, 0]);
});
