import type { Direction } from '../../machines/lift/cabinContext';
import type { PressKind } from '../../machines/protocol/command';
import type { Result } from '../../machines/protocol/result';
import type { Stance } from '../../machines/rider/body';
import type { Figures } from '../../machines/rider/figures';
import type { Effect, Vitals } from '../../machines/rider/messages';
import type { Level } from '../../machines/rider/space/level';
import type { Vec3 } from '../../machines/math';

/** What the player is holding down. Angles are radians: yaw anticlockwise from +x, pitch up from level. */
export interface RideControls {
  /** From -1 to 1. */
  readonly forward?: number;
  readonly right?: number;
  readonly yaw?: number;
  readonly pitch?: number;
  readonly sprint?: boolean;
  readonly slide?: boolean;
  readonly jump?: boolean;
  readonly aim?: boolean;
  /** True fires along the aim. A point fires at it, as a third-person camera needs. */
  readonly fire?: boolean | Vec3;
}

export interface ShownRider extends Omit<Stance, 'position'>, Vitals {
  /** The feet, in the world. In a cabin they are on its floor as it is drawn at the frame's instant. */
  readonly position: Vec3;
}

export interface Projectile {
  readonly by: string;
  readonly position: Vec3;
  readonly velocity: Vec3;
}

/** Everything to draw at one instant. Draw the lifts from `client.lifts.all(frame.at)`. */
export interface RideFrame {
  readonly at: number;
  readonly me: ShownRider;
  readonly others: readonly ShownRider[];
  readonly weapons: readonly { readonly id: string; readonly kind: string; readonly position: Vec3 }[];
  /** The weapon that `equip` would pick up. */
  readonly nearWeapon: string | null;
  readonly projectiles: readonly Projectile[];
  /** What has happened since the last frame. */
  readonly effects: readonly (
    Effect | { readonly type: 'impact'; readonly by: string; readonly position: Vec3 }
  )[];
  readonly spreadDegrees: number;
  readonly fieldOfViewDegrees: number;
}

export interface RideEvents {
  /** The server disagreed with the prediction by this much. */
  corrected: (metres: number) => void;
  /** The server's verdict on a hit that this client saw. */
  hitJudged: (result: Result) => void;
}

export interface Ride extends Figures {
  readonly id: string;
  /** Another object each time that the level changes. */
  readonly level: Level;
  readonly combat: boolean;
  readonly spawns: readonly Vec3[];
  /** Call once a frame. It runs the fixed steps that are due, sends them, and returns what to draw. */
  update(controls?: RideControls, at?: number): RideFrame;
  /** The first solid or rider along a ray, in the last frame. For the crosshair and the camera. */
  pick(
    origin: Vec3,
    direction: Vec3,
    metres: number,
  ): { readonly point: Vec3; readonly rider: string | null };
  /** Presses a button as this rider, who must be alive and within reach. */
  press(lift: string, floor: number, kind?: PressKind): Promise<Result>;
  pressHall(bank: string, floor: number, direction: Direction): Promise<Result>;
  /** Presses the cabin's close button. */
  closeDoors(lift: string): Promise<Result>;
  equip(): Promise<Result>;
  on<Name extends keyof RideEvents>(name: Name, listener: RideEvents[Name]): () => void;
  leave(): void;
}
