import { COMPARTMENT_STATES, poseAt } from '../compartment/pose';
import type { CompartmentInfo, CompartmentSnapshot, CompartmentStatus } from './compartmentSchemas';

export type { CompartmentInfo, CompartmentSnapshot, CompartmentStatus };

export const holdsCarrier = (status: CompartmentStatus): boolean => status.state !== 'closed';

export function compartmentSnapshot(
  info: CompartmentInfo,
  status: CompartmentStatus,
  now: number,
): CompartmentSnapshot {
  return {
    revision: status.revision,
    ...info,
    ...poseAt(status, now),
    state: status.state,
    mode: COMPARTMENT_STATES.indexOf(status.state),
    held: holdsCarrier(status),
  };
}
