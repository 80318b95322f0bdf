import type { EntityInfo } from '../../machines/inspection/feed';
import { createActor, type Actor, type SnapshotFrom } from 'xstate';
import { compartmentMachine } from '../../machines/compartment/compartment';
import type { CompartmentInfo, CompartmentStatus } from '../../machines/protocol/compartment';
import { ChartEntity } from './chartEntity';
import type { Lift } from './lift';

function boxActor(
  box: CompartmentInfo,
  at: number,
  record?: CompartmentStatus,
): Actor<typeof compartmentMachine> {
  if (!record) return createActor(compartmentMachine, { input: { box, at } });
  const { state, since, dueAt, from, to } = record;
  const snapshot = compartmentMachine.resolveState({
    value: state,
    context: { box, since, dueAt, from, to },
  });
  return createActor(compartmentMachine, { input: { box }, snapshot });
}

export class Compartment extends ChartEntity<typeof compartmentMachine, CompartmentStatus> {
  readonly kind = 'compartment';
  /** As the host last reported it. It matters only when no lift carries the box. */
  vehicleSpeed = 0;

  constructor(
    public info: CompartmentInfo,
    readonly carrier: Lift | null,
    at: number,
    record?: CompartmentStatus,
  ) {
    super(boxActor(info, at, record), record?.revision);
  }

  get inspected(): { entity: EntityInfo; record: CompartmentStatus } {
    return { entity: { kind: this.kind, info: this.info }, record: this.status };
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
