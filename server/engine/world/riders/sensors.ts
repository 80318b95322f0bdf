import { isInDoorway } from '../../../../machines/rider/doorway';
import type { Scene } from '../../../../machines/rider/space/scene';
import type { Lift } from '../lift';
import type { World } from '../world';
import type { Rider } from './rider';

interface Reading {
  readonly riders: number;
  readonly inDoorway: boolean;
}

const NOBODY: Reading = { riders: 0, inDoorway: false };

/** Tells a cabin who is aboard and in its doorway, if its profile asks for that. */
export class Sensors {
  /** The cabins that sense someone, or would again if a write failed. */
  private readonly watched = new Set<Lift>();

  constructor(
    private readonly world: World,
    private readonly sceneOf: (rider: Rider) => Scene,
  ) {}

  get isClear(): boolean {
    return this.watched.size === 0;
  }

  update(riders: Iterable<Rider>, now: number): void {
    const { entities, lifts } = this.world;
    // A reading could be neither stored nor taken back.
    if (entities.isStoreFailing && !entities.undoSteps) return;
    const readings = this.read(riders, now);
    for (const lift of readings.keys()) this.watched.add(lift);
    for (const lift of this.watched) {
      const reading = readings.get(lift) ?? NOBODY;
      const told = lift.actor.getSnapshot().context.sensed ?? NOBODY;
      if (
        lifts.get(lift.info.id) === lift &&
        (told.riders !== reading.riders || told.inDoorway !== reading.inDoorway)
      ) {
        entities.events.emit('deciding');
        entities.sendLift(lift, { type: 'SENSE', ...reading, at: now });
      } else if (reading === NOBODY && !entities.undoSteps) this.watched.delete(lift);
    }
  }

  private read(riders: Iterable<Rider>, now: number): Map<Lift, Reading> {
    const { lifts, profiles } = this.world;
    const readings = new Map<Lift, Reading>();
    if (![...profiles.values()].some((profile) => profile.doorSensor === true || profile.holdOnOverload))
      return readings;
    for (const rider of riders) {
      const { body, life } = rider;
      if (!life.status.alive) continue;
      for (const id of body.lift === null ? this.sceneOf(rider).liftsNear(body.position) : [body.lift]) {
        const lift = lifts.get(id);
        if (!lift) continue;
        const { doorSensor = false, holdOnOverload = false } = lift.info.tuning;
        const [counts, obstructs] = [
          holdOnOverload && body.lift === id,
          doorSensor && isInDoorway(body, lift, now),
        ];
        if (!counts && !obstructs) continue;
        const { riders: aboard, inDoorway } = readings.get(lift) ?? NOBODY;
        readings.set(lift, { riders: aboard + Number(counts), inDoorway: inDoorway || obstructs });
      }
    }
    return readings;
  }
}
