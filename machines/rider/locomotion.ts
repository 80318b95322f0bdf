import type { Vec3 } from '../math';
import type { Body } from './body';
import { FLAG, hasFlag, type Controls } from './input';
import { STEP_S, type JumpKind, type Movement } from './tuning';

type Flat = readonly [x: number, y: number];

type Gait = Pick<Body, 'velocity' | 'sliding' | 'grounded' | 'jump'>;

/** The wanted direction, at most 1 long, so that a diagonal is no faster. */
function wishOf({ forward, right, yaw }: Controls): Flat {
  const scale = 1 / Math.max(1, Math.hypot(forward, right));
  const [cos, sin] = [Math.cos(yaw) * scale, Math.sin(yaw) * scale];
  return [forward * cos + right * sin, forward * sin - right * cos];
}

function topSpeedOf(controls: Controls, movement: Movement): number {
  if (hasFlag(controls, 'aim')) return movement.aimSpeed;
  return hasFlag(controls, 'sprint') ? movement.sprintSpeed : movement.walkSpeed;
}

function run([x, y]: Vec3, controls: Controls, movement: Movement): Flat {
  const [wishX, wishY] = wishOf(controls);
  const top = topSpeedOf(controls, movement);
  const [gapX, gapY] = [wishX * top - x, wishY * top - y];
  const share = Math.min(1, (movement.groundAcceleration * STEP_S) / (Math.hypot(gapX, gapY) || 1));
  return [x + gapX * share, y + gapY * share];
}

/** Steering in the air never adds speed beyond a walk, and letting go takes none away. */
function fly([x, y]: Vec3, controls: Controls, movement: Movement): Flat {
  const [wishX, wishY] = wishOf(controls);
  const push = movement.airAcceleration * STEP_S;
  const [nextX, nextY] = [x + wishX * push, y + wishY * push];
  const scale = Math.min(1, Math.max(Math.hypot(x, y), movement.walkSpeed) / (Math.hypot(nextX, nextY) || 1));
  return [nextX * scale, nextY * scale];
}

/** `rise` is the ground's gradient. Steering turns the slide and does not speed it up. */
function slide([x, y]: Vec3, controls: Controls, rise: Flat, boost: number, movement: Movement): Flat {
  const pull = (movement.gravity * STEP_S) / (1 + rise[0] * rise[0] + rise[1] * rise[1]);
  const [pulledX, pulledY] = [x - rise[0] * pull, y - rise[1] * pull];
  const speed = Math.min(
    movement.slideMaxSpeed,
    Math.hypot(pulledX, pulledY) + boost - movement.slideFriction * STEP_S,
  );
  const heading =
    Math.atan2(pulledY, pulledX) - (controls.right * movement.slideSteering * STEP_S) / Math.max(speed, 1);
  return [Math.cos(heading) * speed, Math.sin(heading) * speed];
}

function jumpKindAt(speed: number, movement: Movement): JumpKind {
  if (speed < movement.walkSpeed / 3) return 'hop';
  return speed > (movement.walkSpeed + movement.sprintSpeed) / 2 ? 'long' : 'short';
}

function leap([x, y]: Flat, movement: Movement): Gait {
  const speed = Math.hypot(x, y);
  const jump = jumpKindAt(speed, movement);
  const { up, forward } = {
    hop: { up: movement.hopSpeed, forward: 0 },
    short: { up: movement.shortJumpSpeed, forward: movement.shortJumpBoost },
    long: { up: movement.longJumpSpeed, forward: movement.longJumpBoost },
  }[jump];
  // The push is not given twice, so a chain of jumps gains nothing.
  const gained = Math.max(speed, Math.min(speed, movement.sprintSpeed) + forward) / (speed || 1);
  return { velocity: [x * gained, y * gained, up], sliding: false, grounded: false, jump };
}

/** The velocity that the controls ask for, before anything is in the way. */
export function gaitOf(body: Body, controls: Controls, rise: Flat, movement: Movement): Gait {
  const { velocity, grounded } = body;
  if (!grounded) {
    const fall = Math.max(
      velocity[2] - movement.gravity * STEP_S,
      Math.min(velocity[2], -movement.maxFallSpeed),
    );
    return {
      velocity: [...fly(velocity, controls, movement), fall],
      sliding: false,
      grounded,
      jump: body.jump,
    };
  }
  const isNew = (flag: keyof typeof FLAG): boolean =>
    hasFlag(controls, flag) && (body.flags & FLAG[flag]) === 0;
  const speed = Math.hypot(velocity[0], velocity[1]);
  const sliding =
    speed >= movement.slideMinSpeed && (body.sliding ? hasFlag(controls, 'slide') : isNew('slide'));
  const boost = body.sliding
    ? 0
    : Math.max(0, Math.min(movement.slideBoost, movement.sprintSpeed + movement.slideBoost - speed));
  const flat = sliding ? slide(velocity, controls, rise, boost, movement) : run(velocity, controls, movement);
  return isNew('jump') ? leap(flat, movement) : { velocity: [...flat, 0], sliding, grounded, jump: null };
}

/** A bound on the speed that one step adds. */
export const mostGainOf = (movement: Movement): number =>
  Math.max(
    movement.sprintSpeed,
    movement.hopSpeed,
    movement.shortJumpSpeed,
    movement.longJumpSpeed,
    movement.slideBoost,
  );
