import type { AnyStateMachine } from 'xstate';
import { quote } from '../../../../machines/building/reader/wording';
import type { Command } from '../../../../machines/protocol/command';
import { CHART_SLOTS, type ScriptOrder } from '../../../../machines/protocol/record';
import { OK, type Refusal, type Result } from '../../../../machines/protocol/result';
import { serviceMachine } from '../../../../machines/service/service';
import type { ServiceOrder } from '../../../../machines/service/serviceSetup';
import type { Sender } from '../../../../machines/service/vocabulary';
import type { Entities } from '../entities';
import type { Entity } from '../entity';
import type { Lift } from '../lift';
import { DurableActor } from './durableActor';
import { Roster } from './roster';
import type { ScriptLibrary } from './scriptLibrary';
import { misspellingsIn } from './spelling';
import { scriptTitle, Steps, type StepSettings } from './steps';
import { isShownIn } from './supervision';
import { Supervisor, type Slot } from './supervisor';

export interface SupervisorSettings extends Omit<StepSettings, 'endScript'> {
  readonly scripts: ScriptLibrary;
}

const hasNewInitialScript = ({ info, charts }: Lift): boolean =>
  (info.initialScript ?? null) !== (charts?.scriptOrder?.initialScript ?? null);

/**
 * Runs the charts above the lifts: a service and a script each, at most. What counts is the stored form in
 * `lift.charts`, which is saved, restored and taken back with its lift. The actors here follow it.
 */
export class Supervisors {
  readonly events: Roster['events'];
  private readonly roster: Roster;
  private readonly steps: Steps;

  constructor(
    private readonly entities: Entities,
    private readonly settings: SupervisorSettings,
  ) {
    this.roster = new Roster(entities);
    this.events = this.roster.events;
    const endScript = (lift: Lift, at: number): void => this.replaceScript(lift, null, undefined, at);
    this.steps = new Steps(this.roster, { ...settings, endScript });
    const { events } = entities;
    events.on('added', (entity) => this.follow(entity));
    events.on('edited', (entity) => this.follow(entity));
    events.on('removed', (entity) =>
      this.roster.allOf(entity).forEach((supervisor) => this.roster.stop(supervisor)),
    );
    events.on('restarted', (entity) =>
      this.roster.allOf(entity).forEach((supervisor) => supervisor.catchUp()),
    );
    events.on('changed', (entity, at) => {
      if (this.roster.has(entity))
        for (const supervisor of this.roster.allOf(entity)) supervisor.hearChange(at);
    });
  }

  allOf(lift: Entity): Supervisor[] {
    return this.roster.allOf(lift);
  }

  get(lift: Entity, slot: Slot): Supervisor | undefined {
    return this.roster.get(lift, slot);
  }

  warn(script: Supervisor, text: string): void {
    this.steps.warn(script, text);
  }

  countRequest(): void {
    this.steps.requests++;
  }

  /** A lift in normal service has no running service chart, so one is started for the order. */
  order(lift: Lift, order: ServiceOrder, at: number): Result {
    const running = this.roster.get(lift, 'serviceChart');
    const service = running ?? this.create(lift, 'serviceChart', serviceMachine);
    if (!running) service.running.actor.start();
    return service.send(this.steps.isCommanding ? { ...order, byChart: true } : order, at) ?? OK;
  }

  /** Ends the lift's script, and starts the named one afresh. */
  replaceScript(lift: Lift, name: string | null, input: unknown, at: number): void {
    const initialScript = lift.info.initialScript ?? null;
    const scriptOrder =
      (name ?? initialScript) === null ? undefined : { name, input, initialScript, releases: [] };
    this.roster.keep(lift, { scriptOrder, scriptChart: undefined });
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
    for (const supervisor of this.roster.allOf(lift)) {
      if (supervisor === from) break;
      const asks = supervisor.machine.events.includes('lift.asked') && this.roster.isRunning(supervisor);
      if (asks && !from) this.events.emit('commanded', supervisor, command);
      const refusal = asks && supervisor.send({ type: 'lift.asked', command, sender }, at);
      if (refusal) return refusal;
    }
    return null;
  }

  /** After the library has changed. A script whose machine is new goes on from its state, if that still fits. */
  reload(at: number): void {
    for (const lift of this.entities.lifts.values()) {
      const script = this.roster.get(lift, 'scriptChart');
      if (
        !lift.charts?.scriptOrder?.name ||
        (script && script.machine === this.machineFor(lift, 'scriptChart'))
      )
        continue;
      if (script) this.roster.stop(script);
      this.review(lift, at);
    }
  }

  /** Ends the actors, with whatever they have invoked, and leaves the stored charts as they are. */
  close(): void {
    this.roster.stopAll();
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
    if (running?.hasMoved) supervisor?.stir(this.entities.present);
    supervisor?.schedule();
    return supervisor;
  }

  private stir(lift: Lift, slot: Slot): void {
    const supervisor = this.roster.get(lift, slot);
    if (supervisor) this.events.emit('stirred', supervisor);
  }

  private add(lift: Lift, slot: Slot, running: DurableActor): Supervisor {
    const supervisor = new Supervisor(lift, slot, running, this.entities, (...step) =>
      this.steps.take(...step),
    );
    this.roster.add(supervisor);
    return supervisor;
  }

  /** Brings a lift's actors into line with its stored charts: at a restart, or when a change is taken back. */
  private follow(lift: Entity): void {
    if (lift.kind !== 'lift' || (!lift.charts && !this.roster.has(lift) && !lift.info.initialScript)) return;
    let needsReview = hasNewInitialScript(lift);
    for (const slot of CHART_SLOTS) {
      const before = this.roster.get(lift, slot);
      if (lift.charts?.[slot] === (before?.running.stored ?? undefined)) continue;
      if (before) this.roster.stop(before);
      if (!lift.charts?.[slot]) continue;
      // A script does not catch up if it is about to be replaced, or if its lift has run without it.
      const mayCatchUp = slot === 'serviceChart' || (!hasNewInitialScript(lift) && lift.status.script);
      if (!mayCatchUp || !this.restore(lift, slot)) needsReview = true;
    }
    const isUnstarted = !!lift.charts?.scriptOrder?.name && !lift.charts.scriptChart;
    if (!needsReview && !isUnstarted && isShownIn(lift.status, this.roster.supervision(lift))) return;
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
      this.roster.keep(lift, { scriptOrder: { ...order, initialScript: lift.info.initialScript ?? null } });
    }
    if (lift.charts?.serviceChart && !this.roster.get(lift, 'serviceChart')) {
      this.settings.warn(
        `The stored service of lift ${quote(lift.info.id)} cannot go on, so it is back to normal.`,
      );
      this.roster.keep(lift, { serviceChart: undefined });
    }
    if (order?.name && !this.roster.get(lift, 'scriptChart')) this.startScript(lift, order, at);
    this.roster.show(lift, at);
  }

  private startScript(lift: Lift, { input, releases }: ScriptOrder, at: number): void {
    const machine = this.machineFor(lift, 'scriptChart');
    const subject = scriptTitle(lift);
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
      this.settings.warn(
        `${subject} starts afresh, because the state that it was in has gone, or has other delays or invocations. A delay that is named in setup({ delays }) can be changed freely.`,
      );
    const script = this.create(lift, 'scriptChart', machine, input);
    // Nothing else would end what the run before it held.
    this.steps.release(script, releases, at);
    for (const text of misspellingsIn(machine)) this.steps.warn(script, text);
    script.post({ type: 'lift.changed' }, at);
    this.steps.take(script, at, ({ actor }) => actor.start());
  }
}
