import type { AnyEventObject, AnyStateMachine } from 'xstate';
import { liftSnapshot, type LiftStatus } from '../../../../machines/protocol/lift';
import { milestonesBetween } from '../../../../machines/protocol/milestones';
import type { CHART_SLOTS } from '../../../../machines/protocol/record';
import type { Refusal } from '../../../../machines/protocol/result';
import { matchesEvent } from '../../../../machines/workbench/transitionIds';
import type { Entities, ScheduledTask } from '../entities';
import type { Lift } from '../lift';
import type { DurableActor } from './durableActor';
import { Pace } from './pace';
import { eventsOf } from './spelling';

/** Where on its lift a chart is kept. */
export type Slot = (typeof CHART_SLOTS)[number];

/** Runs a step of the chart, and carries out what it asks. Returns the refusal that it emitted, if any. */
type TakeStep = (supervisor: Supervisor, at: number, work: (running: DurableActor) => void) => Refusal | null;

const RETRY_MS = 1000;
/** A script that skips to the present hears only this many of the last events that it missed. */
const MAX_MISSED_EVENTS = 64;

/** One chart above a lift. It hears of each change after the step that made it, at the same instant. */
export class Supervisor implements ScheduledTask {
  /** Or doors that take no time would open and shut again before it had heard of them. */
  readonly isUrgent = true;
  readonly pace = new Pace();
  /** It does nothing of its own before this, and a timer that was due earlier fires then. */
  notBefore = -Infinity;
  /** When it moved by itself, as when a promise ended. */
  private stirredAt: number | null = null;
  private readonly inbox: AnyEventObject[] = [];
  private inboxAt = 0;
  private heard: LiftStatus;
  /** The warnings that it has caused, so that one in a loop is logged once. */
  readonly warned = new Set<string>();

  constructor(
    readonly lift: Lift,
    readonly slot: Slot,
    readonly running: DurableActor,
    private readonly entities: Entities,
    private readonly takeStep: TakeStep,
  ) {
    this.heard = lift.status;
  }

  get machine(): AnyStateMachine {
    return this.running.actor.logic as AnyStateMachine;
  }

  /** Whether any of its states has a transition for this event. */
  handles(type: string): boolean {
    return eventsOf(this.machine).some((descriptor) => matchesEvent(descriptor, type));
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
    if (at < this.notBefore) this.inbox.splice(0, this.inbox.length - MAX_MISSED_EVENTS);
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
    const { entities, pace } = this;
    const event = this.inbox.shift();
    if (event) this.send(event, at);
    else if (this.stirredAt !== null && this.stirredAt <= at) this.takeInStir(at);
    else if (pace.isTooFarBehind(at, entities.present)) {
      this.notBefore = entities.present;
      this.schedule();
    } else {
      this.takeStep(this, at, ({ timers }) => {
        pace.countTimer(at);
        timers.fireNext();
      });
    }
  }

  /** The world has no clock, so whoever runs it says when the chart moved by itself. */
  stir(now: number): void {
    this.stirredAt ??= now;
    this.schedule();
  }

  schedule(): void {
    const ownAt = Math.min(this.stirredAt ?? Infinity, this.running.timers.nextDueAt ?? Infinity);
    const at = this.inbox.length > 0 ? this.inboxAt : ownAt;
    this.entities.schedule(this, at === Infinity ? null : Math.max(at, this.notBefore));
  }

  stop(): void {
    this.entities.schedule(this, null);
    this.running.stop();
  }

  /** A restart would not repeat this step, so it waits while it could not be stored. */
  private takeInStir(at: number): void {
    const { entities } = this;
    this.stirredAt = null;
    if (entities.isStoreFailing && !entities.undoSteps) {
      this.stir(entities.present + RETRY_MS);
      return;
    }
    entities.events.emit('deciding');
    this.takeStep(this, at, () => undefined);
  }
}
