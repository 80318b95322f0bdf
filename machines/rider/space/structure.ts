import type { CabinShape } from '../../building/building';
import { pointAt, SIDES, type Floor, type Side } from '../../lift/shaft';
import type { LiftInfo } from '../../protocol/lift';
import type { Vec3 } from '../../math';
import { CAPSULE } from '../tuning';
import { bare, moved, sharedPart, without, type Solid, type Span } from './solid';

// A lift's shape, worked out from its definition. Collision and the 3D view both use these same solids.

export const WALL = 0.1;
const SLAB = 0.25;
export const LANDING_DEPTH = 4;
const LANDING_WING = 0.8;
export const RAIL_HEIGHT = 1.1;
/** How far out from a threshold no other stop may build: room to stand clear of the doors. */
const DOORSTEP = 1;

type LiftShape = Pick<LiftInfo, 'id' | 'shaft' | 'cabin' | 'floors'>;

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
  /** Whether a landing is left out, because it would bar another stop. */
  readonly lacksLanding: boolean;
  /** The ways of other stops that its shut doors would bar. */
  readonly bars: readonly Way[];
}

/** Room that a stop needs, in the world: for its cabin, or for the way out of one door. */
interface Way extends Solid {
  readonly floor: number;
}

export interface Structure {
  readonly faces: readonly Face[];
  /** The cabin's faces that have doors. An open platform has none. */
  readonly doorways: readonly Face[];
  /** From the middle of the cabin's floor. The first is that floor. */
  readonly cabin: readonly [Part, ...Part[]];
  readonly cabinSolids: readonly Solid[];
  /** The whole cabin as one box. */
  readonly hull: Solid;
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

const doorwaysAt = (faces: readonly Face[], { sides }: Floor): Face[] =>
  faces.filter(({ side }) => sides.includes(side));

function waysAt({ shaft, cabin }: LiftShape, faces: readonly Face[], floor: Floor): Way[] {
  const front = faceOf(cabin, 'front');
  return [
    partOn(front, 'wall', [-cabin.depth, 0], [-front.halfLength, front.halfLength], [0, cabin.height]),
    ...doorwaysAt(faces, floor).map((face) =>
      partOn(face, 'wall', [0, DOORSTEP], [-face.doorHalfWidth, face.doorHalfWidth], [0, face.doorHeight]),
    ),
  ].map((room) => ({ ...moved(room, pointAt(shaft, floor.height)), floor: floor.floor }));
}

/** What a rider can step over or walk under does not bar a way. */
const isBarring = (solid: Solid, way: Solid): boolean =>
  solid.top > way.bottom + CAPSULE.stepUp &&
  solid.bottom < way.bottom + CAPSULE.height &&
  sharedPart(solid, way) !== null;

/** The pieces of a solid that leave these ways clear. */
export const clearOf = <T extends Solid>(solid: T, ways: readonly Solid[]): T[] =>
  ways.reduce(
    (pieces, way) => pieces.flatMap((piece) => (isBarring(piece, way) ? without(piece, way) : piece)),
    [solid],
  );

/** `ways` are those of the other stops within reach. */
function stationAt(
  { shaft, cabin, floors }: LiftShape,
  faces: readonly Face[],
  floor: Floor,
  index: number,
  ways: readonly Way[],
): Station {
  const origin = pointAt(shaft, floor.height);
  // Only an upright shaft can be walled all the way. On any other, each stop is fenced by itself.
  const above = Math.abs(shaft.up[2]) > 0.9999 ? floors[index + Math.sign(shaft.up[2])] : undefined;
  const rise = above ? Math.abs(above.height - floor.height) : cabin.height + SLAB;
  const doorways = doorwaysAt(faces, floor);
  const placed = (part: Part): Part => ({ ...moved(part, origin), kind: part.kind });
  const walls = (cabin.open ? doorways : faces).flatMap((face) =>
    wallOn(face, SHAFT_SKIN, [0, cabin.open ? face.doorHeight : rise], doorways.includes(face)).map(placed),
  );
  const landings = doorways
    .map((face) => landingOn(face, Math.abs(origin[2]) > 0.5).map(placed))
    .filter(([deck]) => deck && !ways.some((way) => isBarring(deck, way)));
  const parts = [...walls, ...landings.flat()].flatMap((part) => clearOf(part, ways));
  const shutDoors = doorways.flatMap((face) => landingLeaves(face, 0).map(placed));
  return {
    floor,
    origin,
    rise,
    doorways,
    solids: parts.map(bare),
    parts,
    lacksLanding: landings.length < doorways.length,
    bars: ways.filter((way) => shutDoors.some((door) => isBarring(door, way))),
  };
}

function stationsOf(info: LiftShape, faces: readonly Face[], radius: number): Station[] {
  const { shaft, cabin, floors } = info;
  // Along the shaft, stops further apart than this are clear of each other, upwards or sideways.
  const reach = Math.min(
    (cabin.height + SLAB + CAPSULE.height) / Math.abs(shaft.up[2]),
    (2 * radius) / Math.hypot(shaft.up[0], shaft.up[1]),
  );
  const stops = floors.map((floor) => ({ floor, ways: waysAt(info, faces, floor) }));
  return floors.map((floor, index) => {
    const others = stops.filter(
      (stop) => stop.floor !== floor && Math.abs(stop.floor.height - floor.height) < reach,
    );
    return stationAt(
      info,
      faces,
      floor,
      index,
      others.flatMap(({ ways }) => ways),
    );
  });
}

/** Says which stops get no landing, or nothing if all have theirs. */
export function landingWarnings(info: LiftShape): string[] {
  const { shaft, floors, id } = info;
  // Most lifts have no such stop, and their shapes need not be built until a rider comes near.
  const isTight = floors.some(
    ({ height }, index) =>
      Math.abs((height - (floors[index - 1]?.height ?? -Infinity)) * shaft.up[2]) < CAPSULE.height + SLAB,
  );
  const lacking =
    isTight && shaft.up[2] !== 0 ? structureOf(info).stations.filter((one) => one.lacksLanding) : [];
  const [first] = lacking;
  if (!first) return [];
  const more = lacking.length > 1 ? ` and ${lacking.length - 1} more` : '';
  return [
    `Lift "${id}" has no landing for riders at floor ${first.floor.floor}${more}, as it would bar the stop below. Put the stops over ${CAPSULE.height + SLAB} m apart, or their doors on different sides.`,
  ];
}

const structures = new WeakMap<LiftShape, Structure>();

function build(info: LiftShape): Structure {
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
  const radius = Math.hypot(cabin.width / 2 + LANDING_DEPTH, cabin.depth / 2 + LANDING_DEPTH);
  return {
    faces,
    doorways,
    cabin: parts,
    cabinSolids: parts.map(bare),
    hull: bare(slab('wall', [-SLAB, cabin.open ? 0 : cabin.height + WALL])),
    stations: stationsOf(info, faces, radius),
    radius,
  };
}

export function structureOf(info: LiftShape): Structure {
  const structure = structures.get(info) ?? build(info);
  structures.set(info, structure);
  return structure;
}
