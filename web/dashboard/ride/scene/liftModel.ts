import { Group, PlaneGeometry } from 'three';
import { pointAt } from '../../../../machines/lift/shaft';
import { distance, type Vec3 } from '../../../../machines/math';
import type { LiftInfo } from '../../../../machines/protocol/lift';
import {
  faceOf,
  LANDING_DEPTH,
  landingLeaves,
  structureOf,
  WALL,
  type Face,
  type Station,
} from '../../../../machines/rider/space/structure';
import type { ClientLift } from '../../../client/clientLift';
import { carsOf } from '../../building/elevation/hallCalls';
import type { NearLift } from '../neighbours';
import { Batch, Models } from './batch';
import { CabinModel } from './cabinModel';
import { Doors } from './doors';
import { CallButton, HallSignals } from './hallSignals';
import { CHARCOAL, CONCRETE, GLASS, LAMPLIGHT, SOFFIT, STEEL, WARM_WHITE } from './palette';
import { headingOf, onFace, sign } from './signs';

/** Doors, signs and buttons are separate draw calls, so only the landings this near have them. */
const FITTED_METRES = 40;
const MAX_SLEEPERS = 400;

function addStation(batch: Batch, info: LiftInfo, { parts, origin, doorways, rise }: Station): void {
  for (const part of parts) {
    if (part.kind === 'floor') {
      batch.solid(part, [STEEL, CONCRETE]);
      const edge = { x: part.x + part.cos * part.halfX, y: part.y + part.sin * part.halfX, halfX: 0.02 };
      batch.solid({ ...part, ...edge, bottom: part.top - 0.15, top: part.top - 0.1 }, 0xffc772, 'glow');
      // The lamp in its underside lights the landing below.
      batch.solid({ ...part, bottom: part.bottom - 0.01, top: part.bottom }, SOFFIT, 'glow');
      batch.shape(
        new PlaneGeometry(3.8, 3.8).rotateX(Math.PI).translate(part.x, part.y, part.bottom - 0.02),
        LAMPLIGHT,
        'pool',
      );
      batch.solid(
        { ...part, halfX: 0.7, halfY: 0.07, bottom: part.bottom - 0.03, top: part.bottom },
        WARM_WHITE,
        'glow',
      );
    } else {
      batch.solid(part, GLASS, 'glass');
      if (part.kind === 'rail')
        batch.solid({ ...part, bottom: part.top - 0.04, top: part.top + 0.01 }, CONCRETE);
    }
  }
  for (const face of doorways) {
    const at = (along: number, up: number, out = WALL): Vec3 => onFace(face, origin, out, along, up);
    const [jamb, lintel] = [face.doorHalfWidth + 0.06, face.doorHeight + 0.06];
    for (const along of [-jamb, jamb]) batch.beam(at(along, 0), at(along, lintel), 0.12, CHARCOAL);
    batch.beam(at(-jamb - 0.06, lintel), at(jamb + 0.06, lintel), 0.12, CHARCOAL);
    batch.beam(at(-jamb, lintel, 0.17), at(jamb, lintel, 0.17), 0.035, WARM_WHITE, 'glow');
    if (parts.some(({ kind }) => kind === 'floor'))
      batch.pool(at(0, 0.012, LANDING_DEPTH * 0.4), LANDING_DEPTH * 1.15, LAMPLIGHT);
  }
  if (info.cabin.open) return;
  for (const face of structureOf(info).faces) {
    const at = (side: number, up: number): Vec3 =>
      onFace(face, origin, 0.07, side * (face.halfLength + 0.07), up);
    batch.beam(at(1, -0.2), at(1, rise), 0.16, STEEL);
    for (const up of [-0.12, rise - 0.12]) batch.beam(at(-1, up), at(1, up), 0.15, STEEL);
  }
}

/** Rails and sleepers under a shaft that is not upright. */
function addTrack(batch: Batch, { shaft, floors, cabin }: LiftInfo): void {
  const [first, last] = [floors[0]?.height ?? 0, floors.at(-1)?.height ?? 0];
  const [upX, upY] = shaft.up;
  const run = Math.hypot(upX, upY);
  if (run < 0.015) return;
  const half = Math.min(cabin.width, cabin.depth) * 0.35;
  // Far enough down to clear the cabin's uphill edge.
  const ahead = Math.sign(shaft.up[2]) * faceOf(cabin, 'right').reach;
  const at = (height: number, side: number): Vec3 => {
    const [x, y, z] = pointAt(shaft, height);
    return [
      x + (upX * ahead - upY * side * half) / run,
      y + (upY * ahead + upX * side * half) / run,
      z - 0.4,
    ];
  };
  for (const side of [-1, 1]) batch.beam(at(first - 1, side), at(last, side), 0.18, CONCRETE);
  const spacing = Math.max(0.9, (last - first) / MAX_SLEEPERS);
  for (let height = first; height <= last; height += spacing)
    batch.beam(at(height, -1.3), at(height, 1.3), 0.12, STEEL);
}

class Entrance {
  readonly root = new Group();
  private readonly doors: Doors;
  private readonly button: CallButton | HallSignals;

  constructor(
    private readonly station: Station,
    face: Face,
    isBanked: boolean,
  ) {
    this.doors = new Doors(face, landingLeaves);
    this.doors.root.position.set(...station.origin);
    this.button = isBanked ? new HallSignals(station, face) : new CallButton(station, face);
    const { floor, name } = station.floor;
    const plate = sign(name === String(floor) ? `Floor ${name}` : `${floor} · ${name}`, 1.6);
    plate.position.set(...onFace(face, station.origin, WALL + 0.07, 0, face.doorHeight + 0.32));
    plate.rotation.z = headingOf(face);
    this.root.add(this.doors.root, this.button.root, plate);
  }

  show(lift: ClientLift, cars: readonly ClientLift[]): void {
    const opens =
      lift.activeFloor === this.station.floor.floor && lift.openSides.includes(this.doors.face.side);
    this.doors.show(opens ? lift.doorOpenness : 0);
    this.button.show(lift, cars);
  }
}

export class LiftModel {
  readonly root: Group;
  private readonly cabin: CabinModel;
  private readonly entrances: Models<object, Entrance>;
  private readonly doorways: readonly { readonly station: Station; readonly face: Face }[];

  constructor(info: LiftInfo, stations: readonly Station[]) {
    const batch = new Batch();
    for (const station of stations) addStation(batch, info, station);
    addTrack(batch, info);
    this.cabin = new CabinModel(info);
    this.root = batch.build().add(this.cabin.root);
    this.entrances = new Models(this.root);
    this.doorways = stations.flatMap((station) => station.doorways.map((face) => ({ station, face })));
  }

  show(lift: ClientLift, eye: Vec3, near: readonly NearLift[]): void {
    const cars = carsOf(
      near.map((one) => one.lift),
      lift,
    );
    this.cabin.show(lift);
    this.entrances.show(
      this.doorways.filter(({ station }) => distance(station.origin, eye) < FITTED_METRES),
      (doorway) => doorway,
      ({ station, face }) => new Entrance(station, face, lift.bank !== null),
      (entrance) => entrance.show(lift, cars),
    );
  }
}
