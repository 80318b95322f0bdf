import { findStop } from '../../../../machines/lift/shaft';
import { OK, refuse, type Result } from '../../../../machines/protocol/result';
import { recallFloorOf, type ServiceOrder } from '../../../../machines/service/serviceSetup';
import type { Lift } from '../lift';
import type { Supervisors } from './supervisors';

/** A car that lacks the given floor goes to its own recall floor. */
export function soundAlarm(
  supervisors: Supervisors,
  cars: readonly Lift[],
  { value, floor }: { readonly value: boolean; readonly floor?: number | undefined },
  now: number,
): Result {
  const floorOf = ({ info }: Lift): number | undefined =>
    floor === undefined ? floor : findStop(info.floors, floor)?.floor;
  if (!cars.some((car) => floorOf(car) === floor))
    return refuse(
      'unknown_floor',
      `The alarm's floor, ${floor}, is not one of ${cars.length > 1 ? "any car's" : "the lift's"}.`,
    );
  for (const car of cars) {
    const order: ServiceOrder = value
      ? { type: 'ALARM', floor: floorOf(car) ?? recallFloorOf(car.info) }
      : { type: 'ALL_CLEAR' };
    supervisors.order(car, order, now);
  }
  return OK;
}
