import type { LiftInfo, LiftStatus } from '../../machines/protocol/lift';
import type { LiftUpdate, Update } from '../../machines/protocol/messages';
import type { KnownLift } from './following';

type Plain = Update<LiftInfo, LiftStatus>;

/** An input can undo states that were played. Its news then comes under the revision reached, which never falls. */
const replacing = (held: KnownLift, update: Plain): Plain =>
  update.status.revision > held.status.revision
    ? update
    : {
        id: update.id,
        info: update.info ?? held.info,
        status: { ...update.status, revision: held.status.revision },
      };

/** Whether news takes a lift back to before a state that was played. A departure from that stop is no going back. */
export const isUndoing = (before: LiftStatus, after: LiftStatus): boolean =>
  after.since < before.since && !(after.leg && after.floor === before.floor);

/** The state that the server last sent, and then those that it sent ahead. */
interface Timeline {
  readonly states: readonly LiftStatus[];
  /** The index of the one that is shown. */
  reached: number;
}

/** Each state takes over at the `dueAt` of the one before, and the last one stays. */
const indexAt = (states: readonly LiftStatus[], at: number): number =>
  states.findIndex((status, index) => index === states.length - 1 || (status.dueAt ?? Infinity) > at);

const nextStepAt = ({ states, reached }: Timeline): number =>
  reached < states.length - 1 ? (states[reached]?.dueAt ?? Infinity) : Infinity;

/** Keeps the states that the server has sent ahead, and says when each is to be shown. */
export class Timelines {
  /** No state is due before this. */
  nextAt = Infinity;
  /** A lift stays listed when its states run out, since it may be ahead of the server's next news. */
  private readonly ofLift = new Map<string, Timeline>();

  constructor(private readonly lifts: ReadonlyMap<string, KnownLift>) {}

  /** Keeps the update's timeline in place of the last, and returns what to show now. */
  receive(update: LiftUpdate, full: boolean, now: number): Plain {
    const { id, info, status, ahead = [] } = update;
    const held = this.ofLift.has(id) ? this.lifts.get(id) : undefined;
    if (!held && ahead.length === 0) return update;
    const states = [status, ...ahead];
    // News that was under way while a state was played must not take the lift back through it.
    // `now` is the earlier only if the server has started again on another clock.
    const timeline = { states, reached: held ? indexAt(states, Math.min(held.status.since, now)) : 0 };
    this.ofLift.set(id, timeline);
    this.nextAt = Math.min(this.nextAt, nextStepAt(timeline));
    const shown = { id, info, status: states[timeline.reached] ?? status };
    return held && !full ? replacing(held, shown) : shown;
  }

  forget(id: string): void {
    this.ofLift.delete(id);
  }

  /** The next state of each lift that has one due. */
  takeDue(now: number): Plain[] {
    const due: Plain[] = [];
    this.nextAt = Infinity;
    for (const [id, timeline] of this.ofLift) {
      const status = nextStepAt(timeline) <= now && timeline.states[++timeline.reached];
      const held = status && this.lifts.get(id);
      if (held) due.push(replacing(held, { id, status }));
      this.nextAt = Math.min(this.nextAt, nextStepAt(timeline));
    }
    return due;
  }

  /** The state for that instant, if it is not the one shown. */
  otherStateAt(id: string, at: number): LiftStatus | undefined {
    const timeline = this.ofLift.get(id);
    if (!timeline) return undefined;
    const index = indexAt(timeline.states, at);
    return index === timeline.reached ? undefined : timeline.states[index];
  }
}
