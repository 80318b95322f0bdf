import { createActor, type Actor } from 'xstate';
import { deadlineEventOf } from '../../../../machines/deadline';
import { cabinMachine } from '../../../../machines/lift/cabin';
import type { CabinEvent } from '../../../../machines/lift/cabinContext';
import { stateName } from '../../../../machines/lift/stateNames';
import { liftSnapshot, type LiftInfo } from '../../../../machines/protocol/lift';
import type { ShownLift } from '../../../client/clientLift';

/** One trip of the real cabin chart, from the press to the closing of the doors. Time counts from the press. */
export class Ride {
  private readonly actor: Actor<typeof cabinMachine>;
  private revision = 0;

  constructor(
    private readonly info: LiftInfo,
    from: number,
    to: number,
  ) {
    const input = { stops: info.floors, profile: info.tuning, floor: from };
    this.actor = createActor(cabinMachine, { input }).start();
    this.actor.send({ type: 'PRESS', floor: to, at: 0 });
  }

  /** Runs the chart up to this instant, which must not be earlier than the last. */
  at(now: number): ShownLift {
    while (this.passDeadline(now)) this.revision++;
    const snapshot = this.actor.getSnapshot();
    const lift = liftSnapshot(
      this.info,
      { ...snapshot.context, lantern: undefined, state: stateName(snapshot), revision: this.revision },
      now,
    );
    return { ...lift, shownHeight: lift.height, shownSpeed: lift.speed, shownPosition: lift.cabinPosition };
  }

  private passDeadline(now: number): boolean {
    const snapshot = this.actor.getSnapshot();
    const { dueAt } = snapshot.context;
    const type = deadlineEventOf(snapshot);
    if (type === undefined || dueAt === null || dueAt > now) return false;
    this.actor.send({ type, at: dueAt } as CabinEvent);
    return true;
  }
}
