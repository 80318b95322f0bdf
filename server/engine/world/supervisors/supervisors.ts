import { createNanoEvents } from 'nanoevents';
import type { AnyEventObject, AnyStateMachine } from 'xstate';
import { quote } from '../../../../machines/building/reader/wording';
import { messageOf } from '../../../../machines/errors';
import type { Supervision } from '../../../../machines/lift/cabinContext';
import type { Command } from '../../../../machines/protocol/command';
import {
  CHART_SLOTS,
  chartsIn,
  type ScriptOrder,
  type StoredCharts,
} from '../../../../machines/protocol/record';
import { OK, reasonSchema, refuse, type Refusal, type Result } from '../../../../machines/protocol/result';
import { serviceMachine } from '../../../../machines/service/service';
import type { ServiceOrder } from '../../../../machines/service/serviceSetup';
import type { Sender } from '../../../../machines/service/vocabulary';
import type { Entities } from '../entities';
import type { Entity } from '../entity';
import type { Lift } from '../lift';
import { readCommand, releasesAfter } from './chartCommands';
import { DurableActor } from './durableActor';
import type { ScriptLibrary } from './scriptLibrary';
import { isShownIn, supervisionOf } from './supervision';
import { Supervisor, type Slot } from './supervisor';

export interface SupervisorSettings {
  readonly scripts: ScriptLibrary;
  /** Carries out a command that a chart has given. */
  readonly perform: (from: Supervisor, command: Command, at: number) => Result;
  readonly warn: (message: string) => void;
}

const hasNewInitialScript = ({ info, charts }: Lift): boolean =>
  (info.initialScript ?? null) !== (charts?.scriptOrder?.initialScript ?? null);

/**
 * Runs the charts above the lifts: a service and a script each, at most. What counts is the stored form in
 * `lift.charts`, which is saved, restored and taken back with its lift. The actors here follow it.
 */
export class Supervisors {
  readonly events = createNanoEvents<{
    /** Before its first step, or as it goes on from a stored state. */
    started: (supervisor: Supervisor) => void;
    /** After each step, and before what the step asked for is carried out. */
    stepped: (supervisor: Supervisor, at: number) => void;
    stopped: (supervisor: Supervisor) => void;
    /** It has moved by itself, and waits for `stir`. */
    stirred: (supervisor: Supervisor) => void;
  }>();
  /** Counts the world's requests, to tell the work that they give a script from a loop of its own. */
  requests = 0;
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
    return CHART_SLOTS.flatMap((slot) => this.get(lift, slot) ?? []);
  }

  get(lift: Entity, slot: Slot): Supervisor | undefined {
    return this.byLift.get(lift)?.[slot];
  }

  /** A lift in normal service has no running service chart, so one is started for the order. */
  order(lift: Lift, order: ServiceOrder, at: number): Result {
    const running = this.get(lift, 'serviceChart');
    const service = running ?? this.create(lift, 'serviceChart', serviceMachine);
    if (!running) service.running.actor.start();
    return service.send(order, at) ?? OK;
  }

  /** Ends the lift's script, and starts the named one afresh. */
  replaceScript(lift: Lift, name: string | null, input: unknown, at: number): void {
    const initialScript = lift.info.initialScript ?? null;
    const scriptOrder =
      (name ?? initialScript) === null ? undefined : { name, input, initialScript, releases: [] };
    this.keep(lift, { scriptOrder, scriptChart: undefined });
    this.review(lift, at);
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
      const asks = supervisor.machine.events.includes('lift.asked') && this.isRunning(supervisor);
      const refusal = asks && supervisor.send({ type: 'lift.asked', command, sender }, at);
      if (refusal) return refusal;
    }
    return null;
  }

  /** After the library has changed. A script whose machine is new goes on from its state, if that still fits. */
  reload(at: number): void {
    for (const lift of this.entities.lifts.values()) {
      const script = this.get(lift, 'scriptChart');
      if (
        !lift.charts?.scriptOrder?.name ||
        (script && script.machine === this.machineFor(lift, 'scriptChart'))
      )
        continue;
      if (script) this.stop(script);
      this.review(lift, at);
    }
  }

  /** Ends the actors, with whatever they have invoked, and leaves the stored charts as they are. */
  close(): void {
    for (const lift of this.byLift.keys()) for (const supervisor of this.allOf(lift)) this.stop(supervisor);
  }

  private isRunning(supervisor: Supervisor): boolean {
    return this.get(supervisor.lift, supervisor.slot) === supervisor;
  }

  private machineFor({ charts }: Lift, slot: Slot): AnyStateMachine | undefined {
    return slot === 'serviceChart'
      ? serviceMachine
      : this.settings.scripts.get(charts?.scriptOrder?.name ?? '');
  }

  private create(lift: Lift, slot: Slot, machine: AnyStateMachine, input?: unknown): Supervisor {
    return this.add(lift, slot, new DurableActor(machine, { input }, () => this.stir(lift, slot)));
  }

  /** Null if the lift has no such stored chart, or no machine that can go on from it. */
  private restore(lift: Lift, slot: Slot): Supervisor | null {
    const [stored, machine] = [lift.charts?.[slot], this.machineFor(lift, slot)];
    const running = stored && machine && DurableActor.restore(machine, stored, () => this.stir(lift, slot));
    const supervisor = running ? this.add(lift, slot, running) : null;
    supervisor?.schedule();
    return supervisor;
  }

  private stir(lift: Lift, slot: Slot): void {
    const supervisor = this.get(lift, slot);
    if (supervisor) this.events.emit('stirred', supervisor);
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
    if (lift.kind !== 'lift' || (!lift.charts && !this.byLift.has(lift) && !lift.info.initialScript)) return;
    let needsReview = hasNewInitialScript(lift);
    for (const slot of CHART_SLOTS) {
      const before = this.get(lift, slot);
      if (lift.charts?.[slot] === (before?.running.stored ?? undefined)) continue;
      if (before) this.stop(before);
      if (!lift.charts?.[slot]) continue;
      // A script does not catch up if it is about to be replaced, or if its lift has run without it.
      const mayCatchUp = slot === 'serviceChart' || (!hasNewInitialScript(lift) && lift.status.script);
      if (!mayCatchUp || !this.restore(lift, slot)) needsReview = true;
    }
    const isUnstarted = !!lift.charts?.scriptOrder?.name && !lift.charts.scriptChart;
    if (!needsReview && !isUnstarted && isShownIn(lift.status, this.supervision(lift))) return;
    const run = (at: number): void => {
      if (this.entities.lifts.get(lift.info.id) === lift) this.review(lift, at);
    };
    this.entities.schedule({ run }, this.entities.present);
  }

  /** Starts the script that the lift should run, if it does not yet, and has the cabin show how things stand. */
  private review(lift: Lift, at: number): void {
    const order = lift.charts?.scriptOrder;
    if (hasNewInitialScript(lift)) {
      const name =
        lift.info.initialScript ?? (order?.name === order?.initialScript ? null : (order?.name ?? null));
      if (name === null || name !== order?.name) {
        this.replaceScript(lift, name, undefined, at);
        return;
      }
      this.keep(lift, { scriptOrder: { ...order, initialScript: lift.info.initialScript ?? null } });
    }
    if (lift.charts?.serviceChart && !this.get(lift, 'serviceChart')) {
      this.settings.warn(
        `The stored service of lift ${quote(lift.info.id)} cannot go on, so it is back to normal.`,
      );
      this.keep(lift, { serviceChart: undefined });
    }
    if (order?.name && !this.get(lift, 'scriptChart')) this.startScript(lift, order.name, order.input, at);
    this.show(lift, at);
  }

  private startScript(lift: Lift, name: string, input: unknown, at: number): void {
    const machine = this.machineFor(lift, 'scriptChart');
    const subject = `Script ${quote(name)} of lift ${quote(lift.info.id)}`;
    if (!machine) {
      this.settings.warn(`${subject} is not among the scripts. Its state is kept until it is given again.`);
      return;
    }
    const restored = this.restore(lift, 'scriptChart');
    if (restored) {
      // The lift has gone on without it, so it cannot act in the past.
      restored.notBefore = at;
      restored.schedule();
      return;
    }
    if (lift.charts?.scriptChart)
      this.settings.warn(`${subject} no longer has its stored state, so it starts afresh.`);
    const script = this.create(lift, 'scriptChart', machine, input);
    script.post({ type: 'lift.changed' }, at);
    this.takeStep(script, at, ({ actor }) => actor.start());
  }

  private takeStep(
    supervisor: Supervisor,
    at: number,
    work: (running: DurableActor) => void,
  ): Refusal | null {
    const { lift, slot, running } = supervisor;
    let emitted: AnyEventObject[];
    try {
      emitted = running.step(at, work);
      if (slot === 'scriptChart') supervisor.pace.countActs(1 + emitted.length, at, this.requests);
    } catch (error) {
      if (slot === 'serviceChart') throw error;
      this.fail(supervisor, error, at);
      return null;
    }
    this.events.emit('stepped', supervisor, at);
    const isOver = slot === 'serviceChart' && running.snapshot.matches('normal');
    if (isOver) this.stop(supervisor);
    else supervisor.schedule();
    // The cabin comes first, so that `follow` finds it up to date.
    this.show(lift, at);
    const stored = isOver ? undefined : (running.stored ?? undefined);
    if (stored !== lift.charts?.[slot]) this.keep(lift, { [slot]: stored });
    for (const event of emitted) if (event.type === 'command') this.give(supervisor, event.command, at);
    const refused = emitted.find(({ type }) => type === 'refused');
    if (!refused) return null;
    const message = typeof refused.message === 'string' ? refused.message : undefined;
    return refuse(reasonSchema.safeParse(refused.reason).data ?? 'forbidden', message);
  }

  private give(supervisor: Supervisor, given: unknown, at: number): void {
    const { lift, slot } = supervisor;
    const read = readCommand(given, lift.info);
    const result = read.ok ? this.settings.perform(supervisor, read.value, at) : read;
    if (!this.isRunning(supervisor)) return;
    const order = lift.charts?.scriptOrder;
    if (!result.ok) {
      const { reason, message } = result;
      supervisor.post({ type: 'lift.refused', command: read.ok ? read.value : given, reason, message }, at);
    } else if (read.ok && slot === 'scriptChart' && order) {
      const releases: ScriptOrder['releases'] = releasesAfter(order.releases, read.value);
      if (releases !== order.releases) this.keep(lift, { scriptOrder: { ...order, releases } });
    }
  }

  private fail(script: Supervisor, error: unknown, at: number): void {
    const { lift } = script;
    const { name, releases = [] } = lift.charts?.scriptOrder ?? {};
    this.settings.warn(
      `Script ${quote(name ?? '')} of lift ${quote(lift.info.id)} was stopped: ${messageOf(error)}`,
    );
    this.stop(script);
    this.replaceScript(lift, null, undefined, at);
    for (const release of releases) this.give(script, release, at);
  }

  private keep(lift: Lift, changes: StoredCharts): void {
    this.entities.edit(lift, { charts: chartsIn({ ...lift.charts, ...changes }) });
  }

  private supervision(lift: Lift): Supervision {
    const [service, script] = CHART_SLOTS.map((slot) => this.get(lift, slot)?.running.snapshot);
    return supervisionOf(service, script, lift.charts?.scriptOrder?.name ?? '');
  }

  private show(lift: Lift, at: number): void {
    const supervision = this.supervision(lift);
    if (!isShownIn(lift.status, supervision))
      this.entities.sendLift(lift, { type: 'SUPERVISE', ...supervision, at });
  }
}
