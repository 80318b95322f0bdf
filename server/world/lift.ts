import { createActor, type SnapshotFrom } from 'xstate';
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

export class Lift extends ChartEntity<typeof cabinMachine, LiftStatus> {
  readonly kind = 'lift';
  readonly boxes: Compartment[] = [];

  constructor(
    public info: LiftInfo,
    at: number,
  ) {
    const input = { stops: info.floors, profile: info.tuning, floor: info.initialFloor, at };
    super(createActor(cabinMachine, { input }));
  }

  protected describe(snapshot: CabinSnapshot, revision: number): LiftStatus {
    const { context } = snapshot;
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
    };
  }
}
