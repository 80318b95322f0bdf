import { FLAT_LEVEL, type Level } from '../../../../machines/rider/space/level';
import { withDefaults, type Figures } from '../../../../machines/rider/figures';
import type { Vec3 } from '../../../../machines/math';
import type { RiderHooks } from './hooks';

/** A rider who has fallen for this long has no floor left to land on. */
export const LONGEST_FALL_MS = 10_000;

export interface WeaponPlace {
  readonly position: Vec3;
  readonly kind: string;
}

export interface RiderSettings extends Figures, RiderHooks {
  /** For each bucket that has none of its own. */
  readonly level: Level;
  /** By bucket. The host changes these while riders run, and each step reads them afresh. */
  readonly levels: Map<number, Level>;
  /** Empty: the landings nearest to the ground. */
  readonly spawns: readonly Vec3[];
  readonly combat: boolean;
  /** Empty: one beside each spawn point. */
  readonly weapons: readonly WeaponPlace[];
  /** How far outside the capsule a projectile may pass and still hit. */
  readonly hitMarginMetres: number;
  readonly maxRiders: number;
  /** From 0 up to 1. */
  readonly random: () => number;
  readonly warn?: (message: string) => void;
}

export const DEFAULT_RIDER_SETTINGS: Omit<RiderSettings, 'random' | 'levels'> = {
  level: FLAT_LEVEL,
  spawns: [],
  ...withDefaults({}),
  combat: false,
  weapons: [],
  hitMarginMetres: 0.25,
  maxRiders: 256,
};

export const levelIn = ({ level, levels }: RiderSettings, bucket: number): Level =>
  levels.get(bucket) ?? level;
