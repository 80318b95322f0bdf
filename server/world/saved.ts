import type { CompartmentInfo, CompartmentStatus } from '../../machines/protocol/compartment';
import type { LiftInfo } from '../../machines/protocol/lift';
import type { LiftRecord } from '../../machines/protocol/record';

export interface SavedLift {
  readonly info: LiftInfo;
  readonly record: LiftRecord;
}

export interface SavedCompartment {
  readonly info: CompartmentInfo;
  readonly record: CompartmentStatus;
  readonly driver: string | null;
  readonly vehicleSpeed: number;
}
