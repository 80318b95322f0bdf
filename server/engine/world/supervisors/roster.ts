import { createNanoEvents } from 'nanoevents';
import type { Supervision } from '../../../../machines/lift/cabinContext';
import type { Command } from '../../../../machines/protocol/command';
import { CHART_SLOTS, chartsIn, type StoredCharts } from '../../../../machines/protocol/record';
import type { Entities } from '../entities';
import type { Entity } from '../entity';
import type { Lift } from '../lift';
import { isShownIn, supervisionOf } from './supervision';
import type { Slot, Supervisor } from './supervisor';

/** Which charts are running above each lift, and what the lift stores and shows of them. */
export class Roster {
  readonly events = createNanoEvents<{
    /** Before its first step, or as it goes on from a stored state. */
    started: (supervisor: Supervisor) => void;
    /** Its next step is for this command, which no chart gave: a signal, or one that it is asked about. */
    commanded: (supervisor: Supervisor, command: Command) => void;
    /** After each step, and before what the step asked for is carried out. */
    stepped: (supervisor: Supervisor, at: number) => void;
    stopped: (supervisor: Supervisor) => void;
    /** It has moved by itself, and waits for `stir`. */
    stirred: (supervisor: Supervisor) => void;
  }>();
  private readonly byLift = new Map<Entity, Partial<Record<Slot, Supervisor>>>();

  constructor(private readonly entities: Entities) {}

  has(lift: Entity): boolean {
    return this.byLift.has(lift);
  }

  /** The service first. */
  allOf(lift: Entity): Supervisor[] {
    return CHART_SLOTS.flatMap((slot) => this.get(lift, slot) ?? []);
  }

  get(lift: Entity, slot: Slot): Supervisor | undefined {
    return this.byLift.get(lift)?.[slot];
  }

  isRunning(supervisor: Supervisor): boolean {
    return this.get(supervisor.lift, supervisor.slot) === supervisor;
  }

  add(supervisor: Supervisor): void {
    const { lift, slot } = supervisor;
    this.byLift.set(lift, { ...this.byLift.get(lift), [slot]: supervisor });
    this.events.emit('started', supervisor);
  }

  stop(supervisor: Supervisor): void {
    const { lift, slot } = supervisor;
    this.byLift.set(lift, { ...this.byLift.get(lift), [slot]: undefined });
    if (this.allOf(lift).length === 0) this.byLift.delete(lift);
    this.events.emit('stopped', supervisor);
    supervisor.stop();
  }

  stopAll(): void {
    for (const lift of this.byLift.keys()) for (const supervisor of this.allOf(lift)) this.stop(supervisor);
  }

  keep(lift: Lift, changes: StoredCharts): void {
    this.entities.edit(lift, { charts: chartsIn({ ...lift.charts, ...changes }) });
  }

  supervision(lift: Lift): Supervision {
    const [service, script] = CHART_SLOTS.map((slot) => this.get(lift, slot)?.running.snapshot);
    return supervisionOf(service, script, lift.charts?.scriptOrder?.name ?? '');
  }

  show(lift: Lift, at: number): void {
    const supervision = this.supervision(lift);
    if (!isShownIn(lift.status, supervision))
      this.entities.sendLift(lift, { type: 'SUPERVISE', ...supervision, at });
  }
}
