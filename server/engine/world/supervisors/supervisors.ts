import { createNanoEvents } from 'nanoevents';
import type { AnyEventObject, AnyStateMachine } from 'xstate';
import type { Supervision } from '../../../../machines/lift/cabinContext';
import { RESTRICTIONS } from '../../../../machines/lift/restrictions';
import { commandSchema, type Command } from '../../../../machines/protocol/command';
import { LIFT_DEFAULTS, type ServiceName } from '../../../../machines/protocol/lift';
import { CHART_SLOTS, chartsIn } from '../../../../machines/protocol/record';
import { OK, refuse, type Reason, type Refusal, type Result } from '../../../../machines/protocol/result';
import { serviceMachine } from '../../../../machines/service/service';
import type { ServiceContext, ServiceOrder } from '../../../../machines/service/serviceSetup';
import type { Sender } from '../../../../machines/service/vocabulary';
import { parse } from '../../parse';
import type { Entities } from '../entities';
import type { Entity } from '../entity';
import type { Lift } from '../lift';
import { DurableActor } from './durableActor';
import { Supervisor, type Slot } from './supervisor';

export interface SupervisorSettings {
  /** Carries out a command that a chart has given. */
  readonly perform: (from: Supervisor, command: Command, at: number) => Result;
  readonly warn: (message: string) => void;
}

/**
 * Runs the charts above the lifts. What counts is the stored form in `lift.charts`, which is saved, restored and
 * taken back with its lift. The actors here follow it.
 */
export class Supervisors {
  readonly events = createNanoEvents<{
    /** Before its first step, or as it goes on from a stored state. */
    started: (supervisor: Supervisor) => void;
    stopped: (supervisor: Supervisor) => void;
  }>();
  private readonly byLift = new Map<Entity, Partial<Record<Slot, Supervisor>>>();

  constructor(
    private readonly entities: Entities,
    private readonly settings: SupervisorSettings,
  ) {
    const { events } = entities;
    events.on('added', (entity) => this.follow(entity));
    events.on('edited', (entity) => this.follow(entity));
    events.on('removed', (entity) => this.allOf(entity).forEach((supervisor) => this.stop(supervisor)));
    events.on('restarted', (entity) => this.allOf(entity).forEach((supervisor) => supervisor.catchUp()));
    events.on('changed', (entity, at) => {
      if (this.byLift.has(entity)) for (const supervisor of this.allOf(entity)) supervisor.hearChange(at);
    });
  }

  /** The service first. */
  allOf(lift: Entity): Supervisor[] {
    return CHART_SLOTS.flatMap((slot) => this.byLift.get(lift)?.[slot] ?? []);
  }

  /** A lift in normal service has no running service chart, so one is started for the order. */
  order(lift: Lift, order: ServiceOrder, at: number): Result {
    const running = this.byLift.get(lift)?.serviceChart;
    const service =
      running ?? this.add(lift, 'serviceChart', new DurableActor(serviceMachine, {}, () => undefined));
    if (!running) service.running.actor.start();
    return service.send(order, at) ?? OK;
  }

  /** Gives the lift's charts their say on a command. A chart has none on its own, nor on a stronger one's. */
  objection(
    lift: Lift,
    command: Command,
    sender: Sender,
    from: Supervisor | undefined,
    at: number,
  ): Refusal | null {
    for (const supervisor of this.allOf(lift)) {
      if (supervisor === from) break;
      const asks = (supervisor.running.actor.logic as AnyStateMachine).events.includes('lift.asked');
      const refusal = asks && supervisor.send({ type: 'lift.asked', command, sender }, at);
      if (refusal) return refusal;
    }
    return null;
  }

  private add(lift: Lift, slot: Slot, running: DurableActor): Supervisor {
    const supervisor = new Supervisor(lift, slot, running, this.entities, (...step) =>
      this.takeStep(...step),
    );
    this.byLift.set(lift, { ...this.byLift.get(lift), [slot]: supervisor });
    this.events.emit('started', supervisor);
    return supervisor;
  }

  private stop(supervisor: Supervisor): void {
    const { lift, slot } = supervisor;
    this.byLift.set(lift, { ...this.byLift.get(lift), [slot]: undefined });
    if (this.allOf(lift).length === 0) this.byLift.delete(lift);
    this.events.emit('stopped', supervisor);
    supervisor.stop();
  }

  /** Brings a lift's actors into line with its stored charts: at a restart, or when a change is taken back. */
  private follow(lift: Entity): void {
    if (lift.kind !== 'lift' || (!lift.charts && !this.byLift.has(lift))) return;
    for (const slot of CHART_SLOTS) {
      const [stored, before] = [lift.charts?.[slot], this.byLift.get(lift)?.[slot]];
      if (stored === (before?.running.stored ?? undefined)) continue;
      if (before) this.stop(before);
      if (!stored) continue;
      const running = DurableActor.restore(serviceMachine, stored, () => undefined);
      if (running) this.add(lift, slot, running).schedule();
      else
        this.settings.warn(
          `The stored service of lift "${lift.info.id}" cannot go on, so it is back to normal.`,
        );
    }
    // A lift that could not go on from its record stands afresh, and its charts have yet to hear of that.
    if (this.isShown(lift)) return;
    const review = (at: number): void => {
      if (this.entities.lifts.get(lift.info.id) === lift) this.publish(lift, at);
    };
    this.entities.schedule({ run: review }, lift.status.since);
  }

  private takeStep(
    supervisor: Supervisor,
    at: number,
    work: (running: DurableActor) => void,
  ): Refusal | null {
    const { lift, running } = supervisor;
    const emitted = running.step(at, work);
    if (running.snapshot.matches('normal')) this.stop(supervisor);
    else supervisor.schedule();
    this.publish(lift, at);
    for (const event of emitted) if (event.type === 'command') this.give(supervisor, event, at);
    const refused = emitted.find(({ type }) => type === 'refused');
    return refused ? refuse(refused.reason as Reason, refused.message as string) : null;
  }

  private give(supervisor: Supervisor, { command }: AnyEventObject, at: number): void {
    const parsed = parse(commandSchema, { lift: supervisor.lift.info.id, ...(command as object) });
    const result = parsed.ok ? this.settings.perform(supervisor, parsed.value, at) : parsed;
    if (result.ok || !this.allOf(supervisor.lift).includes(supervisor)) return;
    const { reason, message } = result;
    supervisor.post(
      { type: 'lift.refused', command: parsed.ok ? parsed.value : (command as unknown), reason, message },
      at,
    );
  }

  /** Keeps the charts' states with the lift, and tells the cabin what they have it show and obey. */
  private publish(lift: Lift, at: number): void {
    const charts = chartsIn(
      Object.fromEntries(this.allOf(lift).map(({ slot, running }) => [slot, running.stored])),
    );
    const isNew = CHART_SLOTS.some((slot) => charts?.[slot] !== lift.charts?.[slot]);
    // The cabin comes first, so that `follow` finds it up to date, and the two are taken back together.
    if (!this.isShown(lift))
      this.entities.sendLift(lift, { type: 'SUPERVISE', ...this.supervisionOf(lift), at });
    if (isNew) this.entities.edit(lift, { charts });
  }

  private supervisionOf(lift: Lift): Supervision {
    const service = this.byLift.get(lift)?.serviceChart?.running.snapshot;
    const value = (service?.value ?? 'normal') as string | object;
    const active = this.allOf(lift)
      .map(({ running }) => running.snapshot)
      .filter(({ status }) => status === 'active');
    return {
      service: (typeof value === 'string' ? value : Object.keys(value)[0]) as ServiceName,
      holder: (service?.context as ServiceContext | undefined)?.holder ?? null,
      restrictions: RESTRICTIONS.filter((tag) => active.some((snapshot) => snapshot.hasTag(tag))),
    };
  }

  private isShown(lift: Lift): boolean {
    return Object.entries(this.supervisionOf(lift)).every(([name, value]) => {
      const key = name as keyof Supervision;
      return JSON.stringify(value) === JSON.stringify(lift.status[key] ?? LIFT_DEFAULTS[key]);
    });
  }
}
