import type { AnyEventObject } from 'xstate';
import { liftSnapshot, type LiftStatus } from '../../../../machines/protocol/lift';
import { milestonesBetween } from '../../../../machines/protocol/milestones';
import type { StoredCharts } from '../../../../machines/protocol/record';
import type { Refusal } from '../../../../machines/protocol/result';
import type { Entities, ScheduledTask } from '../entities';
import type { Lift } from '../lift';
import type { DurableActor } from './durableActor';

/** Where on its lift a chart is kept. */
export type Slot = keyof StoredCharts;

/** Runs a step of the chart, and carries out what it asks. Returns the refusal that it emitted, if any. */
type TakeStep = (supervisor: Supervisor, at: number, work: (running: DurableActor) => void) => Refusal | null;

/** One chart above a lift. It hears of each change after the step that made it, at the same instant. */
export class Supervisor implements ScheduledTask {
  /** Or doors that take no time would open and shut again before it had heard of them. */
  readonly isUrgent = true;
  private readonly inbox: AnyEventObject[] = [];
  private inboxAt = 0;
  private heard: LiftStatus;

  constructor(
    readonly lift: Lift,
    readonly slot: Slot,
    readonly running: DurableActor,
    private readonly entities: Entities,
    private readonly takeStep: TakeStep,
  ) {
    this.heard = lift.status;
  }

  /** The lift goes on from another state, which is no news. */
  catchUp(): void {
    this.heard = this.lift.status;
  }

  hearChange(at: number): void {
    const { status } = this.lift;
    if (status === this.heard) return;
    for (const milestone of milestonesBetween(this.heard, status))
      this.post({ type: `lift.${milestone}` }, at);
    this.heard = status;
    this.post({ type: 'lift.changed' }, at);
  }

  /** One `lift.changed` stands for all the changes before it, so it waits behind everything else. */
  post(event: AnyEventObject, at: number): void {
    const changed = this.inbox.at(-1)?.type === 'lift.changed' ? this.inbox.pop() : undefined;
    this.inbox.push(event);
    if (changed && event.type !== changed.type) this.inbox.push(changed);
    this.inboxAt = at;
    this.schedule();
  }

  /** An event about the lift gets its snapshot now, so a chart never acts on a state that has passed. */
  send(event: AnyEventObject, at: number): Refusal | null {
    const { info, status } = this.lift;
    const whole = event.type.startsWith('lift.') ? { ...event, lift: liftSnapshot(info, status, at) } : event;
    return this.takeStep(this, at, ({ actor, snapshot }) => {
      if (snapshot.status === 'active') actor.send(whole);
    });
  }

  run(at: number): void {
    const event = this.inbox.shift();
    if (event) this.send(event, at);
    else this.takeStep(this, at, ({ timers }) => timers.fireNext());
  }

  schedule(): void {
    this.entities.schedule(this, this.inbox.length > 0 ? this.inboxAt : this.running.timers.nextDueAt);
  }

  stop(): void {
    this.entities.schedule(this, null);
    this.running.stop();
  }
}
