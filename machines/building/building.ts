import type { BoxSettings } from '../compartment/pose';
import type { Profile } from '../lift/profile';
import type { Floor, Shaft } from '../lift/shaft';
import type { Vec3 } from '../math';
import { DEFAULT_MAX_FILE_BYTES } from './reader/limits';

/** The cabin's body: metres, and `yaw` in degrees anticlockwise about z. It stays level in any shaft. */
export interface CabinShape {
  readonly width: number;
  readonly depth: number;
  readonly height: number;
  readonly yaw: number;
  /** A platform with no walls, roof or doors of its own. */
  readonly open?: boolean | undefined;
}

export interface LiftDefinition {
  readonly id: string;
  readonly bucket: number;
  /** The game's own object, as `0x` and 16 hex digits. */
  readonly engineEntity: string | null;
  readonly bank: string | null;
  /** Where a car of a bank goes when it has stood idle for this long. */
  readonly park?: { readonly floor: number; readonly afterMs: number };
  readonly capacity: number;
  /** A key of the building's `profiles`. */
  readonly profile: string;
  readonly initialFloor: number;
  /** Where a fire alarm sends it, if not to `initialFloor`. */
  readonly recallFloor?: number | undefined;
  /** The file's `script`. A snapshot's `script` is the one that runs now. */
  readonly initialScript?: string | undefined;
  readonly shaft: Shaft;
  readonly cabin: CabinShape;
  /** By rising stop height. */
  readonly floors: readonly Floor[];
}

export interface CompartmentDefinition extends BoxSettings {
  readonly id: string;
  /** A lift's box is in that lift's bucket. */
  readonly bucket: number;
  /** The lift that carries it, or null for a vehicle. */
  readonly lift: string | null;
  /** The vehicle's position, or the base of the lift's shaft. */
  readonly position: Vec3;
}

/** A building that has been checked, with every default filled in. */
export interface Building {
  readonly name: string;
  /** Always holds `default`. */
  readonly profiles: ReadonlyMap<string, Profile>;
  readonly lifts: readonly LiftDefinition[];
  readonly compartments: readonly CompartmentDefinition[];
}

export const DEFAULT_CABIN: CabinShape = { width: 2.4, depth: 2.4, height: 2.6, yaw: 0 };
export const DEFAULT_CAPACITY = 13;
export const DEFAULT_PARK_AFTER_MS = 10_000;
export const DEFAULT_SPACING = 3.5;

export interface BuildingLimits {
  /** Floors a lift. */
  readonly maxFloors?: number;
  readonly maxLifts?: number;
  readonly maxFileBytes?: number;
}

export const withDefaultLimits = (limits: BuildingLimits = {}): Required<BuildingLimits> => ({
  maxFloors: limits.maxFloors ?? 512,
  maxLifts: limits.maxLifts ?? 2048,
  maxFileBytes: limits.maxFileBytes ?? DEFAULT_MAX_FILE_BYTES,
});
