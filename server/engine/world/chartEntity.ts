import {
  createActor,
  type Actor,
  type AnyActor,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type EventFromLogic,
  type SnapshotFrom,
  type StateValue,
} from 'xstate';
import { deadlineEventOf } from '../../../machines/deadline';
import { refuse, type Reason, type Refusal } from '../../../machines/protocol/result';

export interface Outcome {
  readonly changed: boolean;
  readonly refused: Refusal | null;
  readonly teleported: boolean;
}

interface Emitted {
  readonly type: string;
  readonly reason?: Reason;
  readonly message?: string;
}

/** Sending is synchronous, so one slot and one listener serve every actor. */
let emitted: Emitted | null = null;
const keepEmitted = (event: Emitted): void => void (emitted = event);
function takeEmitted(): Emitted | null {
  const taken = emitted;
  emitted = null;
  return taken;
}

function start(actor: AnyActor): void {
  actor.on('*', keepEmitted);
  actor.start();
}

/** A running chart with a revision: what lifts and boxes have in common. */
export abstract class ChartEntity<
  Machine extends AnyStateMachine,
  Status extends { readonly revision: number },
> {
  /** Revisions used by changes that were rolled back, and so never stored. */
  unstoredRevisions = 0;
  private described: Status | null = null;
  private describedContext: unknown = null;

  protected constructor(
    public actor: Actor<Machine>,
    private firstRevision: number,
  ) {
    start(actor);
  }

  get status(): Status {
    const context: unknown = this.snapshot.context;
    // Every change of state in these charts assigns, so an untouched context means that nothing happened.
    if (!this.described || this.describedContext !== context) {
      const revision = this.described ? this.described.revision + 1 : this.firstRevision;
      this.described = this.describe(this.actor.getSnapshot(), revision);
      this.describedContext = context;
    }
    return this.described;
  }

  /** The status for clients, whose revision a restart from the store would reach too. */
  get shownStatus(): Status {
    const { status, unstoredRevisions } = this;
    return unstoredRevisions === 0 ? status : { ...status, revision: status.revision - unstoredRevisions };
  }

  send(event: EventFromLogic<Machine>): Outcome {
    const before = this.status;
    this.actor.send(event);
    const said = takeEmitted();
    // XState keeps a throw from the sender: it stops the actor, and throws again from a timer.
    if (this.snapshot.status === 'error') throw this.snapshot.error;
    return {
      changed: this.status !== before,
      refused: said?.reason ? refuse(said.reason, said.message) : null,
      teleported: said?.type === 'teleported',
    };
  }

  /** Returns the function that puts the chart back to now under a higher revision, and says if it had moved. */
  checkpoint(): () => boolean {
    const { snapshot, shownStatus } = this;
    return () => {
      if (this.snapshot.context === snapshot.context) return false;
      const { value, context } = snapshot as { value: StateValue; context: unknown };
      this.restart(value, context);
      this.unstoredRevisions = this.firstRevision - shownStatus.revision;
      return true;
    };
  }

  /** Sends the event that the active state names as its deadline. */
  expire(at: number): Outcome {
    return this.send({ type: this.deadlineEvent(), at } as EventFromLogic<Machine>);
  }

  protected deadlineEvent(): string | undefined {
    return deadlineEventOf(this.snapshot);
  }

  /** Goes on from this state in a new actor, under the next revision. */
  protected restart(value: StateValue, context: unknown): void {
    this.firstRevision = this.status.revision + 1;
    this.described = null;
    const machine: AnyStateMachine = this.actor.logic;
    this.actor = createActor(machine, {
      snapshot: machine.resolveState({ value, context }),
    }) as Actor<Machine>;
    start(this.actor);
  }

  protected abstract describe(snapshot: SnapshotFrom<Machine>, revision: number): Status;

  private get snapshot(): AnyMachineSnapshot {
    return this.actor.getSnapshot();
  }
}
