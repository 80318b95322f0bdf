import type { Adoption } from '../../machines/building/adoption';
import type { Side } from '../../machines/lift/shaft';
import type { LiftState } from '../../machines/protocol/lift';
import type { Vec3 } from '../../machines/math';
import type { ClientLift } from './clientLift';

/** A place on the shaft. `position` is the middle of the cabin's floor there. */
export interface CabinPlace {
  readonly height: number;
  readonly position: Vec3;
}

export interface CabinStop extends CabinPlace {
  readonly floor: number;
}

/** A trip that began `elapsedMs` ago. The game seeks that far into it, and plays the rest. */
export interface CabinMove {
  readonly from: CabinStop;
  readonly to: CabinStop;
  readonly travelMs: number;
  readonly elapsedMs: number;
  readonly remainingMs: number;
}

/** The doors stand at `openness` (0 is shut, 1 is open), and reach `open` or shut in `remainingMs`. */
export interface DoorMove {
  readonly open: boolean;
  readonly openness: number;
  readonly remainingMs: number;
  readonly sides: readonly Side[];
}

export interface Viewpoint {
  readonly position: Vec3;
  /** Default: any bucket. */
  readonly bucket?: number | undefined;
}

/** How lifts are shown on a game's own objects. `Body` is whatever the game calls one. */
export interface Projection<Body> {
  /** The object as it exists now, if it does. One that is not `===` the last has been recreated. */
  resolve(engineEntity: string, lift: ClientLift): Body | null | undefined;
  move(body: Body, move: CabinMove, lift: ClientLift): void;
  pause(body: Body, place: CabinPlace, lift: ClientLift): void;
  align(body: Body, stop: CabinStop, lift: ClientLift): void;
  doors(body: Body, doors: DoorMove, lift: ClientLift): void;
  /** The object is the game's own again. It may already have been destroyed. */
  release?(body: Body): void;
  /** The lifts that the game has loaded, adopted or not. */
  discover?(): Iterable<Adoption>;
  /** Where the local player is. */
  viewpoint?(): Viewpoint | null | undefined;
}

export interface Projecting {
  /** Resolves and applies this entity, or every one, again now. For a game that reuses its handles. */
  refresh(engineEntity?: string): void;
  /** Releases every object. */
  stop(): void;
}

/** How one streamed lift stands with the game. */
export interface ProbedLift {
  readonly id: string;
  readonly engineEntity: string | null;
  readonly bucket: number;
  readonly revision: number;
  readonly state: LiftState;
  /** The game has an object for it. Otherwise it is abstract. */
  readonly resolved: boolean;
  readonly applied: boolean;
  /** What the projection threw at the last try. */
  readonly error: string | null;
}

export interface NearbyLift {
  /** Null for one that nobody has adopted. */
  readonly id: string | null;
  readonly engineEntity: string | null;
  readonly position: Vec3;
  /** Metres on the ground plane, or null when the game gives no viewpoint. */
  readonly distance: number | null;
  readonly applied: boolean;
  /** For one that nobody has adopted, the `definition` of an `adopt` command. */
  readonly adoption: Adoption | null;
}
