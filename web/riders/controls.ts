import { checkName, checkVector } from '../../machines/errors';
import { add, clamp, normalise, scale, type Vec3 } from '../../machines/math';
import { angleBetween } from '../../machines/rider/facing';
import { FLAG, type Controls } from '../../machines/rider/input';
import type { RideControls } from './api';

const CONTROLS: Record<keyof RideControls, unknown> = {
  forward: true,
  right: true,
  yaw: true,
  pitch: true,
  ...FLAG,
  fire: true,
};

/** Brings a game's controls within what the server accepts. A value that is no number is the game's bug, and is named. */
export function toControls(given: RideControls, last: Pick<Controls, 'yaw' | 'pitch'>): Controls {
  for (const name of Object.keys(given)) checkName('control', name, CONTROLS);
  const { forward = 0, right = 0, yaw = last.yaw, pitch = last.pitch, fire } = given;
  const target = fire && typeof fire === 'object' ? fire : ([0, 0, 0] as const);
  checkVector('The control "fire"', target);
  for (const [name, value] of Object.entries({ forward, right, yaw, pitch, fire: Math.hypot(...target) })) {
    if (!Number.isFinite(value))
      throw new RangeError(`The control "${name}" is ${value}, not a finite number.`);
  }
  return {
    forward: clamp(forward, -1, 1),
    right: clamp(right, -1, 1),
    yaw: angleBetween(0, yaw),
    pitch: clamp(pitch, -Math.PI / 2, Math.PI / 2),
    flags: (Object.keys(FLAG) as (keyof typeof FLAG)[]).reduce(
      (sum, name) => sum + (given[name] ? FLAG[name] : 0),
      0,
    ),
  };
}

/** A unit direction, moved at random by up to about `degrees`. */
export function scatter(direction: Vec3, degrees: number, random: () => number): Vec3 {
  const jolt: Vec3 = [random() * 2 - 1, random() * 2 - 1, random() * 2 - 1];
  const [x, y, z] = normalise(
    add(direction, scale(jolt, Math.tan((degrees * Math.PI) / 180) / Math.sqrt(3))),
  );
  return [clamp(x, -1, 1), clamp(y, -1, 1), clamp(z, -1, 1)];
}
