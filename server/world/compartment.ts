import { createActor, type SnapshotFrom } from 'xstate';
import { compartmentMachine } from '../../machines/compartment/compartment';
import type { CompartmentInfo, CompartmentStatus } from '../../machines/protocol/compartment';
import { ChartEntity } from './chartEntity';
import type { Lift } from './lift';

export class Compartment extends ChartEntity<typeof compartmentMachine, CompartmentStatus> {
  readonly kind = 'compartment';
  /** As the host last reported it. It matters only when no lift carries the box. */
  vehicleSpeed = 0;

  constructor(
    public info: CompartmentInfo,
    readonly carrier: Lift | null,
    at: number,
  ) {
    super(createActor(compartmentMachine, { input: { box: info, at } }));
  }

  get parked(): boolean {
    if (this.carrier) return this.carrier.status.leg === null;
    return Math.abs(this.vehicleSpeed) <= this.info.parkedSpeed;
  }

  protected describe(
    { value, context }: SnapshotFrom<typeof compartmentMachine>,
    revision: number,
  ): CompartmentStatus {
    return {
      revision,
      state: value,
      since: context.since,
      dueAt: context.dueAt,
      from: context.from,
      to: context.to,
    };
  }
}
