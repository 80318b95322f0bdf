/** Server and client both advance a rider by exactly this much. */
export const STEP_MS = 1000 / 60;
export const STEP_S = STEP_MS / 1000;

/** Metres. */
export const CAPSULE = { radius: 0.34, height: 1.76, slideHeight: 0.88, stepUp: 0.3 } as const;

/** Metres and seconds. */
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
} as const;

/** A jump's upward speed, and the speed that it adds along the way that the rider is going. */
export const JUMPS = {
  hop: { up: 4.2, forward: 0 },
  short: { up: 4.8, forward: 0.5 },
  long: { up: 5.6, forward: 1.5 },
} as const;

export type JumpKind = keyof typeof JUMPS;
