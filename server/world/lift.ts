import { createActor, type Actor, type SnapshotFrom } from 'xstate';
import type { EntityInfo } from '../../machines/inspection/feed';
import { initialCabin, type CabinInput } from '../../machines/lift/cabinContext';
import type { LiftRecord } from '../../machines/protocol/record';
import { cabinMachine } from '../../machines/lift/cabin';
import type { LiftInfo, LiftState, LiftStatus } from '../../machines/protocol/lift';
import { ChartEntity } from './chartEntity';
import type { Compartment } from './compartment';

type CabinSnapshot = SnapshotFrom<typeof cabinMachine>;

function stateName({ value }: CabinSnapshot): LiftState {
  if (value === 'idle') return value;
  if ('moving' in value) return value.moving === 'travelling' ? 'moving' : 'paused';
  return value.doors === 'closed' ? 'idle' : value.doors;
}

const STATE_VALUES: Record<LiftState, CabinSnapshot['value']> = {
  idle: 'idle',
  moving: { moving: 'travelling' },
  paused: { moving: 'paused' },
  opening: { doors: 'opening' },
  open: { doors: 'open' },
  closing: { doors: 'closing' },
};

/** A lift begins where a record left off, or idle. */
type LiftStart = LiftRecord | (CabinInput & { readonly revision: number });

function cabinActor(info: LiftInfo, start: LiftStart): Actor<typeof cabinMachine> {
  const input = { stops: info.floors, profile: info.tuning, floor: info.initialFloor };
  if (!('state' in start)) return createActor(cabinMachine, { input: { ...input, ...start } });
  const fresh = initialCabin({ ...input, at: start.since });
  const kept = Object.entries(start).filter(([key]) => key in fresh);
  const context = { ...fresh, ...Object.fromEntries(kept) };
  return createActor(cabinMachine, {
    input,
    snapshot: cabinMachine.resolveState({ value: STATE_VALUES[start.state], context }),
  });
}

export class Lift extends ChartEntity<typeof cabinMachine, LiftStatus> {
  readonly kind = 'lift';
  readonly boxes = new Set<Compartment>();

  constructor(
    public info: LiftInfo,
    start: LiftStart,
  ) {
    super(cabinActor(info, start), start.revision);
  }

  get record(): LiftRecord {
    const { timedTrip, teleportTo, openedAt } = this.actor.getSnapshot().context;
    return { ...this.status, timedTrip, teleportTo, openedAt };
  }

  get inspected(): { entity: EntityInfo; record: LiftRecord } {
    return { entity: { kind: this.kind, info: this.info }, record: this.record };
  }

  /** Starts the chart again among the floors of the present `info`, as a restart with a changed file does. */
  refit({ floor, requested, timedTrip, hallCalls = [] }: LiftRecord): void {
    const { value, context } = this.actor.getSnapshot();
    this.restart(value, {
      ...context,
      stops: this.info.floors,
      profile: this.info.tuning,
      floor,
      requested,
      timedTrip,
      hallCalls,
      full: context.load >= this.info.capacity,
    });
  }

  protected describe(snapshot: CabinSnapshot, revision: number): LiftStatus {
    const { context } = snapshot;
    const { hallCalls, lantern, load, full } = context;
    return {
      revision,
      state: stateName(snapshot),
      since: context.since,
      dueAt: context.dueAt,
      floor: context.floor,
      target: context.target,
      requested: context.requested,
      direction: context.direction,
      leg: context.leg,
      doorFrom: context.doorFrom,
      doorTo: context.doorTo,
      powered: context.powered,
      locked: context.locked,
      interactionAllowed: context.interactionAllowed,
      operatorPaused: context.operatorPaused,
      held: context.held,
      ...(hallCalls.length > 0 && { hallCalls }),
      ...(lantern && snapshot.matches('doors') && { lantern }),
      ...(load > 0 && { load, full }),
    };
  }
}
