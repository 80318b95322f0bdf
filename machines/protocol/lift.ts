import { opennessAt } from '../lift/doorPhase';
import { heightAt, remainingMs, speedAt } from '../lift/leg';
import { findStop, pointAt, stopHeight, stopIndex } from '../lift/shaft';
import type { LiftInfo, LiftSnapshot, LiftState, LiftStatus, OptionalValues } from './liftSchemas';

export type {
  LiftInfo,
  LiftSnapshot,
  LiftState,
  LiftStatus,
  ReplicatedContext,
  ServiceName,
} from './liftSchemas';

export const CHUNK_METRES = 128;

// Adding 0 turns -0 into 0, so that a chunk has one name.
export const chunkOf = (metres: number): number => Math.floor(metres / CHUNK_METRES) + 0;

interface StateFacts {
  readonly phase: LiftSnapshot['phase'];
  readonly doorsClosed: boolean;
  /** It ends by itself, at `dueAt`, unless something keeps the doors open. */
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

/** A list's default is the empty one. */
export const LIFT_DEFAULTS: OptionalValues = {
  hallCalls: [],
  lantern: null,
  load: 0,
  doorsHeld: false,
  obstructed: false,
  nudging: false,
  overloaded: false,
  lockedFloors: [],
  service: 'normal',
  holder: null,
  script: null,
  restrictions: [],
};

export const OPTIONAL_KEYS = Object.keys(LIFT_DEFAULTS) as (keyof OptionalValues)[];

type Fields = Record<string, unknown>;

export const liftHeight = (info: LiftInfo, status: LiftStatus, now: number): number =>
  status.leg ? heightAt(status.leg, now) : stopHeight(info.floors, status.floor);

/** A snapshot is its reader's to edit, so it shares no list with the running lift. */
function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy: Fields = { ...value };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy;
}

export function liftSnapshot(info: LiftInfo, status: LiftStatus, now: number): LiftSnapshot {
  const { state, leg, powered, locked, interactionAllowed } = status;
  const { phase, doorsClosed } = STATE_FACTS[state];
  const height = liftHeight(info, status, now);
  const snapshot = {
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
    requested: status.requested.toSorted((a, b) => stopIndex(info.floors, a) - stopIndex(info.floors, b)),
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
    ...LIFT_DEFAULTS,
    flags: { powered, interactionAllowed, locked, doorsClosed },
  };
  for (const key of OPTIONAL_KEYS) (snapshot as Fields)[key] = copyOf(status[key] ?? LIFT_DEFAULTS[key]);
  return snapshot;
}
