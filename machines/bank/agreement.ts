import type { LiftDefinition } from '../building/building';
import type { Direction, Switches } from '../lift/cabinContext';
import { switchRefusal } from '../lift/cabinRefusals';
import { doorHold } from '../lift/doorHold';
import { isRestricted } from '../lift/restrictions';
import { findStop, pointAt, type Floor } from '../lift/shaft';
import type { LiftStatus } from '../protocol/lift';

/** Leaves room for each car's own fine alignment. */
const SAME_LEVEL_METRES = 0.1;

export const inSameBank = (a: LiftDefinition, b: LiftDefinition): boolean =>
  a.bank !== null && a.bank === b.bank && a.bucket === b.bucket;

const levelOf = ({ shaft }: LiftDefinition, { height, align }: Floor): number =>
  pointAt(shaft, height - align)[2];

/** Why a lift cannot share hall buttons with the others of its bank, or null if it can. */
export function bankFault(lift: LiftDefinition, others: Iterable<LiftDefinition>): string | null {
  if (lift.bank === null) return null;
  for (const other of others) {
    if (other.id === lift.id || !inSameBank(lift, other)) continue;
    for (const floor of lift.floors) {
      const theirs = findStop(other.floors, floor.floor);
      const [own, their] = [levelOf(lift, floor), theirs ? levelOf(other, theirs) : NaN];
      if (Math.abs(own - their) > SAME_LEVEL_METRES) {
        const [here, there] = [own, their].map((z) => Number(z.toFixed(2)));
        return `floor ${floor.floor} is at z = ${here} m here, but at z = ${there} m in lift "${other.id}" of the same bank "${lift.bank}". Make them agree, or use another bank.`;
      }
    }
  }
  return null;
}

/** Whether a car with these floors stops there, and has somewhere to go from there in that direction. */
export const leavesTowards = (floors: readonly Floor[], floor: number, direction: Direction): boolean =>
  findStop(floors, floor) !== undefined &&
  floors[direction === 'up' ? floors.length - 1 : 0]?.floor !== floor;

type ServiceFacts = Switches &
  Pick<
    LiftStatus,
    | 'state'
    | 'held'
    | 'full'
    | 'operatorPaused'
    | 'requested'
    | 'restrictions'
    | 'doorsHeld'
    | 'overloaded'
    | 'obstructed'
  >;

const isDetained = (car: ServiceFacts): boolean =>
  car.state === 'paused' ||
  car.operatorPaused ||
  car.held ||
  isRestricted(car, 'holdsLift') ||
  (doorHold(car) ?? 'waiting') !== 'waiting';

/** Whether a car can answer a call now. Locks keep out only the calls that players make. */
export const isInService = (car: ServiceFacts, forPlayers = true): boolean =>
  switchRefusal(car, forPlayers) === null &&
  !car.full &&
  !isRestricted(car, 'leavesBank') &&
  !isDetained(car);
