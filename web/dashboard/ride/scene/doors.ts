import { Group } from 'three';
import type { Face, Part } from '../../../../machines/rider/space/structure';
import { Batch } from './batch';
import { BRASS, GLASS } from './palette';

/** A leaf one unit each way, with a tall window. */
const leaf = (): Group =>
  new Batch()
    .box([0.7, 1, 0.3], [0, 0, 0.15], [0x8a5a1e, 0xb87d2a], 'glow')
    .box([0.7, 1, 0.08], [0, 0, 0.96], BRASS, 'glow')
    .box([0.7, 0.17, 0.62], [0, -0.405, 0.61], [0xb87d2a, BRASS], 'glow')
    .box([0.7, 0.17, 0.62], [0, 0.405, 0.61], [0xb87d2a, BRASS], 'glow')
    .box([0.2, 0.64, 0.62], [0, 0, 0.61], GLASS, 'glass')
    .build();

/** Two sliding leaves, stretched over the solids that block a rider. */
export class Doors {
  readonly root = new Group().add(leaf(), leaf());
  private openness = NaN;

  constructor(
    readonly face: Face,
    private readonly leavesAt: (face: Face, openness: number) => Part[],
  ) {}

  show(openness: number): void {
    if (openness === this.openness) return;
    this.openness = openness;
    // Shut, the leaves are one solid. A thin gap is drawn between them.
    const parts = this.leavesAt(this.face, Math.max(openness, 0.001));
    this.root.children.forEach((model, index) => {
      const part = parts[index];
      model.visible = part !== undefined;
      if (!part) return;
      model.position.set(part.x, part.y, part.bottom);
      model.rotation.z = Math.atan2(part.sin, part.cos);
      model.scale.set(part.halfX * 2, part.halfY * 2, part.top - part.bottom);
    });
  }
}
