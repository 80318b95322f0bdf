import {
  AdditiveBlending,
  BoxGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  Vector3,
  type BufferGeometry,
} from 'three';
import type { Vec3 } from '../../../../machines/math';
import type { RideFrame } from '../../../riders/api';
import { Batch, Models } from './batch';
import { CHARCOAL, CONCRETE, LAMP, PICK_UP } from './palette';

const MAX_INSTANCES = 128;
const BURST_MS = 350;
const SPARKS = 8;
const ALONG = new Vector3(1, 0, 0);

/** It points along +x. */
export const weaponModel = (): Group =>
  new Batch()
    .box([0.46, 0.07, 0.12], [0, 0, 0], CONCRETE)
    .box([0.3, 0.04, 0.04], [0.36, 0, 0.02], CHARCOAL)
    .box([0.06, 0.05, 0.16], [-0.08, 0, -0.12], CHARCOAL)
    .box([0.3, 0.08, 0.025], [0.04, 0, 0.02], PICK_UP, 'glow')
    .build();

function pickUp(): { root: Group; weapon: Group } {
  const weapon = weaponModel();
  return { root: new Batch().pool([0, 0, 0.025], 1.3, 0x1c8f7c).build().add(weapon), weapon };
}

const embers = (geometry: BufferGeometry): InstancedMesh =>
  Object.assign(
    new InstancedMesh(
      geometry,
      new MeshBasicMaterial({ color: LAMP, blending: AdditiveBlending, transparent: true }),
      MAX_INSTANCES,
    ),
    { frustumCulled: false },
  );

function place<Item>(
  mesh: InstancedMesh,
  items: readonly Item[],
  pose: (object: Object3D, item: Item) => void,
): void {
  const object = new Object3D();
  mesh.count = Math.min(items.length, MAX_INSTANCES);
  items.slice(0, MAX_INSTANCES).forEach((item, index) => {
    pose(object, item);
    object.updateMatrix();
    mesh.setMatrixAt(index, object.matrix);
  });
  mesh.instanceMatrix.needsUpdate = true;
}

/** Weapons on the ground, tracers, and the sparks of impacts. */
export class Gunfire {
  readonly root = new Group();
  private readonly weapons = new Models<string, ReturnType<typeof pickUp>>(this.root);
  private readonly tracers = embers(new BoxGeometry(1.6, 0.035, 0.035).translate(0.8, 0, 0));
  private readonly sparks = embers(new IcosahedronGeometry(0.04));
  private flying: { readonly from: Vec3; readonly way: Vector3; readonly at: number }[] = [];

  constructor() {
    this.root.add(this.tracers, this.sparks);
  }

  show({ at, weapons, projectiles, effects }: RideFrame): void {
    this.weapons.show(
      weapons,
      ({ id }) => id,
      pickUp,
      ({ root, weapon }, { position }) => {
        root.position.set(...position);
        weapon.position.z = 0.7 + Math.sin(at / 400) * 0.05;
        weapon.rotation.z = (at / 900) % (Math.PI * 2);
      },
    );
    place(this.tracers, projectiles, (object, { position, velocity }) => {
      object.position.set(...position);
      object.quaternion.setFromUnitVectors(ALONG, new Vector3(...velocity).normalize());
    });
    this.flying = this.flying.filter((spark) => at - spark.at < BURST_MS);
    for (const effect of effects) {
      if (effect.type === 'shot') continue;
      for (let spark = 0; spark < SPARKS; spark++)
        this.flying.push({
          from: effect.position,
          way: new Vector3().setFromSphericalCoords(
            1,
            Math.acos(1 - (2 * spark + 1) / SPARKS),
            spark * 2.4 + at,
          ),
          at,
        });
    }
    place(this.sparks, this.flying, (object, spark) => {
      const share = (at - spark.at) / BURST_MS;
      object.position.set(...spark.from).addScaledVector(spark.way, 0.05 + share * 0.5);
      object.scale.setScalar(1 - share);
    });
  }
}
