import * as z from 'zod/mini';
import { numbers, text, timing, vectorSchema } from './fields';
import type { CompartmentDefinition } from '../building/building';
import {
  COMPARTMENT_STATES,
  poseAt,
  type BoxMotion,
  type BoxPose,
  type CompartmentState,
} from '../compartment/pose';

export interface CompartmentInfo extends CompartmentDefinition {
  readonly owner: string;
}

/** Mode, pose and time together. It changes only with the mode. */
export interface CompartmentStatus extends BoxMotion {
  readonly revision: number;
  readonly state: CompartmentState;
}

/** A compartment at one instant. */
export interface CompartmentSnapshot extends CompartmentInfo, BoxPose {
  readonly revision: number;
  readonly state: CompartmentState;
  /** From 0 (closed) to 5 (raising). */
  readonly mode: number;
  /** The carrier must not move. */
  readonly held: boolean;
}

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

export const compartmentInfoSchema = z.object({
  ...numbers('bucket', 'boxTravel', 'boxSpeed', 'doorSwing', 'doorSpeed', 'parkedSpeed'),
  id: text,
  owner: text,
  lift: z.nullable(text),
  position: vectorSchema,
});

const pose = z.object(numbers('boxHeight', 'doorAngle'));
export const compartmentStatusSchema = z.object({
  ...timing,
  state: z.enum(COMPARTMENT_STATES),
  from: pose,
  to: pose,
});
