import type { Clock } from '../../machines/clock';
import {
  compartmentSnapshot,
  type CompartmentInfo,
  type CompartmentSnapshot,
  type CompartmentStatus,
} from '../../machines/protocol/compartment';
import type { LiftInfo, LiftStatus } from '../../machines/protocol/lift';
import { milestonesBetween } from '../../machines/protocol/milestones';
import type { Sync } from '../../machines/protocol/messages';
import type { Collection } from './api';
import type { ClientLift } from './clientLift';
import { Following, type KnownLift } from './following';
import type { Emit } from './listeners';
import { Projector } from './projector';
import { Replica } from './replica';

const BOX_EVENTS = {
  streamedIn: 'compartmentStreamedIn',
  updated: 'compartmentUpdated',
  streamedOut: 'compartmentStreamedOut',
} as const;

function collection<Entry, Snapshot>(
  entries: ReadonlyMap<string, Entry>,
  show: (entry: Entry, at: number) => Snapshot,
  now: () => number,
): Collection<Snapshot> {
  return {
    get(id, at = now()) {
      const entry = entries.get(id);
      return entry === undefined ? undefined : show(entry, at);
    },
    all: (at = now()) => [...entries.values()].map((entry) => show(entry, at)),
  };
}

/** What this client can see of the world. */
export class View {
  readonly lifts: Collection<ClientLift>;
  readonly compartments: Collection<CompartmentSnapshot>;
  readonly projector: Projector;
  private readonly knownLifts = new Replica<LiftInfo, LiftStatus>();
  private readonly knownBoxes = new Replica<CompartmentInfo, CompartmentStatus>();
  private readonly following = new Following();

  constructor(
    private readonly now: () => number,
    private readonly emit: Emit,
    clock: Clock,
    onError: (error: unknown) => void,
  ) {
    const show = (lift: KnownLift, at: number): ClientLift => this.show(lift, at);
    this.projector = new Projector({ lifts: this.knownLifts.entries, show, now, clock, onError });
    this.lifts = collection(this.knownLifts.entries, show, now);
    this.compartments = collection(
      this.knownBoxes.entries,
      (box, at) => compartmentSnapshot(box.info, box.status, at),
      now,
    );
  }

  /** Takes in the whole message before any listener runs, so that none sees half of it. */
  apply({ full = false, lifts = [], compartments = [], goneLifts, goneCompartments }: Sync): void {
    const now = this.now();
    const liftChanges = this.knownLifts.apply(lifts, full, goneLifts);
    const boxChanges = this.knownBoxes.apply(compartments, full, goneCompartments);
    for (const change of liftChanges) {
      if (change.type === 'updated') this.following.carryOver(change.before, now, change.entry, now);
    }
    // Those that left come first, so a bucket change frees an object before the other bucket's copy takes it.
    for (const { type, entry } of liftChanges) {
      if (type === 'streamedOut') this.projector.release(entry.info.id);
      else this.projector.apply(entry.info.id);
    }
    for (const change of liftChanges) {
      const { type, entry } = change;
      const milestones = type === 'updated' ? milestonesBetween(change.before.status, entry.status) : [];
      for (const name of [type, ...milestones]) this.emit(name, this.show(entry, now));
    }
    for (const { type, entry } of boxChanges)
      this.emit(BOX_EVENTS[type], compartmentSnapshot(entry.info, entry.status, now));
  }

  easeAcrossTimeJump(before: number, after: number): void {
    for (const lift of this.knownLifts.entries.values()) this.following.carryOver(lift, before, lift, after);
  }

  known(id: string): KnownLift | undefined {
    return this.knownLifts.entries.get(id);
  }

  show(lift: KnownLift, at: number): ClientLift {
    return Object.assign(this.following.show(lift, at), {
      streamed: this.knownLifts.entries.get(lift.info.id) === lift,
      applied: this.projector.isApplied(lift),
    });
  }
}
