import { createActor, type SnapshotFrom } from 'xstate';
import type { Vec3 } from '../../../../machines/math';
import type { Body } from '../../../../machines/rider/body';
import { DEFAULT_KIND_NAME } from '../../../../machines/rider/combat/weapon';
import { riderMachine, type LifeContext } from '../../../../machines/rider/life';
import type { Vitals } from '../../../../machines/rider/messages';
import { HISTORY_MS } from '../../../../machines/rider/space/liftHistory';
import { Track } from '../../../../machines/rider/track';
import { ChartEntity } from '../chartEntity';
import { InputQueue } from './inputQueue';

interface LifeStatus extends LifeContext {
  readonly revision: number;
  readonly alive: boolean;
  readonly isEliminated: boolean;
  readonly isStopped: boolean;
}

export class Life extends ChartEntity<typeof riderMachine, LifeStatus> {
  constructor(id: string, at: number) {
    super(createActor(riderMachine, { id, input: { at } }), 1);
  }

  protected describe(snapshot: SnapshotFrom<typeof riderMachine>, revision: number): LifeStatus {
    return {
      ...snapshot.context,
      revision,
      alive: snapshot.matches('alive'),
      isEliminated: snapshot.matches('eliminated'),
      isStopped: snapshot.matches('stopped'),
    };
  }
}

/** What the host is told of a rider. */
export interface RiderState {
  readonly id: string;
  readonly bucket: number;
  /** The feet, in the world. */
  readonly position: Vec3;
  /** The lift that it is aboard. */
  readonly lift: string | null;
  readonly health: number;
  readonly alive: boolean;
}

export class Rider {
  readonly life: Life;
  readonly inputs = new InputQueue();
  readonly track: Track;
  /** Rises each time that the rider is put somewhere else. */
  placements = 0;
  stepsRun = 0;
  /** When, and where, those who listen to players were last told of it. */
  announced: { readonly at: number; readonly position: Vec3; readonly placements: number } | null = null;
  /** How many metres off the last of those in its sight was. It only speeds the next search. */
  furthestSeen = Infinity;
  /** Kept here, so that joining again does not reload the weapon. */
  lastShotStep = -Infinity;
  /** The kind of the weapon that it last picked up. */
  weaponKind = DEFAULT_KIND_NAME;

  constructor(
    readonly id: string,
    public bucket: number,
    public body: Body,
    /** The feet in the world, at the last tick. */
    public position: Vec3,
    canBeShot: boolean,
  ) {
    // Only a hit is rewound, and a crowd's history is much of the garbage collector's work.
    this.track = new Track(canBeShot ? HISTORY_MS : 0);
    this.life = new Life(id, body.at);
  }

  get state(): RiderState {
    const { id, bucket, position, body } = this;
    const { health, alive } = this.life.status;
    return { id, bucket, position: [...position], lift: body.lift, health, alive };
  }

  get vitals(): Vitals {
    const { health, alive, weapon } = this.life.status;
    return {
      id: this.id,
      life: this.placements,
      health,
      alive,
      armed: weapon !== null,
      ...(weapon !== null && { weapon: this.weaponKind }),
    };
  }
}
