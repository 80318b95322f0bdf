import type { AnyActorRef, Subscription } from 'xstate';
import type { Command } from '../../../machines/protocol/command';
import { subjectKey } from '../../../machines/protocol/messages';
import type { StoredChart } from '../../../machines/protocol/record';
import type { InspectedStep, StateTimer } from '../../../machines/workbench/inspection/feed';
import type { Frame } from '../../../machines/workbench/inspection/frames';
import { ActorObserver, type ObserverHost } from '../../../machines/workbench/inspection/observer';
import { parentOf } from '../../../machines/workbench/xstateInternals';
import type { ChartGraph } from '../../../machines/workbench/graph';
import type { Supervisor } from '../world/supervisors/supervisor';

export type FrameOutlet = Pick<ObserverHost, 'isWanted' | 'deliver'> & { now(): number };

/** It stays the same when the actor is rebuilt, so that a receiver sees one chart go on. */
export const supervisorKey = ({ slot, lift }: Supervisor): string => `${slot}:${lift.info.id}`;

/**
 * Observes one chart above a lift, with its children. XState knows neither the world's time nor the stored form,
 * so the frames of a step wait for the step's end, and get both then.
 */
export class SupervisorWatch {
  private readonly key: string;
  private readonly observer: ActorObserver;
  private readonly tap: Subscription;
  private readonly charts = new Map<string, ChartGraph | null>();
  private readonly frames: Frame[] = [];
  private command: Command | undefined;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly outlet: FrameOutlet,
  ) {
    const { actor, stored } = supervisor.running;
    this.key = supervisorKey(supervisor);
    const idOf = (one: AnyActorRef): string => {
      const parent = parentOf(one);
      return parent ? `${idOf(parent)}/${one.id}` : this.key;
    };
    this.observer = new ActorObserver({
      idOf,
      timeOf: () => outlet.now(),
      isWanted: () => outlet.isWanted(),
      deliver: (frames) => void this.frames.push(...frames),
    });
    this.tap = actor.system.inspect((event) => this.observer.observe(event));
    this.observer.adopt(actor);
    if (stored) this.flush(outlet.now());
  }

  announce(): void {
    this.observer.announceAll();
    this.flush(this.outlet.now());
  }

  /** The next step is for this command. */
  expect(command: Command): void {
    if (this.supervisor.slot === 'scriptChart') this.command = command;
  }

  flush(at: number): void {
    const frames = this.withCommand(this.frames.splice(0)).map((frame) => this.completed(frame, at));
    if (frames.length > 0) this.outlet.deliver(frames);
  }

  close(): void {
    this.tap.unsubscribe();
    this.observer.reportFailures();
    this.observer.forgetAll();
    this.flush(this.outlet.now());
  }

  /** A command that the script lets through shows as the cabin's own event. */
  private withCommand(frames: Frame[]): Frame[] {
    const command = this.command as InspectedStep['command'];
    this.command = undefined;
    const steps = frames.filter((frame) => frame.type === 'service.state');
    const isRefused = steps.some(({ detail }) => detail.emitted.some(({ type }) => type === 'refused'));
    const own = steps.find(({ sessionId }) => sessionId === this.key);
    if (!own || !command || !(isRefused || command.do === 'signal')) return frames;
    return frames.map((frame) => (frame === own ? { ...own, detail: { ...own.detail, command } } : frame));
  }

  private completed(frame: Frame, at: number): Frame {
    const { sessionId } = frame;
    if (frame.type === 'service.event') return frame;
    if (frame.type === 'service.stop') {
      this.charts.delete(sessionId);
      return { ...frame, at };
    }
    if (frame.type === 'service.register') this.charts.set(sessionId, frame.chart);
    const { slot, lift, running } = this.supervisor;
    const timers = (running.stored?.timers ?? [])
      .flatMap((timer) => this.shownOn(sessionId, timer))
      .filter(({ state }) => frame.detail.active.includes(state));
    const detail = { ...frame.detail, at, timers };
    if (sessionId !== this.key) return { ...frame, detail };
    const scriptOrder = slot === 'scriptChart' ? lift.charts?.scriptOrder : undefined;
    const whole = { ...detail, stored: { [slot]: running.stored ?? undefined, scriptOrder } };
    const parent = subjectKey({ kind: 'lift', id: lift.info.id });
    return frame.type === 'service.register'
      ? { ...frame, id: scriptOrder?.name ?? frame.id, detail: whole, parent }
      : { ...frame, detail: whole };
  }

  /** The timer as a bar on one of this actor's states, if it is an `after` of theirs. */
  private shownOn(
    actor: string,
    { source, event, since, dueAt }: StoredChart['timers'][number],
  ): StateTimer[] {
    if ([this.key, ...source].join('/') !== actor) return [];
    const delayed = this.charts.get(actor)?.transitions.find((one) => one.event === event.type);
    return delayed?.trigger.kind === 'after' ? [{ state: delayed.source, since, dueAt }] : [];
  }
}
