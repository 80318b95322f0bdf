import { createNanoEvents } from 'nanoevents';
import { inSameBank, isInService } from '../../../machines/bank/agreement';
import type { CompartmentDefinition, LiftDefinition } from '../../../machines/building/building';
import { DEFAULT_BOX, type BoxSettings } from '../../../machines/compartment/pose';
import type { HallCall, Switches } from '../../../machines/lift/cabinContext';
import { isOverloaded } from '../../../machines/lift/cabinUpdates';
import type { Profile } from '../../../machines/lift/profile';
import { findStop, nearestStop } from '../../../machines/lift/shaft';
import { liftHeight, type LiftInfo, type LiftStatus } from '../../../machines/protocol/lift';
import { chartsIn, fitsStops } from '../../../machines/protocol/record';
import type { Banks } from './banks/banks';
import { Compartment } from './compartment';
import type { Entities } from './entities';
import { isScope } from './entity';
import { Lift, liftInfo } from './lift';
import { boxAt, DormantBoxes, liftAt, type SavedLift } from './saved';

const sameBox = (a: BoxSettings, b: BoxSettings): boolean =>
  (Object.keys(DEFAULT_BOX) as (keyof BoxSettings)[]).every((key) => a[key] === b[key]);

const isAlike = (a: LiftInfo, b: LiftInfo): boolean =>
  (['floors', 'shaft', 'tuning'] as const).every(
    (part) => a[part] === b[part] || JSON.stringify(a[part]) === JSON.stringify(b[part]),
  );

/** For a stored lift that is changed. As it was, it may have gone on, and been seen to, while the store was failing. */
const revisionAfter = (saved: SavedLift, at: number): number => liftAt(saved, at).revision + 1;

/** Brings lifts and boxes into the world, with the state that they had before a restart if it still fits. */
export class Restorer {
  /** Stored, and not running: a scope has yet to adopt it again, or the building no longer lists it. */
  readonly dormantLifts = new Map<string, SavedLift>();
  readonly dormantBoxes = new DormantBoxes();
  /** `amended`: a dormant lift's record has changed. */
  readonly events = createNanoEvents<{ amended: (id: string) => void }>();

  constructor(
    private readonly entities: Entities,
    private readonly banks: Banks,
    private readonly profileNamed: (name: string) => Profile,
    private readonly warn: (message: string) => void,
  ) {}

  lift(definition: LiftDefinition, owner: string, at: number, flags: Partial<Switches> = {}): Lift {
    const info = liftInfo(definition, owner, this.profileNamed(definition.profile));
    const saved = this.wake(this.dormantLifts, info.id);
    const lift =
      saved?.info.owner === owner
        ? this.resume(info, saved, at)
        : new Lift(info, { at, revision: this.nextRevision(saved && this.retire(saved, at)), ...flags });
    this.entities.present = Math.max(this.entities.present, at);
    this.entities.add(lift);
    if (!saved) return lift;
    // Nothing was dispatched while the server was down.
    this.banks.of(lift)?.restUntil(at);
    this.reviewDuties(lift, at);
    return lift;
  }

  compartment(definition: CompartmentDefinition, owner: string, at: number): Compartment {
    const carrier = definition.lift === null ? null : (this.entities.lifts.get(definition.lift) ?? null);
    const info = { ...definition, owner };
    const saved = this.wake(this.dormantBoxes, info.id);
    const fits = saved?.info.owner === owner && saved.info.lift === info.lift;
    // A lift that ran on without its box may have left, and then the box cannot be out.
    const resumes = fits && (!carrier || carrier.status.held || saved.record.state === 'closed');
    const box = resumes
      ? new Compartment(info, carrier, saved.record, saved.info)
      : new Compartment(info, carrier, { at, revision: this.nextRevision(saved && boxAt(saved, at)) });
    if (fits) [box.driver, box.vehicleSpeed] = [saved.driver, saved.vehicleSpeed];
    this.entities.add(box);
    if (resumes && !sameBox(saved.info, info)) this.onceCaughtUp(at, () => this.refit(box, saved.info, at));
    return box;
  }

  /** For a game that runs on, and so will not adopt its lifts and boxes again. */
  restoreAdopted(at: number): void {
    for (const { info } of this.dormantLifts.values())
      if (isScope(info.owner)) this.wakeBoxesOf(this.lift(info, info.owner, at), at);
    for (const { info } of this.dormantBoxes.values())
      if (isScope(info.owner) && info.lift === null) this.compartment(info, info.owner, at);
  }

  /** A car that has not come back must not keep people waiting whom another can fetch. */
  handOverDormantCalls(at: number): void {
    this.onceCaughtUp(at, () => {
      for (const [id, { info, record }] of this.dormantLifts) {
        const hallCalls = this.banks.takeOver(info, record.hallCalls ?? [], at);
        if (hallCalls.length === (record.hallCalls ?? []).length) continue;
        const revision = revisionAfter({ info, record }, at);
        this.dormantLifts.set(id, { info, record: { ...record, hallCalls, revision } });
        this.events.emit('amended', id);
      }
    });
  }

  /** A lift and its boxes hold each other, so they must catch up together. */
  wakeBoxesOf(lift: Lift, at: number): void {
    for (const { info } of this.dormantBoxes.on(lift.info.id)) {
      if (info.bucket === lift.info.bucket) this.compartment(info, info.owner, at);
    }
    this.entities.updateHold(lift, at);
  }

  private wake<Saved>(dormant: Map<string, Saved>, id: string): Saved | undefined {
    const saved = dormant.get(id);
    if (saved && dormant.delete(id)) this.entities.undoSteps?.push(() => dormant.set(id, saved));
    return saved;
  }

  /** The step runs after the deadlines that passed while the server was down. */
  private onceCaughtUp(at: number, step: () => void): void {
    this.entities.schedule({ run: step }, at);
  }

  private nextRevision(replaced?: { readonly revision: number }): number {
    return Math.max(this.entities.revisionFloor, replaced?.revision ?? 0) + 1;
  }

  private resume(info: LiftInfo, saved: SavedLift, at: number): Lift {
    const { info: before, record } = saved;
    const calls = record.hallCalls ?? [];
    const hallCalls = calls.filter(({ floor }) => inSameBank(before, info) && findStop(info.floors, floor));
    const dropped = before.bank === null ? [] : calls.filter((call) => !hallCalls.includes(call));
    const kept = dropped.length > 0 ? { ...record, hallCalls } : record;
    if (fitsStops(kept, info.floors)) {
      this.handOver(before, dropped, at);
      const isEdited = kept !== record || !isAlike(before, info);
      return new Lift(info, isEdited ? { ...kept, revision: revisionAfter(saved, at) } : kept);
    }
    const last = this.retire(saved, at);
    const nearest = nearestStop(info.floors, liftHeight(before, last, at));
    this.warn(
      `The floors of lift "${info.id}" have changed, so it stands idle at its nearest floor, ${nearest.name}.`,
    );
    const { powered, locked, interactionAllowed, lockedFloors, revision } = last;
    const lift = new Lift(info, {
      lockedFloors: lockedFloors?.filter((floor) => findStop(info.floors, floor)),
      powered,
      locked,
      interactionAllowed,
      floor: nearest.floor,
      at,
      revision: revision + 1,
    });
    lift.charts = chartsIn(record);
    return lift;
  }

  /** Where a stored lift that will not go on had got to by now. Its bank takes the calls that it still had. */
  private retire(saved: SavedLift, at: number): LiftStatus {
    const last = liftAt(saved, at);
    this.handOver(saved.info, last.hallCalls ?? [], at);
    return last;
  }

  private handOver(from: LiftInfo, calls: readonly HallCall[], at: number): void {
    if (calls.length > 0) this.onceCaughtUp(at, () => this.banks.takeOver(from, calls, at));
  }

  /** Its capacity or its load may not be what it was, and a restarted chart waits for an event to act on that. */
  private reviewDuties(lift: Lift, at: number): void {
    const { load = 0, full: wasFull = false, state, hallCalls } = lift.status;
    const full = load >= lift.info.capacity;
    const isOverdue = state === 'idle' && hallCalls && isInService({ ...lift.status, full }, false);
    const { context } = lift.actor.getSnapshot();
    // Riders are not stored, so nobody stands in the cabin or its doorway until they have joined again.
    if (context.sensed)
      this.onceCaughtUp(at, () =>
        this.entities.sendLift(lift, { type: 'SENSE', riders: 0, inDoorway: false, at }),
      );
    if (full !== wasFull || isOverdue || isOverloaded(context) !== context.overloaded)
      this.onceCaughtUp(at, () => this.entities.sendLift(lift, { type: 'DISPATCH', full, at }));
  }

  /** For a box whose `info` has new settings. */
  refit(box: Compartment, before: BoxSettings, at: number): void {
    const { id, boxTravel, doorSwing } = box.info;
    const stows =
      box.status.state !== 'closed' && (before.boxTravel !== boxTravel || before.doorSwing !== doorSwing);
    if (stows) this.warn(`The travel or swing of compartment "${id}" has changed, so it is closed.`);
    this.entities.refitBox(box, stows, at);
  }
}
