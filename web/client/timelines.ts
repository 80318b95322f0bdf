import type { LiftInfo, LiftStatus } from '../../machines/protocol/lift';
import type { LiftUpdate, Update } from '../../machines/protocol/messages';
import type { KnownLift } from './following';

type Plain = Update<LiftInfo, LiftStatus>;

const endOf = ({ dueAt }: LiftStatus): number => dueAt ?? Infinity;

/** An input can undo states that were played. Its news then comes under the revision reached, which never falls. */
const replacing = (held: KnownLift, update: Plain): Plain =>
  update.status.revision > held.status.revision
    ? update
    : {
        id: update.id,
        info: update.info ?? held.info,
        status: { ...update.status, revision: held.status.revision },
      };

/** The states that the server has sent ahead. Each takes over at the `dueAt` of the one before. */
export class Timelines {
  /** No state is due before this. */
  nextAt = Infinity;
  /** A lift stays listed when its states run out, since it may be ahead of the server's next news. */
  private readonly waiting = new Map<string, LiftStatus[]>();

  constructor(private readonly lifts: ReadonlyMap<string, KnownLift>) {}

  /** Keeps the update's timeline in place of the last, and returns what to show now. */
  receive({ id, info, status, ahead }: LiftUpdate, full: boolean): Plain {
    const held = this.waiting.has(id) ? this.lifts.get(id) : undefined;
    if (!held && !ahead) return { id, info, status };
    const states = [...(ahead ?? [])];
    let shown = status;
    // News that was under way while a state was played must not take the lift back through it.
    while (held && states.length > 0 && endOf(shown) <= held.status.since) shown = states.shift() ?? shown;
    this.waiting.set(id, states);
    if (states.length > 0) this.nextAt = Math.min(this.nextAt, endOf(shown));
    const update = { id, info, status: shown };
    return held && !full ? replacing(held, update) : update;
  }

  forget(id: string): void {
    this.waiting.delete(id);
  }

  /** The next state of each lift that has one due. */
  takeDue(now: number): Plain[] {
    const due: Plain[] = [];
    this.nextAt = Infinity;
    for (const [id, states] of this.waiting) {
      const held = states.length > 0 && this.lifts.get(id);
      if (!held) continue;
      const status = endOf(held.status) <= now ? states.shift() : undefined;
      if (status) due.push(replacing(held, { id, status }));
      if (states.length > 0) this.nextAt = Math.min(this.nextAt, endOf(status ?? held.status));
    }
    return due;
  }
}
