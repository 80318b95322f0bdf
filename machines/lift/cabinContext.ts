import { DEFAULT_CAPACITY } from '../building/building';
import { LIFT_DEFAULTS, type ReplicatedContext } from '../protocol/lift';
import { UNSENT_DEFAULTS, type UnsentContext } from '../protocol/record';
import type { DoorDeadline } from './door';
import { shutPhase } from './doorPhase';
import { DEFAULT_PROFILE, type Profile } from './profile';
import { stopHeight, type Stop } from './shaft';

export type Direction = ReplicatedContext['direction'];

export type Switches = Pick<ReplicatedContext, 'powered' | 'locked' | 'interactionAllowed'>;

/** A press of a bank's up or down button. */
export type HallCall = ReplicatedContext['hallCalls'][number];

/** What a bank tells its car. A lift outside a bank has no calls and never parks. */
export type Duties = Pick<CabinContext, 'hallCalls' | 'parkAt' | 'load' | 'full'>;

/** What the charts above the cabin's have it show and obey. */
export type Supervision = Pick<CabinContext, 'service' | 'holder' | 'script' | 'restrictions'>;

/** The fields declared here are neither sent nor stored. */
export interface CabinContext extends ReplicatedContext, UnsentContext {
  /** By rising height. */
  readonly stops: readonly Stop[];
  readonly profile: Profile;
  readonly capacity: number;
  /** Where to go, without opening, when there is nothing else to do. */
  readonly parkAt: number | null;
  /** The instant of the last event that could free the cabin. The doors' done event has no time of its own. */
  readonly now: number;
}

export interface Press {
  readonly type: 'PRESS';
  readonly at: number;
  readonly floor: number;
  /** Makes it a timed trip. */
  readonly travelMs?: number | undefined;
  /** Locks stop only players. */
  readonly byPlayer?: boolean;
}

export interface Divert {
  readonly type: 'DIVERT';
  readonly at: number;
  readonly floor: number;
  readonly travelMs?: number | undefined;
}

/** Every event carries its instant, `at`, in milliseconds. The chart reads no clock. */
export type CabinEvent =
  | Press
  | Divert
  | DoorDeadline
  | ({ readonly at: number } & (
      | { readonly type: 'ARRIVED' }
      | { readonly type: 'AT_REST' }
      | { readonly type: 'NUDGE' }
      | { readonly type: 'NUDGED' }
      | { readonly type: 'CANCEL'; readonly floor: number }
      | { readonly type: 'TELEPORT'; readonly floor: number }
      | { readonly type: 'PAUSE' }
      | { readonly type: 'RESUME' }
      | { readonly type: 'STOP' }
      | { readonly type: 'CLEAR' }
      | { readonly type: 'HOLD_DOORS'; readonly value: boolean }
      | { readonly type: 'CLOSE_DOORS'; readonly byPlayer?: boolean }
      | { readonly type: 'OBSTRUCT'; readonly value: boolean }
      | { readonly type: 'LOCK_FLOOR'; readonly floor: number; readonly value: boolean }
      | { readonly type: 'SENSE'; readonly riders: number; readonly inDoorway: boolean }
      | ({ readonly type: 'SUPERVISE' } & Partial<Supervision>)
      | { readonly type: 'POWER_OFF' }
      | { readonly type: 'POWER_ON' }
      | { readonly type: 'HOLD' }
      | { readonly type: 'RELEASE' }
      | { readonly type: 'SET_ACCESS'; readonly locked?: boolean; readonly interactionAllowed?: boolean }
      | ({ readonly type: 'DISPATCH' } & Partial<Duties>)
      | { readonly type: 'RETUNE'; readonly profile: Profile }
    ));

export interface CabinInput extends Partial<Switches> {
  readonly stops?: readonly Stop[];
  readonly profile?: Profile;
  readonly capacity?: number;
  readonly lockedFloors?: readonly number[] | undefined;
  /** Default: the lowest. */
  readonly floor?: number;
  readonly at?: number;
}

const THREE_FLOORS: readonly Stop[] = [0, 1, 2].map((floor) => ({ floor, height: floor * 3.5 }));

const isRising = (stops: readonly Stop[]): boolean =>
  stops.every((stop, index) => stop.height >= (stops[index - 1]?.height ?? -Infinity));

let blankContext: object | undefined;

/**
 * XState copies a context with `Object.assign`. V8 makes a hash table of a copy with this many keys, five
 * times the size and slower to make, unless it already knows their layout. A blank that stays alive tells it.
 */
function withKnownLayout(context: CabinContext): CabinContext {
  blankContext ??= Object.fromEntries(Object.keys(context).map((key) => [key, null]));
  return context;
}

export function initialCabin(input: CabinInput = {}): CabinContext {
  const given = input.stops ?? THREE_FLOORS;
  const stops = isRising(given) ? given : given.toSorted((a, b) => a.height - b.height);
  const floor = input.floor ?? stops[0]?.floor ?? 0;
  const now = input.at ?? 0;
  stopHeight(stops, floor);
  return withKnownLayout({
    stops,
    profile: input.profile ?? DEFAULT_PROFILE,
    capacity: input.capacity ?? DEFAULT_CAPACITY,
    floor,
    target: null,
    leg: null,
    requested: [],
    direction: 'up',
    timedTrip: null,
    parkAt: null,
    full: false,
    teleportTo: null,
    openedAt: now,
    operatorPaused: false,
    held: false,
    powered: input.powered ?? true,
    locked: input.locked ?? false,
    interactionAllowed: input.interactionAllowed ?? true,
    now,
    ...shutPhase(now),
    ...LIFT_DEFAULTS,
    ...UNSENT_DEFAULTS,
    lockedFloors: input.lockedFloors ?? LIFT_DEFAULTS.lockedFloors,
  });
}
