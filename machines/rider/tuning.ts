/** Server and client both advance a rider by exactly this much. */
export const STEP_MS = 1000 / 60;
export const STEP_S = STEP_MS / 1000;

/** Metres. */
export const CAPSULE = { radius: 0.34, height: 1.76, slideHeight: 0.88, stepUp: 0.3 } as const;

export type JumpKind = 'hop' | 'short' | 'long';

/** Metres and seconds. These are the defaults: a step reads its scene's. */
export const MOVEMENT = {
  gravity: 20,
  maxFallSpeed: 55,
  walkSpeed: 3,
  sprintSpeed: 6.5,
  aimSpeed: 2,
  groundAcceleration: 40,
  airAcceleration: 4,
  slideMinSpeed: 3.5,
  slideBoost: 1.5,
  slideFriction: 4,
  slideSteering: 5,
  slideMaxSpeed: 20,
  // A jump's upward speed, and the speed that it adds along the way that the rider is going.
  hopSpeed: 4.2,
  shortJumpSpeed: 4.8,
  shortJumpBoost: 0.5,
  longJumpSpeed: 5.6,
  longJumpBoost: 1.5,
};

export type Movement = Readonly<typeof MOVEMENT>;
