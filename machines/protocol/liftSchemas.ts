import * as z from 'zod/mini';
import type { LiftDefinition } from '../building/building';
import type { Leg } from '../lift/leg';
import type { Profile } from '../lift/profile';
import { SIDES } from '../lift/shaft';
import { curve, direction, flag, number, numbers, text, timing, vectorSchema, type ValuesOf } from './fields';

/** The names under which the cabin chart's states are replicated. Released clients know no others. */
export const LIFT_STATES = ['idle', 'moving', 'paused', 'opening', 'open', 'closing'] as const;
export type LiftState = (typeof LIFT_STATES)[number];

/** From the weakest to the strongest. */
const SERVICES = [
  'normal',
  'independent',
  'reserved',
  'fire_recall',
  'firefighter',
  'out_of_service',
] as const;
export type ServiceName = (typeof SERVICES)[number];

const phase = z.enum(['idle', 'moving', 'paused']);

/** What rarely changes about a lift. It is sent at stream-in, and again only after an edit. */
export interface LiftInfo extends LiftDefinition {
  readonly owner: string;
  /** The values of the profile that `profile` names. */
  readonly tuning: Profile;
}

const speedLaw = {
  ...numbers('cruiseSpeed', 'accelDistance', 'brakeDistance', 'minSpeed', 'accelExponent', 'brakeExponent'),
  useCurves: flag,
  accelCurve: curve,
  brakeCurve: curve,
};

export const liftInfoSchema = z.object({
  ...numbers('bucket', 'capacity', 'initialFloor'),
  id: text,
  owner: text,
  engineEntity: z.nullable(text),
  bank: z.nullable(text),
  park: z.optional(z.object(numbers('floor', 'afterMs'))),
  recallFloor: z.optional(number),
  initialScript: z.optional(text),
  profile: text,
  tuning: z.object({
    ...speedLaw,
    ...numbers('doorOpenMs', 'doorDwellMs', 'doorCloseMs', 'doorHoldLimitMs'),
    ...numbers('doorPushSpeed', 'doorPushClearance', 'displayEaseRate', 'displaySnapDistance'),
    doorSensor: z.optional(flag),
    doorNudgeMs: z.optional(number),
    holdOnOverload: z.optional(flag),
    sounds: z.optional(z.record(text, text)),
  }),
  shaft: z.object({ base: vectorSchema, up: vectorSchema, length: number }),
  cabin: z.object({ ...numbers('width', 'depth', 'height', 'yaw'), open: z.optional(flag) }),
  floors: z.array(
    z.object({ ...numbers('floor', 'height', 'align'), name: text, sides: z.array(z.enum(SIDES)) }),
  ),
});

export const profileSchema = liftInfoSchema.shape.tuning;

const legSchema: z.ZodMiniType<Leg> = z.object({
  ...numbers('from', 'to', 'startedAt', 'durationMs', 'taperShare', 'naturalMs'),
  law: z.object(speedLaw),
  timedMs: z.nullable(number),
  pausedAt: z.nullable(number),
});

// The two lists below are a lift's replicated state. The chart's context, the status that is sent and stored,
// its checks, its packing and the snapshot all follow from them.

/** In every status. Older stores and servers have no others, so a new field goes in `optionalFields`. */
export const requiredFields = {
  ...timing,
  /** The last stop. */
  floor: number,
  target: z.nullable(number),
  /** The lit floors, the target included. */
  requested: z.array(number),
  direction,
  leg: z.nullable(legSchema),
  doorFrom: number,
  doorTo: number,
  powered: flag,
  locked: flag,
  interactionAllowed: flag,
  operatorPaused: flag,
  /** A box that the cabin carries is out. */
  held: flag,
};

/** Left out of a status while at their defaults. A snapshot always has them, under the same names. */
const optionalFields = {
  /** The calls of its bank that this car is to answer. One has `cars` if the game lets its callers use only those. */
  hallCalls: z.array(z.object({ floor: number, direction, since: number, cars: z.optional(z.array(text)) })),
  /** The way that it will leave, while its doors are open for a hall call. */
  lantern: z.nullable(direction),
  /** People aboard, as last reported. */
  load: number,
  /** The doors stay open at this stop, or at the next one. */
  doorsHeld: flag,
  /** Something is in the doorway. */
  obstructed: flag,
  /** The doors are closing slowly, in spite of that. */
  nudging: flag,
  /** The load is over the capacity, and the profile has `holdOnOverload`. */
  overloaded: flag,
  /** Players may not press these, and the car takes no hall calls there. */
  lockedFloors: z.array(number),
  /** The state of its service chart. Any text is read, since a newer server may have more. */
  service: z.union([z.enum(SERVICES), text]) as z.ZodMiniType<ServiceName>,
  /** Whom it is reserved for. */
  holder: z.nullable(text),
  /** The script that runs beside it, with XState's state value and tags. */
  script: z.nullable(
    z.object({ name: text, state: z.union([text, z.record(text, z.unknown())]), tags: z.array(text) }),
  ),
  /** The tags of its service and script that restrict the cabin. */
  restrictions: z.array(text),
};

export type OptionalValues = ValuesOf<typeof optionalFields>;

/** The part of the cabin chart's context that clients are told of. */
export interface ReplicatedContext extends ValuesOf<typeof requiredFields>, OptionalValues {
  /** Sent along with a `load`. */
  readonly full: boolean;
}

export const liftStatusSchema = z.object({
  revision: number,
  state: z.enum(LIFT_STATES),
  ...requiredFields,
  ...z.partial(z.object({ ...optionalFields, full: flag })).shape,
});

/** A lift's whole dynamic state. Times are on the server's clock. */
export type LiftStatus = ValuesOf<typeof liftStatusSchema.shape>;

/** What `liftSnapshot` works out from a lift's info and status. */
const snapshotFields = {
  revision: number,
  chunkX: number,
  chunkY: number,
  /** The base of the shaft. */
  position: vectorSchema,
  /** The middle of the cabin's floor. */
  cabinPosition: vectorSchema,
  floorCount: number,
  state: liftStatusSchema.shape.state,
  phase,
  /** The last stop. */
  activeFloor: number,
  /** Where the leg began, or null when there is none. */
  originFloor: z.nullable(number),
  targetFloor: z.nullable(number),
  /** The lit floors by rising height, the target included. */
  requested: z.array(number),
  /** The sweep direction, which is kept while idle. */
  direction,
  height: number,
  /** Metres a second along the shaft, negative going down. */
  speed: number,
  /** The leg's whole time, or 0 when there is none. */
  travelMs: number,
  remainingMs: number,
  /** The last part of `travelMs`, in which speed falls. */
  taperMs: number,
  /** From 0 (shut) to 1. */
  doorOpenness: number,
  /** The sides whose doors are not shut, on the cabin and at the landing of `activeFloor` alone. */
  openSides: z.array(z.enum(SIDES)),
  operatorPaused: flag,
  /** A box that it carries is out, so it will not leave. */
  held: flag,
  flags: z.object({ powered: flag, interactionAllowed: flag, locked: flag, doorsClosed: flag }),
};

/** A lift at one instant. */
export interface LiftSnapshot extends LiftInfo, ValuesOf<typeof snapshotFields>, OptionalValues {}

export const liftSnapshotSchema: z.ZodMiniType<LiftSnapshot> = z.object({
  ...liftInfoSchema.shape,
  ...snapshotFields,
  ...optionalFields,
});
