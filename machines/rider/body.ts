import type { Side } from '../lift/shaft';
import type { Vec3 } from '../math';
import { CAPSULE, type JumpKind } from './tuning';

/** What others see of a rider. */
export interface Stance {
  /** The lift whose frame the rider is in, or null for the world's. */
  readonly lift: string | null;
  /** The feet: from the middle of that cabin's floor, along the world's axes. */
  readonly position: Vec3;
  /** Relative to the same frame. */
  readonly velocity: Vec3;
  readonly grounded: boolean;
  readonly sliding: boolean;
  readonly aiming: boolean;
  /** The kind of jump under way. */
  readonly jump: JumpKind | null;
  readonly yaw: number;
  readonly pitch: number;
  /** Where the legs face. The upper body is turned from there to `yaw`. */
  readonly bodyYaw: number;
}

/** All the state that a step reads and writes. */
export interface Body extends Stance {
  /** The server time of the last step. */
  readonly at: number;
  /** The last step's flags, to tell a new press from a held key. */
  readonly flags: number;
  readonly turning: boolean;
  /** The doorway that is pushing the rider into its cabin. */
  readonly pushedAt: Side | null;
  /** The last step found no room for the rider. */
  readonly crushed?: true;
}

export const heightOf = ({ sliding }: Pick<Stance, 'sliding'>): number =>
  sliding ? CAPSULE.slideHeight : CAPSULE.height;

export const standingBody = (position: Vec3, at: number, lift: string | null = null, yaw = 0): Body => ({
  lift,
  position,
  velocity: [0, 0, 0],
  grounded: true,
  sliding: false,
  aiming: false,
  jump: null,
  yaw,
  pitch: 0,
  bodyYaw: yaw,
  at,
  flags: 0,
  turning: false,
  pushedAt: null,
});

export function stanceOf({
  lift,
  position,
  velocity,
  grounded,
  sliding,
  aiming,
  jump,
  yaw,
  pitch,
  bodyYaw,
}: Stance): Stance {
  return { lift, position, velocity, grounded, sliding, aiming, jump, yaw, pitch, bodyYaw };
}
