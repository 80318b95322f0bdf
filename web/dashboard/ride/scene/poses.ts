import { MOVEMENT, type JumpKind } from '../../../../machines/rider/tuning';
import type { ShownRider } from '../../../riders/api';

type Pair = readonly [left: number, right: number];

/** Radians. A positive angle swings a limb backwards, and tips the body forwards. */
export interface Pose {
  readonly hipMetres: number;
  readonly tilt: number;
  readonly lean: number;
  readonly thighs: Pair;
  readonly knees: Pair;
  readonly shoulders: Pair;
  readonly elbows: Pair;
}

const STANDING: Pose = {
  hipMetres: 0.92,
  tilt: 0,
  lean: 0,
  thighs: [0, 0],
  knees: [0, 0],
  shoulders: [0, 0],
  elbows: [-0.2, -0.2],
};
const SLIDING: Pose = {
  ...STANDING,
  hipMetres: 0.22,
  tilt: -1,
  lean: 0.3,
  thighs: [-0.5, -1],
  knees: [0.1, 1.3],
  shoulders: [1.2, -0.6],
};
const FALLEN: Pose = {
  ...STANDING,
  hipMetres: 0.2,
  tilt: -1.55,
  knees: [0.1, 0.6],
  thighs: [0, -0.4],
  shoulders: [-2.8, -2.4],
};
const JUMPING: Record<JumpKind, Pose> = {
  hop: { ...STANDING, thighs: [-0.6, -0.6], knees: [1.2, 1.2], shoulders: [-0.7, -0.7] },
  short: { ...STANDING, tilt: 0.1, thighs: [-1, 0.2], knees: [1.3, 0.8], shoulders: [0.7, -1] },
  long: { ...STANDING, tilt: 0.35, thighs: [-1.5, 0.7], knees: [0.5, 0.9], shoulders: [1.2, -2.2] },
};

function striding(speed: number, stride: number): Pose {
  const pace = Math.min(1, speed / MOVEMENT.sprintSpeed);
  const reach = Math.sqrt(pace);
  const [swing, lift] = [Math.sin(stride) * reach, Math.cos(stride) * reach * 1.6];
  const elbow = -0.2 - pace * 1.3;
  return {
    hipMetres: 0.92 - Math.abs(swing) * 0.07,
    tilt: pace * pace * 0.25,
    lean: 0,
    thighs: [-swing, swing],
    knees: [Math.max(0, lift), Math.max(0, -lift)],
    shoulders: [swing, -swing],
    elbows: [elbow, elbow],
  };
}

export function poseOf(
  { alive, sliding, grounded, jump, armed, pitch }: ShownRider,
  speed: number,
  stride: number,
): Pose {
  if (!alive) return FALLEN;
  const pose = sliding ? SLIDING : grounded ? striding(speed, stride) : JUMPING[jump ?? 'hop'];
  return armed
    ? { ...pose, lean: -pitch * 0.8 - pose.tilt, shoulders: [-1.1, -0.6], elbows: [-0.6, -1.3] }
    : { ...pose, lean: pose.lean - pitch * 0.3 };
}
