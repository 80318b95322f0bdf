import type { Vec3 } from '../math';
import type { Body } from './body';
import { FLAG, hasFlag, type Controls } from './input';
import { JUMPS, MOVEMENT, STEP_S, type JumpKind } from './tuning';

type Flat = readonly [x: number, y: number];

type Gait = Pick<Body, 'velocity' | 'sliding' | 'grounded' | 'jump'>;

/** The wanted direction, at most 1 long, so that a diagonal is no faster. */
function wishOf({ forward, right, yaw }: Controls): Flat {
  const scale = 1 / Math.max(1, Math.hypot(forward, right));
  const [cos, sin] = [Math.cos(yaw) * scale, Math.sin(yaw) * scale];
  return [forward * cos + right * sin, forward * sin - right * cos];
}

function topSpeedOf(controls: Controls): number {
  if (hasFlag(controls, 'aim')) return MOVEMENT.aimSpeed;
  return hasFlag(controls, 'sprint') ? MOVEMENT.sprintSpeed : MOVEMENT.walkSpeed;
}

function run([x, y]: Vec3, controls: Controls): Flat {
  const [wishX, wishY] = wishOf(controls);
  const top = topSpeedOf(controls);
  const [gapX, gapY] = [wishX * top - x, wishY * top - y];
  const share = Math.min(1, (MOVEMENT.groundAcceleration * STEP_S) / (Math.hypot(gapX, gapY) || 1));
  return [x + gapX * share, y + gapY * share];
}

/** Steering in the air never adds speed beyond a walk, and letting go takes none away. */
function fly([x, y]: Vec3, controls: Controls): Flat {
  const [wishX, wishY] = wishOf(controls);
  const push = MOVEMENT.airAcceleration * STEP_S;
  const [nextX, nextY] = [x + wishX * push, y + wishY * push];
  const scale = Math.min(1, Math.max(Math.hypot(x, y), MOVEMENT.walkSpeed) / (Math.hypot(nextX, nextY) || 1));
  return [nextX * scale, nextY * scale];
}

/** `rise` is the ground's gradient. Steering turns the slide and does not speed it up. */
function slide([x, y]: Vec3, controls: Controls, rise: Flat, boost: number): Flat {
  const pull = (MOVEMENT.gravity * STEP_S) / (1 + rise[0] * rise[0] + rise[1] * rise[1]);
  const [pulledX, pulledY] = [x - rise[0] * pull, y - rise[1] * pull];
  const speed = Math.min(
    MOVEMENT.slideMaxSpeed,
    Math.hypot(pulledX, pulledY) + boost - MOVEMENT.slideFriction * STEP_S,
  );
  const heading =
    Math.atan2(pulledY, pulledX) - (controls.right * MOVEMENT.slideSteering * STEP_S) / Math.max(speed, 1);
  return [Math.cos(heading) * speed, Math.sin(heading) * speed];
}

function jumpKindAt(speed: number): JumpKind {
  if (speed < MOVEMENT.walkSpeed / 3) return 'hop';
  return speed > (MOVEMENT.walkSpeed + MOVEMENT.sprintSpeed) / 2 ? 'long' : 'short';
}

function leap([x, y]: Flat): Gait {
  const speed = Math.hypot(x, y);
  const jump = jumpKindAt(speed);
  const { up, forward } = JUMPS[jump];
  // The push is not given twice, so a chain of jumps gains nothing.
  const gained = Math.max(speed, Math.min(speed, MOVEMENT.sprintSpeed) + forward) / (speed || 1);
  return { velocity: [x * gained, y * gained, up], sliding: false, grounded: false, jump };
}

/** The velocity that the controls ask for, before anything is in the way. */
export function gaitOf(body: Body, controls: Controls, rise: Flat): Gait {
  const { velocity, grounded } = body;
  if (!grounded) {
    const fall = Math.max(
      velocity[2] - MOVEMENT.gravity * STEP_S,
      Math.min(velocity[2], -MOVEMENT.maxFallSpeed),
    );
    return { velocity: [...fly(velocity, controls), fall], sliding: false, grounded, jump: body.jump };
  }
  const isNew = (flag: keyof typeof FLAG): boolean =>
    hasFlag(controls, flag) && (body.flags & FLAG[flag]) === 0;
  const speed = Math.hypot(velocity[0], velocity[1]);
  const sliding =
    speed >= MOVEMENT.slideMinSpeed && (body.sliding ? hasFlag(controls, 'slide') : isNew('slide'));
  const boost = body.sliding
    ? 0
    : Math.max(0, Math.min(MOVEMENT.slideBoost, MOVEMENT.sprintSpeed + MOVEMENT.slideBoost - speed));
  const flat = sliding ? slide(velocity, controls, rise, boost) : run(velocity, controls);
  return isNew('jump') ? leap(flat) : { velocity: [...flat, 0], sliding, grounded, jump: null };
}
