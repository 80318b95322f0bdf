import { createActor, type Actor, type SnapshotFrom } from 'xstate';
import { compartmentMachine } from '../../../machines/compartment/compartment';
import { restAt, STOWED, type BoxSettings } from '../../../machines/compartment/pose';
import type { CompartmentInfo, CompartmentStatus } from '../../../machines/protocol/compartment';
import { boxMotionFields } from '../../../machines/protocol/compartmentSchemas';
import { pick } from '../../../machines/protocol/fields';
import type { EntityInfo } from '../../../machines/workbench/inspection/feed';
import { ChartEntity } from './chartEntity';
import type { Lift } from './lift';

/** A box begins where a record left off, or closed. */
type BoxStart = CompartmentStatus | { readonly at: number; readonly revision: number };

function boxActor(box: BoxSettings, start: BoxStart): Actor<typeof compartmentMachine> {
  if ('at' in start) return createActor(compartmentMachine, { input: { box, at: start.at } });
  const context = { box, ...pick(boxMotionFields, start) };
  const snapshot = compartmentMachine.resolveState({ value: start.state, context });
  return createActor(compartmentMachine, { input: { box }, snapshot });
}

export class Compartment extends ChartEntity<typeof compartmentMachine, CompartmentStatus> {
  readonly kind = 'compartment';
  /** As the host last reported it. It matters only when no lift carries the box. */
  vehicleSpeed = 0;
  /** The player who may toggle a vehicle's box. */
  driver: string | null = null;

  constructor(
    public info: CompartmentInfo,
    readonly carrier: Lift | null,
    start: BoxStart,
    /** A stored box catches up under the settings that it was stored with, until `refit`. */
    settings: BoxSettings = info,
  ) {
    super(boxActor(settings, start), start.revision);
  }

  get inspected(): { entity: EntityInfo; record: CompartmentStatus } {
    return { entity: { kind: this.kind, info: this.info }, record: this.status };
  }

  get parked(): boolean {
    if (this.carrier) return this.carrier.status.leg === null;
    return Math.abs(this.vehicleSpeed) <= this.info.parkedSpeed;
  }

  /** Starts the chart again under the settings of `info`: where it is, or closed. */
  refit(stows: boolean, at: number): void {
    const { value, context } = this.actor.getSnapshot();
    if (stows) this.restart('closed', { box: this.info, ...restAt(STOWED, at) });
    else this.restart(value, { ...context, box: this.info });
  }

  protected describe(
    { value, context }: SnapshotFrom<typeof compartmentMachine>,
    revision: number,
  ): CompartmentStatus {
    return { revision, state: value, ...pick(boxMotionFields, context) };
  }
}
