import { createNanoEvents } from 'nanoevents';
import { entityKey } from '../../../machines/building/engineEntity';
import { deepFreeze } from '../../../machines/readonly';
import type { CabinEvent } from '../../../machines/lift/cabinContext';
import { holdsCarrier, type CompartmentInfo } from '../../../machines/protocol/compartment';
import type { LiftInfo } from '../../../machines/protocol/lift';
import type { LiftRecord, StoredCharts } from '../../../machines/protocol/record';
import { OK, type Result } from '../../../machines/protocol/result';
import type { Outcome } from './chartEntity';
import type { Compartment } from './compartment';
import { Deadlines } from './deadlines';
import type { Entity } from './entity';
import { Ground } from './ground';
import type { Lift } from './lift';

export type RemovalReason = 'removed' | 'scope_stopped' | 'carrier_removed' | 'not_stored';

export interface EntityEvents {
  /** `at` is the instant of the change, which for a late deadline lies in the past. */
  changed: (entity: Entity, at: number, teleported: boolean) => void;
  added: (entity: Entity) => void;
  /** It is about to be removed. */
  leaving: (entity: Entity, at: number) => void;
  removed: (entity: Entity, reason: RemovalReason) => void;
  /** Its `info`, or something else outside its chart, has changed. */
  edited: (entity: Entity, hasNewInfo: boolean) => void;
  /** It goes on in a new actor: put back to an earlier state, or among new floors. */
  restarted: (entity: Entity) => void;
  /** A change is coming that no request asked for, and that a restart would not make again, such as a bank's choice. */
  deciding: () => void;
  /** The revision that clients may see has risen, with no change of state. */
  renumbered: (entity: Entity) => void;
}

/** Work that is not a chart's, which runs at its set time, in order with the charts' deadlines. */
export interface ScheduledTask {
  /** It runs before the other deadlines of its instant. */
  readonly isUrgent?: boolean;
  run(at: number): void;
}

/** The running lifts and boxes, with their deadlines and places. Every change to one passes through here. */
export class Entities {
  readonly events = createNanoEvents<EntityEvents>();
  readonly lifts = new Map<string, Lift>();
  readonly compartments = new Map<string, Compartment>();
  readonly ground = new Ground();
  /** The highest revision of anything that has gone. Whatever takes its id counts on from there. */
  revisionFloor = 0;
  /** While set, each change adds the step that takes it back. */
  undoSteps: (() => void)[] | null = null;
  /** The instant that the world is being brought up to, and the last one that it has reached. */
  present = -Infinity;
  reached = -Infinity;
  /** The last write failed. */
  isStoreFailing = false;
  /** The lifts that a set of changes waits for, by id. Each is held at its next stop. */
  awaitedLifts: ReadonlySet<string> = new Set();
  private readonly rewound = new Set<Entity>();
  private readonly byEngineEntity = new Map<string, Lift>();
  private readonly boxesByLift = new WeakMap<Lift, readonly Compartment[]>();
  private readonly deadlines = new Deadlines<Entity | ScheduledTask>();

  get nextDueAt(): number | null {
    return this.deadlines.peek()?.dueAt ?? null;
  }

  get deadlineCount(): number {
    return this.deadlines.size;
  }

  all(): Entity[] {
    return [...this.lifts.values(), ...this.compartments.values()];
  }

  liftOf(engineEntity: string, bucket: number): Lift | undefined {
    return this.byEngineEntity.get(entityKey(engineEntity, bucket));
  }

  boxesOf(lift: Lift): readonly Compartment[] {
    return this.boxesByLift.get(lift) ?? [];
  }

  /** Fires each deadline up to `now` stamped with its own time, so lateness never adds up. */
  advance(now: number): void {
    this.present = Math.max(this.present, now);
    for (let due = this.deadlines.takeDue(now); due; due = this.deadlines.takeDue(now)) {
      const { owner, dueAt } = due;
      if ('run' in owner) owner.run(dueAt);
      else {
        this.keepUndo(owner);
        this.settle(owner, owner.expire(dueAt), dueAt);
      }
    }
    this.reached = this.present;
  }

  /** Replaces the task's earlier time. Null cancels it. */
  schedule(task: ScheduledTask, at: number | null): void {
    this.deadlines.set(task, at, task.isUrgent);
  }

  add(entity: Entity): void {
    const { id, bucket } = deepFreeze(entity.info);
    if (entity.kind === 'lift') {
      this.lifts.set(id, entity);
      if (entity.info.engineEntity)
        this.byEngineEntity.set(entityKey(entity.info.engineEntity, bucket), entity);
    } else {
      this.compartments.set(id, entity);
      if (entity.carrier) this.boxesByLift.set(entity.carrier, this.boxesOf(entity.carrier).concat(entity));
    }
    this.ground.place(entity);
    this.deadlines.set(entity, entity.status.dueAt);
    this.undoSteps?.push(() => this.takeOut(entity, 'not_stored'));
    this.events.emit('added', entity);
  }

  remove(entity: Entity, reason: RemovalReason, at: number): void {
    this.events.emit('leaving', entity, at);
    if (entity.kind === 'lift') for (const box of this.boxesOf(entity)) this.takeOut(box, 'carrier_removed');
    this.takeOut(entity, reason);
    if (entity.kind === 'compartment' && entity.carrier) this.updateHold(entity.carrier, at);
  }

  sendLift(lift: Lift, event: CabinEvent): Result {
    this.keepUndo(lift);
    return this.settle(lift, lift.send(event), event.at);
  }

  toggle(box: Compartment, at: number, byChart = false): Result {
    this.keepUndo(box);
    const event = { type: 'TOGGLE', parked: box.parked, at, ...(byChart && { byChart }) } as const;
    return this.settle(box, box.send(event), at);
  }

  /** Changes what lies outside the chart. */
  edit(entity: Lift, fields: { info: LiftInfo } | { charts: StoredCharts | null }): void;
  edit(
    entity: Compartment,
    fields: { info?: CompartmentInfo; driver?: string | null; vehicleSpeed?: number },
  ): void;
  edit(entity: Entity, fields: object): void {
    const assign = (values: object): void => {
      Object.assign(entity, values);
      if ('info' in values) {
        deepFreeze(entity.info);
        this.ground.place(entity);
      }
      this.events.emit('edited', entity, 'info' in values);
    };
    const before = Object.entries(entity).filter(([key]) => key in fields);
    this.undoSteps?.push(() => assign(Object.fromEntries(before)));
    assign(fields);
  }

  reshape(lift: Lift, info: LiftInfo, record: LiftRecord, at: number): void {
    this.keepUndo(lift);
    this.edit(lift, { info });
    lift.refit(record);
    this.events.emit('restarted', lift);
    this.events.emit('changed', lift, at, false);
    for (const box of this.boxesOf(lift))
      this.edit(box, { info: { ...box.info, position: info.shaft.base } });
  }

  refitBox(box: Compartment, stows: boolean, at: number): void {
    this.keepUndo(box);
    box.refit(stows, at);
    this.events.emit('restarted', box);
    this.settle(box, { changed: true, refused: null, teleported: false }, at);
  }

  updateHold(lift: Lift, at: number): void {
    const held =
      this.awaitedLifts.has(lift.info.id) || this.boxesOf(lift).some((box) => holdsCarrier(box.status));
    if (held !== lift.status.held) this.sendLift(lift, { type: held ? 'HOLD' : 'RELEASE', at });
  }

  /** The store now holds every revision, so clients may see them. */
  markStored(): void {
    for (const entity of this.rewound) {
      entity.unstoredRevisions = 0;
      this.events.emit('renumbered', entity);
    }
    this.rewound.clear();
  }

  private takeOut(entity: Entity, reason: RemovalReason): void {
    const { id, bucket } = entity.info;
    if (entity.kind === 'lift') {
      this.lifts.delete(id);
      if (entity.info.engineEntity) this.byEngineEntity.delete(entityKey(entity.info.engineEntity, bucket));
    } else {
      this.compartments.delete(id);
      if (entity.carrier) {
        const others = this.boxesOf(entity.carrier).filter((box) => box !== entity);
        this.boxesByLift.set(entity.carrier, others);
      }
    }
    this.ground.remove(entity);
    this.deadlines.set(entity, null);
    this.revisionFloor = Math.max(this.revisionFloor, entity.status.revision);
    this.undoSteps?.push(() => this.add(entity));
    this.events.emit('removed', entity, reason);
  }

  private keepUndo(entity: Entity): void {
    if (!this.undoSteps) return;
    const rewind = entity.checkpoint();
    this.undoSteps.push(() => {
      if (!rewind()) return;
      this.rewound.add(entity);
      this.deadlines.set(entity, entity.status.dueAt);
      this.events.emit('restarted', entity);
      this.events.emit('changed', entity, entity.status.since, false);
    });
  }

  private settle(entity: Entity, outcome: Outcome, at: number): Result {
    if (outcome.changed) {
      this.deadlines.set(entity, entity.status.dueAt);
      this.events.emit('changed', entity, at, outcome.teleported);
      if (entity.kind === 'compartment' && entity.carrier) this.updateHold(entity.carrier, at);
    }
    return outcome.refused ?? OK;
  }
}
