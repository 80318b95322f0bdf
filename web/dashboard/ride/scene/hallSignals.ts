import { CircleGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial } from 'three';
import type { Direction } from '../../../../machines/lift/cabinContext';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';
import { WALL, type Face, type Station } from '../../../../machines/rider/space/structure';
import { carAnswering, directionsFrom } from '../../building/elevation/hallCalls';
import { Batch } from './batch';
import { CHARCOAL, LAMP, LANTERN, STEEL, UNLIT } from './palette';
import { headingOf, onFace } from './signs';

const DIRECTIONS = ['up', 'down'] as const;

/** A triangle that faces +x. */
function arrow(direction: Direction, radius: number): Mesh<CircleGeometry, MeshBasicMaterial> {
  const shape = new CircleGeometry(radius, 3, direction === 'up' ? Math.PI / 2 : -Math.PI / 2).center();
  return new Mesh(shape.rotateX(Math.PI / 2).rotateZ(Math.PI / 2), new MeshBasicMaterial());
}

/** A bank's up and down buttons beside one car's landing door, and that car's lantern over it. */
export class HallSignals {
  readonly root = new Group();
  private readonly buttons = { up: arrow('up', 0.07), down: arrow('down', 0.07) };
  private readonly lanterns = { up: arrow('up', 0.15), down: arrow('down', 0.15) };

  constructor(
    private readonly station: Station,
    face: Face,
  ) {
    const plate = new Batch().box([0.05, 0.18, 0.36], [0, 0, 0], CHARCOAL).build();
    const housing = new Batch().box([0.05, 0.68, 0.3], [0, 0, 0], CHARCOAL).build();
    for (const direction of DIRECTIONS) {
      const side = direction === 'up' ? 1 : -1;
      plate.add(this.buttons[direction].translateX(0.03).translateZ(side * 0.08));
      housing.add(this.lanterns[direction].translateX(0.03).translateY(side * -0.16));
    }
    plate.position.set(...onFace(face, station.origin, WALL + 0.03, face.doorHalfWidth + 0.24, 1.2));
    housing.position.set(...onFace(face, station.origin, WALL + 0.07, 0, face.doorHeight + 0.66));
    plate.rotation.z = housing.rotation.z = headingOf(face);
    this.root.add(plate, housing);
  }

  show({ activeFloor, lantern }: LiftSnapshot, cars: readonly LiftSnapshot[]): void {
    const { floor } = this.station.floor;
    const served = directionsFrom(cars, floor);
    for (const direction of DIRECTIONS) {
      this.buttons[direction].visible = served.includes(direction);
      this.buttons[direction].material.color.set(carAnswering(cars, floor, direction) ? LAMP : UNLIT);
      this.lanterns[direction].material.color.set(
        activeFloor === floor && lantern === direction ? LANTERN : STEEL,
      );
    }
  }
}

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
