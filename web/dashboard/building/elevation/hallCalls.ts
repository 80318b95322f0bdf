import { leavesTowards } from '../../../../machines/bank/agreement';
import type { Direction } from '../../../../machines/lift/cabinContext';
import type { Floor } from '../../../../machines/lift/shaft';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';

export interface BankName {
  readonly bank: string | null;
  readonly bucket: number;
}

export const carsOf = <Car extends BankName>(lifts: readonly Car[], { bank, bucket }: BankName): Car[] =>
  bank === null ? [] : lifts.filter((lift) => lift.bank === bank && lift.bucket === bucket);

/** The ways that some car can leave a floor, up first. */
export function directionsFrom(cars: readonly { floors: readonly Floor[] }[], floor: number): Direction[] {
  return (['up', 'down'] as const).filter((direction) =>
    cars.some(({ floors }) => leavesTowards(floors, floor, direction)),
  );
}

/** The car that has been given this call. The hall lamp is lit while there is one. */
export const carAnswering = (
  cars: readonly LiftSnapshot[],
  floor: number,
  direction: Direction,
): LiftSnapshot | undefined =>
  cars.find(({ hallCalls }) =>
    hallCalls.some((call) => call.floor === floor && call.direction === direction),
  );
