import type { Emitter } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import {
  compartmentSnapshot,
  type CompartmentInfo,
  type CompartmentSnapshot,
  type CompartmentStatus,
} from '../../machines/protocol/compartment';
import type { LiftInfo, LiftStatus } from '../../machines/protocol/lift';
import { MILESTONES, milestonesBetween } from '../../machines/protocol/milestones';
import { clamp } from '../../machines/math';
import type { Sync } from '../../machines/protocol/messages';
import type { ClientEvents, Collection } from './api';
import type { ClientLift } from './clientLift';
import { Following, type KnownLift } from './following';
import { Projector } from './projector';
import { Replica, type Change, type Known } from './replica';
import { isUndoing, Timelines } from './timelines';

/** The estimate of the server's clock may be corrected during a wait, so no wait is longer. */
const LONGEST_WAIT_MS = 250;

const TIMELINE_EVENTS = ['updated', ...MILESTONES] as const;

const BOX_EVENTS = {
  streamedIn: 'compartmentStreamedIn',
  updated: 'compartmentUpdated',
  streamedOut: 'compartmentStreamedOut',
} as const;

function collection<Entry, Snapshot>(
  entries: () => ReadonlyMap<string, Entry>,
  show: (entry: Entry, at: number, isAsked: boolean) => Snapshot,
  now: () => number,
): Collection<Snapshot> {
  return {
    get(id, at) {
      const entry = entries().get(id);
      return entry === undefined ? undefined : show(entry, at ?? now(), at !== undefined);
    },
    all(asked) {
      const at = asked ?? now();
      return [...entries().values()].map((entry) => show(entry, at, asked !== undefined));
    },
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
  private readonly timelines = new Timelines(this.knownLifts.entries);
  private cancelTimer: (() => void) | undefined;
  private timerFor = Infinity;
  /** The game's own code may be running, and must not be told of later states from within. */
  private isTelling = false;
  private isClosed = false;

  constructor(
    private readonly now: () => number,
    private readonly events: Emitter<ClientEvents>,
    private readonly clock: Clock,
    onError: (error: unknown) => void,
  ) {
    const show = (lift: KnownLift, at: number): ClientLift => this.show(lift, at);
    this.projector = new Projector({ lifts: this.knownLifts.entries, show, now, clock, onError });
    this.lifts = collection(
      () => (this.catchUp(), this.knownLifts.entries),
      // A read for now agrees with what listeners have been told. One for a given instant follows the timeline.
      (lift, at, isAsked) =>
        this.show(lift, at, isAsked ? this.timelines.otherStateAt(lift.info.id, at) : undefined),
      now,
    );
    this.compartments = collection(
      () => this.knownBoxes.entries,
      (box, at) => compartmentSnapshot(box.info, box.status, at),
      now,
    );
  }

  /** Without a game that listens or projects, no timer runs, and each read plays the timelines instead. */
  private get isHeeded(): boolean {
    return this.projector.projection !== null || TIMELINE_EVENTS.some((name) => this.isHeard(name));
  }

  apply(sync: Sync): void {
    if (this.isHeeded) this.play();
    const { full = false, lifts = [], goneLifts = [] } = sync;
    const now = this.now();
    for (const id of goneLifts) this.timelines.forget(id);
    this.change({ ...sync, lifts: lifts.map((update) => this.timelines.receive(update, full, now)) });
    if (this.isHeeded) this.play();
  }

  /** Adds a listener or a projection, which is told nothing of the past. */
  heed<Result>(add: () => Result): Result {
    this.catchUp();
    const result = add();
    this.setTimer();
    return result;
  }

  catchUp(): void {
    if (!this.isHeeded) this.play();
  }

  /** Shows each state that has fallen due. */
  play(): void {
    if (this.isTelling) return;
    const now = this.now();
    while (!this.isClosed && this.timelines.nextAt <= now)
      this.change({ lifts: this.timelines.takeDue(now) });
    this.setTimer();
  }

  close(): void {
    this.isClosed = true;
    this.setTimer();
    this.projector.stop();
  }

  private isHeard(name: keyof ClientEvents): boolean {
    return Boolean(this.events.events[name]?.length);
  }

  private setTimer(): void {
    const wanted = !this.isClosed && this.isHeeded ? this.timelines.nextAt : Infinity;
    if (wanted === this.timerFor) return;
    this.cancelTimer?.();
    this.timerFor = wanted;
    if (wanted === Infinity) return;
    // The floor keeps rounding from waking us again and again at one instant.
    this.cancelTimer = this.clock.after(clamp(wanted - this.now(), 0.001, LONGEST_WAIT_MS), () => {
      this.timerFor = Infinity;
      this.play();
    });
  }

  /** Takes in all the updates before any listener runs, so that none sees half of them. */
  private change({
    full = false,
    lifts = [],
    compartments = [],
    goneLifts,
    goneCompartments,
  }: Omit<Sync, 'now'>): void {
    const now = this.now();
    const liftChanges = this.knownLifts.apply(lifts, full, goneLifts);
    const boxChanges = this.knownBoxes.apply(compartments, full, goneCompartments);
    for (const change of liftChanges) {
      if (change.type === 'updated') this.following.carryOver(change.before, now, change.entry, now);
      else if (change.type === 'streamedOut' && full) this.timelines.forget(change.entry.info.id);
    }
    this.isTelling = true;
    try {
      this.tell(liftChanges, boxChanges, now, full);
    } finally {
      this.isTelling = false;
    }
  }

  private tell(
    liftChanges: readonly Change<KnownLift>[],
    boxChanges: readonly Change<Known<CompartmentInfo, CompartmentStatus>>[],
    now: number,
    full: boolean,
  ): void {
    // Those that left come first, so a bucket change frees an object before the other bucket's copy takes it.
    for (const { type, entry } of liftChanges) {
      if (type === 'streamedOut') this.projector.release(entry.info.id);
      else this.projector.apply(entry.info.id);
    }
    for (const change of liftChanges) {
      const { type, entry } = change;
      const hasGoneOn = type === 'updated' && (full || !isUndoing(change.before.status, entry.status));
      const milestones = hasGoneOn ? milestonesBetween(change.before.status, entry.status) : [];
      for (const name of [type, ...milestones])
        if (this.isHeard(name)) this.events.emit(name, this.show(entry, now));
    }
    for (const { type, entry } of boxChanges)
      this.events.emit(BOX_EVENTS[type], compartmentSnapshot(entry.info, entry.status, now));
  }

  easeAcrossTimeJump(before: number, after: number): void {
    for (const lift of this.knownLifts.entries.values()) this.following.carryOver(lift, before, lift, after);
  }

  known(id: string): KnownLift | undefined {
    this.catchUp();
    return this.knownLifts.entries.get(id);
  }

  show(lift: KnownLift, at: number, status?: LiftStatus): ClientLift {
    return Object.assign(this.following.show(lift, at, status), {
      streamed: this.knownLifts.entries.get(lift.info.id) === lift,
      applied: this.projector.isApplied(lift),
    });
  }
}
