import type { CabinShape } from '../../building/building';
import { pointAt, SIDES, type Floor, type Side } from '../../lift/shaft';
import type { LiftInfo } from '../../protocol/lift';
import type { Vec3 } from '../../math';
import { bare, moved, type Solid } from './solid';

// A lift's shape, worked out from its definition. Collision and the 3D view both use these same solids.

export const WALL = 0.1;
const SLAB = 0.25;
export const LANDING_DEPTH = 4;
const LANDING_WING = 0.8;
const RAIL_HEIGHT = 1.1;

export interface Part extends Solid {
  readonly kind: 'floor' | 'ceiling' | 'wall' | 'door' | 'rail';
}

/** One side of a cabin, seen from the middle of its floor. */
export interface Face {
  readonly side: Side;
  /** The outward normal. */
  readonly outX: number;
  readonly outY: number;
  /** From the middle to the threshold. */
  readonly reach: number;
  readonly halfLength: number;
  readonly doorHalfWidth: number;
  readonly doorHeight: number;
}

const TURNS: Record<Side, number> = { front: -90, right: 0, rear: 90, left: 180 };

export function faceOf({ width, depth, height, yaw }: CabinShape, side: Side): Face {
  const angle = ((yaw + TURNS[side]) * Math.PI) / 180;
  const [reach, halfLength] =
    side === 'front' || side === 'rear' ? [depth / 2, width / 2] : [width / 2, depth / 2];
  const doorHalfWidth = Math.min(0.75, halfLength * 0.8);
  return {
    side,
    outX: Math.cos(angle),
    outY: Math.sin(angle),
    reach,
    halfLength,
    doorHalfWidth,
    doorHeight: Math.min(2.2, height),
  };
}

type Span = readonly [from: number, to: number];

/** `out` runs from the threshold outwards, and `along` across it. */
function partOn(face: Face, kind: Part['kind'], out: Span, along: Span, [bottom, top]: Span): Part {
  const [middleOut, middleAlong] = [face.reach + (out[0] + out[1]) / 2, (along[0] + along[1]) / 2];
  return {
    kind,
    x: face.outX * middleOut - face.outY * middleAlong,
    y: face.outY * middleOut + face.outX * middleAlong,
    cos: face.outX,
    sin: face.outY,
    halfX: (out[1] - out[0]) / 2,
    halfY: (along[1] - along[0]) / 2,
    bottom,
    top,
    slope: 0,
  };
}

function wallOn(face: Face, out: Span, [bottom, top]: Span, hasDoorway: boolean): Part[] {
  const [end, jamb] = [face.halfLength + out[1], face.doorHalfWidth];
  if (!hasDoorway) return [partOn(face, 'wall', out, [-end, end], [bottom, top])];
  return [
    partOn(face, 'wall', out, [-end, -jamb], [bottom, top]),
    partOn(face, 'wall', out, [jamb, end], [bottom, top]),
    ...(top > face.doorHeight ? [partOn(face, 'wall', out, [-jamb, jamb], [face.doorHeight, top])] : []),
  ];
}

const CABIN_SKIN: Span = [-WALL, 0];
const SHAFT_SKIN: Span = [0, WALL];

/** What shows of the two leaves at this openness. */
function leavesOn(face: Face, out: Span, openness: number): Part[] {
  const [gap, jamb] = [face.doorHalfWidth * openness, face.doorHalfWidth];
  if (openness >= 1) return [];
  const spans: Span[] =
    openness <= 0
      ? [[-jamb, jamb]]
      : [
          [-jamb, -gap],
          [gap, jamb],
        ];
  return spans.map((along) => partOn(face, 'door', out, along, [0, face.doorHeight]));
}

export const cabinLeaves = (face: Face, openness: number): Part[] => leavesOn(face, CABIN_SKIN, openness);
export const landingLeaves = (face: Face, openness: number): Part[] => leavesOn(face, SHAFT_SKIN, openness);

export interface Station {
  readonly floor: Floor;
  /** Where the middle of the cabin's floor stops. */
  readonly origin: Vec3;
  /** How far above `origin` its walls reach. */
  readonly rise: number;
  /** Landings and shaft walls, in the world. */
  readonly parts: readonly Part[];
  readonly solids: readonly Solid[];
  readonly doorways: readonly Face[];
}

export interface Structure {
  readonly faces: readonly Face[];
  /** The cabin's faces that have doors. An open platform has none. */
  readonly doorways: readonly Face[];
  /** From the middle of the cabin's floor. The first is that floor. */
  readonly cabin: readonly [Part, ...Part[]];
  readonly cabinSolids: readonly Solid[];
  readonly stations: readonly Station[];
  /** No part is further than this from its origin, on the ground plane. */
  readonly radius: number;
}

function landingOn(face: Face, isAboveGround: boolean): Part[] {
  const along: Span = [-face.halfLength - LANDING_WING, face.halfLength + LANDING_WING];
  const deck = partOn(face, 'floor', [0, LANDING_DEPTH], along, [-SLAB, 0]);
  return isAboveGround
    ? [deck, partOn(face, 'rail', [LANDING_DEPTH - WALL, LANDING_DEPTH], along, [0, RAIL_HEIGHT])]
    : [deck];
}

function stationAt(
  { shaft, cabin, floors }: LiftInfo,
  faces: readonly Face[],
  floor: Floor,
  index: number,
): Station {
  const origin = pointAt(shaft, floor.height);
  // Only an upright shaft can be walled all the way. On any other, each stop is fenced by itself.
  const above = Math.abs(shaft.up[2]) > 0.9999 ? floors[index + Math.sign(shaft.up[2])] : undefined;
  const rise = above ? Math.abs(above.height - floor.height) : cabin.height + SLAB;
  const doorways = faces.filter(({ side }) => floor.sides.includes(side));
  const walled = cabin.open ? doorways : faces;
  const parts = [
    ...walled.flatMap((face) =>
      wallOn(face, SHAFT_SKIN, [0, cabin.open ? face.doorHeight : rise], doorways.includes(face)),
    ),
    ...doorways.flatMap((face) => landingOn(face, Math.abs(origin[2]) > 0.5)),
  ];
  return {
    floor,
    origin,
    rise,
    doorways,
    solids: parts.map((part) => moved(part, origin)),
    parts: parts.map((part) => ({ ...moved(part, origin), kind: part.kind })),
  };
}

const structures = new WeakMap<LiftInfo, Structure>();

function build(info: LiftInfo): Structure {
  const { cabin, floors } = info;
  const faces = SIDES.map((side) => faceOf(cabin, side));
  const front = faceOf(cabin, 'front');
  const slab = (kind: Part['kind'], span: Span): Part =>
    partOn(front, kind, [-cabin.depth, 0], [-front.halfLength, front.halfLength], span);
  const doorways = cabin.open
    ? []
    : faces.filter(({ side }) => floors.some(({ sides }) => sides.includes(side)));
  const shell = cabin.open
    ? []
    : [
        slab('ceiling', [cabin.height, cabin.height + WALL]),
        ...faces.flatMap((face) => wallOn(face, CABIN_SKIN, [0, cabin.height], doorways.includes(face))),
      ];
  const parts: Structure['cabin'] = [slab('floor', [-SLAB, 0]), ...shell];
  return {
    faces,
    doorways,
    cabin: parts,
    cabinSolids: parts.map(bare),
    stations: floors.map((floor, index) => stationAt(info, faces, floor, index)),
    radius: Math.hypot(cabin.width / 2 + LANDING_DEPTH, cabin.depth / 2 + LANDING_DEPTH),
  };
}

export function structureOf(info: LiftInfo): Structure {
  const structure = structures.get(info) ?? build(info);
  structures.set(info, structure);
  return structure;
}
