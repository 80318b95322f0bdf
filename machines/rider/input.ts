import type { Vec3 } from '../math';

export const FLAG = { sprint: 1, slide: 2, jump: 4, aim: 8 } as const;

/** What a player wants during one step. Angles are radians: yaw anticlockwise from +x, pitch up from level. */
export interface Controls {
  /** From -1 to 1, along `yaw`. */
  readonly forward: number;
  readonly right: number;
  readonly yaw: number;
  readonly pitch: number;
  /** A sum of `FLAG`s. */
  readonly flags: number;
}

export interface RiderInput extends Controls {
  /** Counts up. The server acknowledges the last that it has run. */
  readonly number: number;
  /** The server time that the player was shown, so both sides meet the same doors. */
  readonly at: number;
  /** The direction of a shot fired in this step. */
  readonly shot?: Vec3 | undefined;
}

export const hasFlag = ({ flags }: Controls, flag: keyof typeof FLAG): boolean => (flags & FLAG[flag]) !== 0;

export const restingControls = ({ yaw, pitch }: Pick<Controls, 'yaw' | 'pitch'>): Controls => ({
  forward: 0,
  right: 0,
  yaw,
  pitch,
  flags: 0,
});

export const aimDirection = ({ yaw, pitch }: Pick<Controls, 'yaw' | 'pitch'>): Vec3 => [
  Math.cos(pitch) * Math.cos(yaw),
  Math.cos(pitch) * Math.sin(yaw),
  Math.sin(pitch),
];
