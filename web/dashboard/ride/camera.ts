import { heightOf } from '../../../machines/rider/body';
import { aimDirection } from '../../../machines/rider/input';
import { add, distance, magnitude, normalise, scale, type Vec3 } from '../../../machines/math';
import type { Ride, ShownRider } from '../../riders/api';

const SHOULDER_METRES = 0.55;
const BOOM_METRES = { free: 3, aiming: 1.7 };
const WALL_GAP_METRES = 0.18;
const EASE_PER_S = 7;

export interface Viewpoint {
  readonly position: Vec3;
  readonly forward: Vec3;
  /** From the rider's head. */
  readonly boomMetres: number;
  /** From beside its shoulder. */
  readonly backMetres: number;
}

/** Over the right shoulder. It is eased relative to the rider, so that no cabin can leave it behind. */
export class ShoulderCamera {
  private eased = { height: 1.7, side: SHOULDER_METRES, back: BOOM_METRES.free };

  constructor(private readonly ride: Pick<Ride, 'pick'>) {}

  follow(me: ShownRider, look: { yaw: number; pitch: number }, elapsedS: number): Viewpoint {
    const share = 1 - Math.exp(-EASE_PER_S * elapsedS);
    const ease = (name: keyof typeof this.eased, goal: number): number =>
      this.eased[name] + (goal - this.eased[name]) * share;
    const forward = aimDirection(look);
    const right: Vec3 = [Math.sin(look.yaw), -Math.cos(look.yaw), 0];
    const height = ease('height', heightOf(me) - 0.06);
    const head = add(me.position, [0, 0, height]);
    // A wall pulls the camera in at once, and it drifts out again.
    const side = this.clear(head, scale(right, ease('side', SHOULDER_METRES)));
    const shoulder = add(head, scale(right, side));
    const back = this.clear(
      shoulder,
      scale(forward, -ease('back', me.aiming ? BOOM_METRES.aiming : BOOM_METRES.free)),
    );
    this.eased = { height, side, back };
    return {
      position: add(shoulder, scale(forward, -back)),
      forward,
      boomMetres: Math.hypot(side, back),
      backMetres: back,
    };
  }

  private clear(from: Vec3, wanted: Vec3): number {
    const metres = magnitude(wanted);
    if (metres === 0) return 0;
    const { point } = this.ride.pick(from, normalise(wanted), metres + WALL_GAP_METRES);
    return Math.max(0, distance(from, point) - WALL_GAP_METRES);
  }
}
