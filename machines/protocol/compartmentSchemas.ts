import * as z from 'zod/mini';
import type { CompartmentDefinition } from '../building/building';
import { COMPARTMENT_STATES, type BoxPose } from '../compartment/pose';
import { flag, number, numbers, text, timing, vectorSchema, type ValuesOf } from './fields';

export interface CompartmentInfo extends CompartmentDefinition {
  readonly owner: string;
}

export const compartmentInfoSchema = z.object({
  ...numbers('bucket', 'boxTravel', 'boxSpeed', 'doorSwing', 'doorSpeed', 'parkedSpeed'),
  id: text,
  owner: text,
  lift: z.nullable(text),
  position: vectorSchema,
});

const state = z.enum(COMPARTMENT_STATES);
const pose = z.object(numbers('boxHeight', 'doorAngle'));

/** The part of the chart's context that clients are told of. */
export const boxMotionFields = { ...timing, from: pose, to: pose };

export const compartmentStatusSchema = z.object({ revision: number, state, ...boxMotionFields });

/** Mode, pose and time together. It changes only with the mode. */
export type CompartmentStatus = ValuesOf<typeof compartmentStatusSchema.shape>;

const snapshotFields = {
  revision: number,
  state,
  /** From 0 (closed) to 5 (raising). */
  mode: number,
  /** The carrier must not move. */
  held: flag,
};

/** A compartment at one instant. */
export interface CompartmentSnapshot extends CompartmentInfo, BoxPose, ValuesOf<typeof snapshotFields> {}

export const compartmentSnapshotSchema: z.ZodMiniType<CompartmentSnapshot> = z.object({
  ...compartmentInfoSchema.shape,
  ...pose.shape,
  ...snapshotFields,
});
