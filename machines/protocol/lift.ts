import * as z from 'zod/mini';
import type { LiftDefinition } from '../building/building';
import type { Direction, HallCall, Switches } from '../lift/cabinContext';
import { opennessAt, type DoorPhase } from '../lift/doorPhase';
import { heightAt, remainingMs, speedAt, type Leg } from '../lift/leg';
import type { Profile } from '../lift/profile';
import { findStop, pointAt, SIDES, stopHeight, type Side } from '../lift/shaft';
import type { Vec3 } from '../math';
import { curve, direction, flag, number, numbers, text, timing, vectorSchema } from './fields';

export const CHUNK_METRES = 128;

// Adding 0 turns -0 into 0, so that a chunk has one name.
export const chunkOf = (metres: number): number => Math.floor(metres / CHUNK_METRES) + 0;

/** The cabin chart's resting states. `moving` is its state `travelling`. */
export const LIFT_STATES = ['idle', 'moving', 'paused', 'opening', 'open', 'closing'] as const;
export type LiftState = (typeof LIFT_STATES)[number];

interface StateFacts {
  readonly phase: LiftSnapshot['phase'];
  readonly doorsClosed: boolean;
  /** It ends by itself, at `dueAt`. */
  readonly isTimed: boolean;
}

/** What a reader with no chart must know of each state. A test holds it to the chart. */
export const STATE_FACTS: Record<LiftState, StateFacts> = {
  idle: { phase: 'idle', doorsClosed: true, isTimed: false },
  moving: { phase: 'moving', doorsClosed: true, isTimed: true },
  paused: { phase: 'paused', doorsClosed: true, isTimed: false },
  opening: { phase: 'idle', doorsClosed: false, isTimed: true },
  open: { phase: 'idle', doorsClosed: false, isTimed: true },
  closing: { phase: 'idle', doorsClosed: false, isTimed: true },
};

/** What rarely changes about a lift. It is sent at stream-in, and again only after an edit. */
export interface LiftInfo extends LiftDefinition {
  readonly owner: string;
  /** The values of the profile that `profile` names. */
  readonly tuning: Profile;
}

/** A lift's whole dynamic state. Times are on the server's clock. */
export interface LiftStatus extends DoorPhase, Switches {
  readonly revision: number;
  readonly state: LiftState;
  readonly floor: number;
  readonly target: number | null;
  readonly requested: readonly number[];
  readonly direction: Direction;
  readonly leg: Leg | null;
  readonly operatorPaused: boolean;
  readonly held: boolean;
  /** These four are left out when there is nothing to say. */
  readonly hallCalls?: readonly HallCall[] | undefined;
  readonly lantern?: Direction | undefined;
  readonly load?: number | undefined;
  readonly full?: boolean | undefined;
}

/** A lift at one instant. */
export interface LiftSnapshot extends LiftInfo {
  readonly revision: number;
  readonly chunkX: number;
  readonly chunkY: number;
  /** The base of the shaft. */
  readonly position: Vec3;
  /** The middle of the cabin's floor. */
  readonly cabinPosition: Vec3;
  readonly floorCount: number;
  readonly state: LiftState;
  readonly phase: 'idle' | 'moving' | 'paused';
  /** The last stop. */
  readonly activeFloor: number;
  /** Where the leg began, or null when there is none. */
  readonly originFloor: number | null;
  readonly targetFloor: number | null;
  /** The lit floors by rising height, the target included. */
  readonly requested: readonly number[];
  /** The sweep direction, which is kept while idle. */
  readonly direction: Direction;
  readonly height: number;
  /** Metres a second along the shaft, negative going down. */
  readonly speed: number;
  /** The leg's whole time, or 0 when there is none. */
  readonly travelMs: number;
  readonly remainingMs: number;
  /** The last part of `travelMs`, in which speed falls. */
  readonly taperMs: number;
  /** From 0 (shut) to 1. */
  readonly doorOpenness: number;
  /** The sides whose doors are not shut, on the cabin and at the landing of `activeFloor` alone. */
  readonly openSides: readonly Side[];
  readonly operatorPaused: boolean;
  /** A box that it carries is out, so it will not leave. */
  readonly held: boolean;
  /** The calls of its bank that this car is to answer. */
  readonly hallCalls: readonly HallCall[];
  /** The way that it will leave, while its doors are open for a hall call. */
  readonly lantern: Direction | null;
  /** People aboard, as last reported. */
  readonly load: number;
  readonly flags: Switches & { readonly doorsClosed: boolean };
}

export const liftHeight = (info: LiftInfo, status: LiftStatus, now: number): number =>
  status.leg ? heightAt(status.leg, now) : stopHeight(info.floors, status.floor);

export function liftSnapshot(info: LiftInfo, status: LiftStatus, now: number): LiftSnapshot {
  const { state, leg, powered, locked, interactionAllowed } = status;
  const { phase, doorsClosed } = STATE_FACTS[state];
  const height = liftHeight(info, status, now);
  return {
    // A literal that opens with a spread and then adds fields takes V8 forty times as long.
    revision: status.revision,
    ...info,
    chunkX: chunkOf(info.shaft.base[0]),
    chunkY: chunkOf(info.shaft.base[1]),
    position: info.shaft.base,
    cabinPosition: pointAt(info.shaft, height),
    floorCount: info.floors.length,
    state,
    phase,
    activeFloor: status.floor,
    originFloor: leg ? status.floor : null,
    targetFloor: status.target,
    requested: info.floors.map(({ floor }) => floor).filter((floor) => status.requested.includes(floor)),
    direction: status.direction,
    height,
    speed: leg ? speedAt(leg, now) : 0,
    travelMs: leg?.durationMs ?? 0,
    remainingMs: leg ? remainingMs(leg, now) : 0,
    taperMs: leg ? leg.durationMs * (1 - leg.taperShare) : 0,
    doorOpenness: opennessAt(status, now),
    openSides: doorsClosed ? [] : (findStop(info.floors, status.floor)?.sides ?? []),
    operatorPaused: status.operatorPaused,
    held: status.held,
    hallCalls: (status.hallCalls ?? []).map((call) => ({ ...call })),
    lantern: status.lantern ?? null,
    load: status.load ?? 0,
    flags: { powered, interactionAllowed, locked, doorsClosed },
  };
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
  profile: text,
  tuning: z.object({
    ...speedLaw,
    ...numbers('doorOpenMs', 'doorDwellMs', 'doorCloseMs', 'doorHoldLimitMs'),
    ...numbers('doorPushSpeed', 'doorPushClearance', 'displayEaseRate', 'displaySnapDistance'),
    sounds: z.optional(z.record(text, text)),
  }),
  shaft: z.object({ base: vectorSchema, up: vectorSchema, length: number }),
  cabin: z.object({ ...numbers('width', 'depth', 'height', 'yaw'), open: z.optional(flag) }),
  floors: z.array(
    z.object({ ...numbers('floor', 'height', 'align'), name: text, sides: z.array(z.enum(SIDES)) }),
  ),
});

const leg = z.object({
  ...numbers('from', 'to', 'startedAt', 'durationMs', 'taperShare', 'naturalMs'),
  law: z.object(speedLaw),
  timedMs: z.nullable(number),
  pausedAt: z.nullable(number),
});

export const liftStatusSchema = z.object({
  ...timing,
  ...numbers('floor', 'doorFrom', 'doorTo'),
  state: z.enum(LIFT_STATES),
  target: z.nullable(number),
  requested: z.array(number),
  direction,
  hallCalls: z.optional(z.array(z.object({ floor: number, direction, since: number }))),
  lantern: z.optional(direction),
  load: z.optional(number),
  full: z.optional(flag),
  leg: z.nullable(leg),
  powered: flag,
  locked: flag,
  interactionAllowed: flag,
  operatorPaused: flag,
  held: flag,
});

export const profileSchema = liftInfoSchema.shape.tuning;
