import { checkVector } from '../errors';
import { scale, subtract, type Vec3 } from '../math';
import { standingBody, type Body } from './body';
import { catchInDoorway, isInDoorway, metresToClear } from './doorway';
import { blockOf, type Block } from './space/level';
import { cabinSolids, type LiftThen } from './space/scene';
import { moved } from './space/solid';
import { faceOf, structureOf } from './space/structure';
import { STEP_MS } from './tuning';

export interface CabinPose {
  /** The middle of the cabin's floor. */
  readonly position: Vec3;
  /** Metres a second. */
  readonly velocity: Vec3;
  /** Degrees anticlockwise about z. */
  readonly yaw: number;
}

/** A box of a cabin, in the world. */
export interface CabinSolid extends Block {
  readonly kind: 'floor' | 'ceiling' | 'wall' | 'door';
  readonly yaw: number;
}

export interface DoorwayPush {
  /** Metres a second, into the cabin. */
  readonly velocity: Vec3;
  /** How far to go on pushing, which is to beyond the sensor. */
  readonly metres: number;
}

/** Cabins at any instant of the last 1.5 s, or ahead on their present legs. Asking changes nothing. */
export interface Cabins {
  now(): number;
  pose(lift: string, at?: number): CabinPose | undefined;
  /** How far the cabin moved between two instants, across stops, pauses and teleports too. */
  displacement(lift: string, from: number, to?: number): Vec3 | undefined;
  /** The floor first, and last what shows of the doors. */
  solids(lift: string, at?: number): CabinSolid[] | undefined;
  /** Whether feet at this point in the world are in a doorway that is not shut. */
  inDoorway(lift: string, point: Vec3, at?: number): boolean | undefined;
  /** What closing doors do to feet at this point in the world, or null if nothing. */
  doorwayPush(lift: string, point: Vec3, at?: number): DoorwayPush | null | undefined;
}

export function cabinsFrom(
  now: () => number,
  liftAt: (id: string, at: number) => LiftThen | undefined,
  poseOf: (lift: LiftThen, at: number) => CabinPose,
): Cabins {
  function read<Answer>(
    id: string,
    at: number,
    answer: (lift: LiftThen, pose: CabinPose) => Answer,
  ): Answer | undefined {
    const lift = liftAt(id, at);
    return lift && answer(lift, poseOf(lift, at));
  }
  const pose = (id: string, at = now()): CabinPose | undefined => read(id, at, (_, found) => found);
  /** A rider whose next step ends at `at`. */
  function riderAt(point: Vec3, id: string, { position }: CabinPose, at: number): Body {
    checkVector('The point', point);
    return standingBody(subtract(point, position), at - STEP_MS, id);
  }

  return {
    now,
    pose,
    displacement(id, from, to = now()) {
      const [before, after] = [pose(id, from), pose(id, to)];
      return before && after && subtract(after.position, before.position);
    },
    solids: (id, at = now()) =>
      read(id, at, (lift, { position }) =>
        cabinSolids(lift, at).map((solid, index) => ({
          kind: (structureOf(lift.info).cabin[index]?.kind ?? 'door') as CabinSolid['kind'],
          ...blockOf(moved(solid, position)),
        })),
      ),
    inDoorway: (id, point, at = now()) =>
      read(id, at, (lift, cabin) => isInDoorway(riderAt(point, id, cabin, at), lift, at)),
    doorwayPush: (id, point, at = now()) =>
      read(id, at, (lift, cabin) => {
        const { pushedAt, position } = catchInDoorway(riderAt(point, id, cabin, at), { liftAt }, [lift], at);
        if (!pushedAt) return null;
        const [face, { tuning }] = [faceOf(lift.info.cabin, pushedAt), lift.info];
        return {
          velocity: scale([-face.outX, -face.outY, 0], tuning.doorPushSpeed),
          metres: metresToClear(face, position, tuning),
        };
      }),
  };
}
