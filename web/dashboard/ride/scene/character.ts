import {
  CapsuleGeometry,
  CircleGeometry,
  Color,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  type BufferGeometry,
} from 'three';
import { angleBetween } from '../../../../machines/rider/facing';
import { MOVEMENT } from '../../../../machines/rider/tuning';
import type { ShownRider } from '../../../riders/api';
import { riderName } from '../../words';
import { Batch, eachMaterial } from './batch';
import { weaponModel } from './gunfire';
import { CHARCOAL, PICK_UP } from './palette';
import { poseOf, type Pose } from './poses';
import { nameTag } from './signs';

const SHELL = 0xe9e6df;
const SUIT = 0x39445c;
const BLEND_PER_S = 16;
const STRIDE_RADIANS_A_METRE = 3;

const pill = (radius: number, length: number, z: number): BufferGeometry =>
  new CapsuleGeometry(radius, length, 4, 10).rotateX(Math.PI / 2).translate(0, 0, z);

function jointed(parent: Group, batch: Batch, y: number, z: number): Group {
  const joint = batch.build();
  joint.position.set(0, y, z);
  parent.add(joint);
  return joint;
}

function colourOf(id: string): number {
  const hue = new TextEncoder().encode(id).reduce((sum, byte) => (sum * 31 + byte) % 200, 0);
  return new Color().setHSL((150 + hue) / 360, 0.7, 0.36).getHex();
}

/** A rider made of primitives. It faces +x, with its feet at the origin. */
export class Character {
  readonly root = new Group();
  private readonly hips = new Group();
  private readonly chest: Group;
  private readonly head: Group;
  private readonly joints: Record<'thighs' | 'knees' | 'shoulders' | 'elbows', Group[]>;
  private readonly weapon = weaponModel();
  private readonly shadow = new Mesh(
    new CircleGeometry(0.36, 16).translate(0, 0, 0.02),
    new MeshBasicMaterial({ color: 0, transparent: true, opacity: 0.3, depthWrite: false }),
  );
  private stride = 0;

  constructor(id: string, isOwn: boolean) {
    const colour = isOwn ? 0xf07a28 : colourOf(id);
    const torso = new Batch()
      .shape(pill(0.17, 0.24, 0.28).scale(0.85, 1.2, 1), [SUIT, colour])
      .shape(pill(0.13, 0.16, 0.34).scale(0.7, 1.15, 1).translate(-0.16, 0, 0), SHELL)
      .box([0.02, 0.04, 0.2], [-0.25, 0, 0.34], PICK_UP, 'glow');
    this.chest = jointed(this.hips, torso, 0, 0);
    const helmet = new Batch()
      .shape(new SphereGeometry(0.15, 16, 12).translate(0, 0, 0.1), SHELL)
      .shape(new SphereGeometry(0.11, 12, 8).scale(1, 1.1, 0.7).translate(0.06, 0, 0.11), CHARCOAL);
    this.head = jointed(this.chest, helmet, 0, 0.59);
    const limb = (radius: number, length: number, paint: number): Batch =>
      new Batch().shape(pill(radius, length, -length / 2), paint);
    const thighs = [1, -1].map((side) => jointed(this.hips, limb(0.088, 0.4, SUIT), side * 0.1, 0));
    const knees = thighs.map((thigh) =>
      jointed(
        thigh,
        limb(0.072, 0.38, SUIT).shape(
          pill(0.068, 0.13, 0)
            .rotateY(Math.PI / 2)
            .translate(0.05, 0, -0.43),
          SHELL,
        ),
        0,
        -0.42,
      ),
    );
    const shoulders = [1, -1].map((side) =>
      jointed(this.chest, limb(0.066, 0.26, colour), side * 0.25, 0.46),
    );
    const elbows = shoulders.map((arm) =>
      jointed(arm, limb(0.052, 0.24, SUIT).shape(pill(0.06, 0.02, -0.29), SHELL), 0, -0.28),
    );
    this.joints = { thighs, knees, shoulders, elbows };
    this.weapon.position.set(0.38, -0.2, 0.4);
    this.chest.add(this.weapon);
    this.chest.rotation.order = 'ZYX';
    this.hips.position.z = 0.92;
    this.root.add(this.hips, this.shadow);
    if (isOwn) return;
    const tag = nameTag(riderName(id));
    tag.position.z = 2;
    this.root.add(tag);
  }

  show(rider: ShownRider, elapsedS: number): void {
    const speed = Math.hypot(rider.velocity[0], rider.velocity[1]);
    this.stride += Math.min(speed, MOVEMENT.walkSpeed * 1.5) * elapsedS * STRIDE_RADIANS_A_METRE;
    this.root.position.set(...rider.position);
    this.root.rotation.z = rider.bodyYaw;
    this.weapon.visible = rider.armed && rider.alive;
    this.shadow.visible = rider.grounded;
    this.chest.rotation.z = MathUtils.clamp(angleBetween(rider.bodyYaw, rider.yaw), -1.9, 1.9);
    this.head.rotation.y = -rider.pitch * 0.5;
    this.blendTo(poseOf(rider, speed, this.stride), elapsedS);
  }

  /** Lets the camera see through its own rider when a wall has pushed it close. */
  fade(opacity: number): void {
    this.root.visible = opacity > 0.05;
    eachMaterial(this.hips, (material) => Object.assign(material, { opacity, transparent: true }));
  }

  private blendTo(pose: Pose, elapsedS: number): void {
    const ease = (from: number, to: number): number => MathUtils.damp(from, to, BLEND_PER_S, elapsedS);
    const bend = ({ rotation }: Group, angle: number): void => void (rotation.y = ease(rotation.y, angle));
    this.hips.position.z = ease(this.hips.position.z, pose.hipMetres);
    bend(this.hips, pose.tilt);
    bend(this.chest, pose.lean);
    for (const name of ['thighs', 'knees', 'shoulders', 'elbows'] as const)
      this.joints[name].forEach((joint, side) => bend(joint, pose[name][side] ?? 0));
  }
}
