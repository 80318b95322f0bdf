import { DEFAULT_MAX_FILE_BYTES } from '../document/limits';
import type { CabinShape } from './building';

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
