import { CylinderGeometry, Group, MathUtils } from 'three';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import type { ClientLift } from '../../../client/clientLift';
import { Batch } from './batch';
import { BRASS, CHARCOAL, LAMP, WARM_WHITE } from './palette';

const VAN = 0x3f8f96;

/** Around its box, which hangs from the near side. */
function van(): Group {
  const batch = new Batch()
    .box([2.8, 1.7, 1.7], [0, 1.1, -0.15], [0x2a626c, VAN])
    .box([1.2, 1.66, 0.8], [2, 1.1, -0.6], [0x2a626c, VAN])
    .box([0.8, 1.56, 0.6], [1.8, 1.1, 0.1], [CHARCOAL, 0x7486b0])
    .box([0.9, 1.66, 0.08], [1.8, 1.1, 0.44], VAN)
    .box([4.02, 1.72, 0.08], [0.6, 1.1, -0.55], WARM_WHITE);
  for (const y of [0.35, 1.85]) {
    batch.box([0.06, 0.22, 0.14], [2.6, y + (y < 1 ? 0.1 : -0.1), -0.4], WARM_WHITE, 'glow');
    for (const x of [-0.8, 1.8])
      batch.shape(new CylinderGeometry(0.38, 0.38, 0.26, 14).translate(x, y, -1.03), CHARCOAL);
  }
  return batch.build();
}

/** A box compartment, under its lift's ceiling or on its vehicle. */
export class BoxModel {
  readonly root = new Group();
  private readonly box = new Batch()
    .box([0.7, 0.45, 0.45], [0, 0, 0], CHARCOAL)
    .box([0.58, 0.02, 0.33], [0, -0.225, 0], LAMP, 'glow')
    .build();
  private readonly door = new Batch().box([0.7, 0.03, 0.45], [0.35, 0, 0], BRASS).build();

  constructor({ lift }: CompartmentSnapshot) {
    this.door.position.set(-0.35, -0.26, 0);
    this.root.add(this.box.add(this.door));
    if (lift === null) this.root.add(van());
  }

  show({ position, boxHeight, doorAngle }: CompartmentSnapshot, carrier: ClientLift | undefined): void {
    this.root.position.set(...(carrier?.shownPosition ?? position));
    this.box.position.z = boxHeight;
    this.door.rotation.z = -MathUtils.degToRad(doorAngle);
    if (!carrier) return;
    const { width, depth, height, yaw } = carrier.cabin;
    this.root.rotation.z = MathUtils.degToRad(yaw);
    this.box.position.set(0.5 - width / 2, depth / 2 - 0.4, height - 0.25 + boxHeight);
  }
}
