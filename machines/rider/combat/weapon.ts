import { add, clamp, scale, type Vec3 } from '../../math';
import { heightOf, type Stance } from '../body';
import { STEP_S, type Movement } from '../tuning';

/** The kind of a weapon that names none. */
export const DEFAULT_KIND_NAME = 'default';

export const DEFAULT_KIND = {
  damage: 25,
  shotsPerS: 5,
  /** Metres a second. */
  projectileSpeed: 90,
  /** Standing still. */
  spreadDegrees: 0.6,
  /** The field of view while aiming. */
  zoomDegrees: 40,
};

export type WeaponKind = Readonly<typeof DEFAULT_KIND>;

/** Counted in input steps, which the server paces, so a client cannot cheat with its clock. */
export const stepsBetweenShots = ({ shotsPerS }: WeaponKind): number => Math.round(1 / (shotsPerS * STEP_S));

/** What all kinds share. */
export const WEAPON = {
  maxFlightMs: 1000,
  /** A shot may leave this far from the aim, in radians, for the camera's parallax and the spread. */
  maxAimError: 0.6,
  pickUpMetres: 1.2,
  fieldOfViewDegrees: 70,
  zoomRate: 12,
} as const;

/** Degrees, and `kickDecay` per second. */
const SPREAD = { speed: 1.2, airborne: 2, aiming: 0.45, kick: 1.5, kickDecay: 8 } as const;

export interface Shot {
  readonly at: number;
  readonly origin: Vec3;
  readonly velocity: Vec3;
}

/** Inside the capsule, so that no shot can start beyond a wall. */
export const muzzleOf = (stance: Stance, feet: Vec3): Vec3 => [
  feet[0],
  feet[1],
  feet[2] + heightOf(stance) * 0.8,
];

export const projectileAt = ({ origin, velocity }: Shot, flightMs: number): Vec3 =>
  add(origin, scale(velocity, flightMs / 1000));

export function crosshairSpread(
  { velocity, grounded, aiming }: Stance,
  sinceShotMs: number,
  kind: WeaponKind,
  movement: Movement,
): number {
  const pace = clamp(Math.hypot(velocity[0], velocity[1]) / movement.sprintSpeed, 0, 1);
  const kick = SPREAD.kick * Math.exp((-SPREAD.kickDecay * sinceShotMs) / 1000);
  return Math.max(
    0,
    kind.spreadDegrees +
      SPREAD.speed * pace +
      (grounded ? 0 : SPREAD.airborne) -
      (aiming ? SPREAD.aiming : 0) +
      kick,
  );
}

/** The same at any frame rate. */
export function easeFieldOfView(degrees: number, goal: number, elapsedMs: number): number {
  return goal + (degrees - goal) * Math.exp((-WEAPON.zoomRate * elapsedMs) / 1000);
}
