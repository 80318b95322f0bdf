import { CylinderGeometry, Mesh, MeshBasicMaterial, type Group } from 'three';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';
import { WALL, type Face, type Station } from '../../../../machines/rider/space/structure';
import { Batch } from './batch';
import { CHARCOAL, LAMP, UNLIT } from './palette';
import { headingOf, onFace } from './signs';

/** The button beside a landing door. It is lit while its floor is requested. */
export class CallButton {
  readonly root: Group = new Batch().box([0.05, 0.18, 0.36], [0, 0, 0], CHARCOAL).build();
  private readonly lamp = new MeshBasicMaterial();

  constructor(
    private readonly station: Station,
    face: Face,
  ) {
    this.root.add(new Mesh(new CylinderGeometry(0.055, 0.055, 0.08, 14).rotateZ(Math.PI / 2), this.lamp));
    this.root.position.set(...onFace(face, station.origin, WALL + 0.03, face.doorHalfWidth + 0.24, 1.2));
    this.root.rotation.z = headingOf(face);
  }

  show({ requested }: LiftSnapshot): void {
    this.lamp.color.set(requested.includes(this.station.floor.floor) ? LAMP : UNLIT);
  }
}
