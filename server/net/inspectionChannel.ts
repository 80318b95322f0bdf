import type { AnyActor, AnyActorRef, Subscription } from 'xstate';
import type { Clock } from '../../machines/clock';
import type { Frame } from '../../machines/inspection/frames';
import { ActorObserver } from '../../machines/inspection/observer';
import { subjectKey, type Subject } from '../../machines/protocol/messages';
import { fieldsOf } from '../../machines/tooling/describe';
import type { Entity } from '../world/entity';
import type { World } from '../world/world';
import type { ServerLink } from './link';

/** A receiver that falls this far behind skips ahead, and gets the present states. */
const MAX_QUEUED_FRAMES = 2000;
const RETRY_MS = 50;

/** One receiver's feed. The actors are observed only while it is open. */
export class InspectionChannel {
  private readonly observer: ActorObserver;
  private readonly taps = new Map<Entity, { readonly actor: AnyActor; readonly tap: Subscription }>();
  private readonly stops: (() => void)[];
  private queue: Frame[] = [];
  private skipped = false;
  private cancelRetry: (() => void) | null = null;

  constructor(
    private readonly channel: number,
    subjects: readonly Subject[],
    world: World,
    private readonly link: ServerLink,
    private readonly clock: Clock,
  ) {
    const byActor = new WeakMap<AnyActorRef, Entity>();
    this.observer = new ActorObserver({
      idOf(actor) {
        const entity = byActor.get(actor);
        return entity ? subjectKey({ kind: entity.kind, id: entity.info.id }) : actor.sessionId;
      },
      timeOf: (event) => (fieldsOf(event).at as number | undefined) ?? clock.now(),
      entityOf: (actor) => byActor.get(actor)?.inspected,
      isWanted: () => !this.skipped,
      deliver: (frames) => this.enqueue(frames),
    });
    const wanted = new Set(subjects.map(subjectKey));
    const attach = (entity: Entity): void => {
      this.detach(entity);
      if (!wanted.has(subjectKey({ kind: entity.kind, id: entity.info.id }))) return;
      const { actor } = entity;
      byActor.set(actor, entity);
      this.taps.set(entity, { actor, tap: actor.system.inspect((event) => this.observer.observe(event)) });
      this.observer.adopt(actor);
    };
    const { events, lifts, compartments } = world;
    this.stops = [
      events.on('added', attach),
      events.on('restarted', attach),
      events.on('removed', (entity) => this.detach(entity)),
    ];
    subjects
      .flatMap(({ kind, id }) => (kind === 'lift' ? lifts : compartments).get(id) ?? [])
      .forEach(attach);
  }

  close(): void {
    this.skipped = true;
    for (const stop of this.stops) stop();
    for (const entity of this.taps.keys()) this.detach(entity);
    this.queue = [];
    this.cancelRetry?.();
  }

  private detach(entity: Entity): void {
    const attached = this.taps.get(entity);
    if (!attached) return;
    this.taps.delete(entity);
    attached.tap.unsubscribe();
    this.observer.forget(attached.actor);
  }

  private enqueue(frames: readonly Frame[]): void {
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
    this.observer.announceAll();
  }
}
