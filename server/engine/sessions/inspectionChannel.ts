import type { AnyActor, AnyActorRef, Subscription } from 'xstate';
import type { Clock } from '../../../machines/clock';
import type { Frame } from '../../../machines/workbench/inspection/frames';
import { ActorObserver } from '../../../machines/workbench/inspection/observer';
import { EVERY_RIDER, MAX_WATCHED, subjectKey, type Subject } from '../../../machines/protocol/messages';
import { fieldsOf } from '../../../machines/workbench/describe';
import type { Authority } from '../authority';
import type { Outbox } from '../storage/outbox';
import type { Entity } from '../world/entity';
import { Lift } from '../world/lift';
import type { Rider } from '../world/riders/rider';
import type { Riders } from '../world/riders/riders';
import type { Supervisor } from '../world/supervisors/supervisor';
import type { World } from '../world/world';
import type { ServerLink } from './link';
import { supervisorKey, SupervisorWatch, type FrameOutlet } from './supervisorWatch';

/** A receiver that falls this far behind skips ahead, and gets the present states. */
const MAX_QUEUED_FRAMES = 2000;
const RETRY_MS = 50;
const RIDER_PREFIX = subjectKey({ kind: 'rider', id: '' });

/** One receiver's feed. The actors are observed only while it is open. */
export class InspectionChannel {
  private readonly observer: ActorObserver;
  private readonly taps = new Map<Entity | Rider, { readonly actor: AnyActor; readonly tap: Subscription }>();
  private readonly watches = new Map<Supervisor, SupervisorWatch>();
  /** The charts that have stopped and not started again. A receiver that missed frames is told once more. */
  private readonly ended = new Set<string>();
  private readonly outlet: FrameOutlet;
  private readonly stops: (() => void)[];
  private readonly clock: Clock;
  private readonly outbox: Outbox;
  private isClosed = false;
  private isAnnouncing = false;
  private queue: Frame[] = [];
  private skipped = false;
  private cancelRetry: (() => void) | null = null;

  constructor(
    private readonly channel: number,
    subjects: readonly Subject[],
    { world, clock, outbox }: Authority,
    riders: Riders | null,
    private readonly link: ServerLink,
  ) {
    [this.clock, this.outbox] = [clock, outbox];
    const byActor = new WeakMap<AnyActorRef, Entity>();
    const keys = new WeakMap<AnyActorRef, string>();
    this.outlet = {
      now: () => clock.now(),
      isWanted: () => !this.skipped,
      deliver: (frames) =>
        outbox.hold((fate) => (fate === 'takenBack' ? this.takeBack(frames) : this.enqueue(frames))),
    };
    this.observer = new ActorObserver({
      ...this.outlet,
      idOf: (actor) => keys.get(actor) ?? actor.sessionId,
      timeOf: (event) => (fieldsOf(event).at as number | undefined) ?? clock.now(),
      entityOf: (actor) => byActor.get(actor)?.inspected,
    });
    const wanted = new Set(subjects.map(subjectKey));
    const tap = (owner: Entity | Rider, actor: AnyActor, key: string): void => {
      keys.set(actor, key);
      this.taps.set(owner, { actor, tap: actor.system.inspect((event) => this.observer.observe(event)) });
      this.observer.adopt(actor);
    };
    const attach = (entity: Entity): void => {
      this.detach(entity);
      const key = subjectKey({ kind: entity.kind, id: entity.info.id });
      if (!wanted.has(key)) return;
      byActor.set(entity.actor, entity);
      tap(entity, entity.actor, key);
      if (entity instanceof Lift) entity.inspectors++;
    };
    const attachRider = (rider: Rider): void => {
      const key = subjectKey({ kind: 'rider', id: rider.id });
      const hasRoom = this.taps.size < subjects.filter(({ kind }) => kind !== 'charts').length + MAX_WATCHED;
      if (wanted.has(key) || (wanted.has(subjectKey(EVERY_RIDER)) && hasRoom))
        tap(rider, rider.life.actor, key);
    };
    const { events, lifts, compartments } = world;
    this.stops = [
      events.on('added', attach),
      events.on('restarted', attach),
      events.on('removed', (entity) => this.detach(entity)),
    ];
    subjects
      .flatMap(({ kind, id }) =>
        kind === 'rider' || kind === 'charts' ? [] : ((kind === 'lift' ? lifts : compartments).get(id) ?? []),
      )
      .forEach(attach);
    this.watchCharts(world, new Set(subjects.flatMap(({ kind, id }) => (kind === 'charts' ? id : []))));
    if (!riders) return;
    this.stops.push(
      riders.events.on('joined', attachRider),
      riders.events.on('left', (rider) => this.detach(rider)),
    );
    riders.all.forEach(attachRider);
  }

  close(): void {
    this.isClosed = this.skipped = true;
    for (const stop of this.stops) stop();
    for (const entity of this.taps.keys()) this.detach(entity);
    for (const watch of this.watches.values()) watch.close();
    this.queue = [];
    this.cancelRetry?.();
  }

  private watchCharts({ supervisors, lifts }: World, ids: ReadonlySet<string>): void {
    if (ids.size === 0) return;
    const start = (supervisor: Supervisor): void => {
      if (!ids.has(supervisor.lift.info.id)) return;
      this.ended.delete(supervisorKey(supervisor));
      this.watches.set(supervisor, new SupervisorWatch(supervisor, this.outlet));
    };
    this.stops.push(
      supervisors.events.on('started', start),
      supervisors.events.on('commanded', (supervisor, command) =>
        this.watches.get(supervisor)?.expect(command),
      ),
      supervisors.events.on('stepped', (supervisor, at) => this.watches.get(supervisor)?.flush(at)),
      supervisors.events.on('stopped', (supervisor) => {
        this.watches.get(supervisor)?.close();
        if (this.watches.delete(supervisor)) this.ended.add(supervisorKey(supervisor));
      }),
    );
    for (const lift of [...ids].flatMap((id) => lifts.get(id) ?? [])) supervisors.allOf(lift).forEach(start);
  }

  private announceAll(): void {
    this.observer.announceAll();
    for (const watch of this.watches.values()) watch.announce();
    for (const sessionId of this.ended)
      this.outlet.deliver([{ type: 'service.stop', sessionId, at: this.clock.now() }]);
  }

  private detach(entity: Entity | Rider): void {
    const attached = this.taps.get(entity);
    if (!attached) return;
    this.taps.delete(entity);
    attached.tap.unsubscribe();
    if (entity instanceof Lift) entity.inspectors--;
    this.observer.forget(attached.actor);
  }

  /** The receiver gets the present states in place of these steps. Riders are not stored, so theirs stand. */
  private takeBack(frames: readonly Frame[]): void {
    this.enqueue(frames.filter(({ sessionId }) => sessionId.startsWith(RIDER_PREFIX)));
    if (this.isAnnouncing || this.skipped) return;
    this.isAnnouncing = true;
    this.announceAll();
    this.outbox.hold(() => (this.isAnnouncing = false));
  }

  private enqueue(frames: readonly Frame[]): void {
    if (this.isClosed) return;
    if (this.queue.length === 0) queueMicrotask(() => this.flush());
    if (this.queue.push(...frames) >= MAX_QUEUED_FRAMES) this.skipped = true;
  }

  private flush(): void {
    if (this.queue.length === 0) return;
    if (this.link.congested) {
      this.cancelRetry = this.clock.after(RETRY_MS, () => this.flush());
      return;
    }
    this.link.send('inspection', { channel: this.channel, frames: this.queue.splice(0) });
    if (!this.skipped) return;
    this.skipped = false;
    this.announceAll();
  }
}
