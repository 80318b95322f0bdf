import { Group, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import type { LiftInfo } from '../../../../machines/protocol/lift';
import { cabinLeaves, faceOf, structureOf, WALL } from '../../../../machines/rider/space/structure';
import type { Vec3 } from '../../../../machines/math';
import type { ClientLift } from '../../../client/clientLift';
import { Batch } from './batch';
import { Doors } from './doors';
import { BRASS, CHARCOAL, LAMP, LAMPLIGHT, STEEL, WARM_WHITE } from './palette';
import { headingOf, onFace } from './signs';

const MIDDLE: Vec3 = [0, 0, 0];
const MAX_PANEL_LAMPS = 16;

/** The light is painted into the walls, which costs nothing to draw. */
function shell(info: LiftInfo): Group {
  const { cabin, faces, doorways } = structureOf(info);
  const { height, open } = info.cabin;
  const batch = new Batch();
  for (const part of cabin) {
    if (part.kind === 'floor') batch.solid({ ...part, top: 0.004 }, [CHARCOAL, 0x4a3526], 'glow');
    else if (part.kind === 'ceiling') {
      batch.solid(part, [0xc9a06a, STEEL], 'glow');
      const lamp = { halfX: part.halfX * 0.6, halfY: part.halfY * 0.6, bottom: height - 0.03, top: height };
      batch.solid({ ...part, ...lamp }, WARM_WHITE, 'glow');
    } else batch.solid(part, [part.bottom > 0 ? 0xf2c888 : 0x8a5426, 0xffdca0], 'glow');
  }
  for (const face of faces) {
    const across = (out: number, up: number): [Vec3, Vec3] => [
      onFace(face, MIDDLE, out, WALL - face.halfLength, up),
      onFace(face, MIDDLE, out, face.halfLength - WALL, up),
    ];
    batch.beam(...across(-0.04, -0.02), 0.06, BRASS, 'glow');
    if (open || doorways.includes(face)) continue;
    batch.beam(...across(-WALL - 0.04, 0.95), 0.045, 0x5a3818, 'glow');
    for (const share of [-0.9, -0.3, 0.3, 0.9]) {
      const at = (up: number): Vec3 => onFace(face, MIDDLE, -WALL, face.halfLength * share, up);
      batch.beam(at(0), at(height), 0.025, 0x8a5a2a, 'glow');
    }
  }
  return batch.pool([0, 0, 0.015], Math.min(info.cabin.width, info.cabin.depth), LAMPLIGHT).build();
}

export class CabinModel {
  readonly root: Group;
  private readonly doors: Doors[];
  private readonly lamps = new Map<number, MeshBasicMaterial>();

  constructor(info: LiftInfo) {
    this.root = shell(info);
    this.doors = structureOf(info).doorways.map((face) => new Doors(face, cabinLeaves));
    for (const { root } of this.doors) this.root.add(root);
    if (!info.cabin.open) this.root.add(this.panel(info));
  }

  show({ shownPosition, openSides, doorOpenness, requested }: ClientLift): void {
    this.root.position.set(...shownPosition);
    for (const doors of this.doors) doors.show(openSides.includes(doors.face.side) ? doorOpenness : 0);
    for (const [floor, { color }] of this.lamps) color.set(requested.includes(floor) ? LAMP : 0x8793a6);
  }

  private panel({ cabin, floors }: LiftInfo): Group {
    const face = faceOf(cabin, 'rear');
    const shown = floors.slice(0, MAX_PANEL_LAMPS);
    const rows = Math.ceil(shown.length / 2);
    const panel = new Group().add(
      new Batch().box([0.05, 0.22, rows * 0.09 + 0.08], [0, 0, (rows - 1) * 0.045], CHARCOAL, 'glow').build(),
    );
    shown.forEach(({ floor }, index) => {
      const material = new MeshBasicMaterial();
      const lamp = new Mesh(new SphereGeometry(0.028, 8, 6), material);
      lamp.position.set(-0.02, index % 2 ? -0.05 : 0.05, Math.floor(index / 2) * 0.09);
      panel.add(lamp);
      this.lamps.set(floor, material);
    });
    panel.position.set(...onFace(face, MIDDLE, -WALL - 0.02, 0.3 - face.halfLength, 1.15));
    panel.rotation.z = headingOf(face);
    return panel;
  }
}
