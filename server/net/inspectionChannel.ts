import type { AnyActor, AnyActorRef, Subscription } from 'xstate';
import type { Clock } from '../../machines/clock';
import type { Frame } from '../../machines/inspection/frames';
import { ActorObserver } from '../../machines/inspection/observer';
import { subjectKey } from '../../machines/protocol/messages';
import { fieldsOf } from '../../machines/tooling/describe';
import type { Entity } from '../world/world';
import type { ServerLink } from './link';

/** A receiver that falls this far behind skips ahead, and gets the present states. */
const MAX_QUEUED_FRAMES = 2000;
const RETRY_MS = 50;

/** One receiver's feed. The actors are observed only while it is open. */
export class InspectionChannel {
  private readonly observer: ActorObserver;
  private readonly taps: Map<AnyActor, Subscription>;
  private queue: Frame[] = [];
  private skipped = false;
  private cancelRetry: (() => void) | null = null;

  constructor(
    private readonly channel: number,
    entities: readonly Entity[],
    private readonly link: ServerLink,
    private readonly clock: Clock,
  ) {
    const byActor = new Map<AnyActorRef, Entity>(entities.map((entity) => [entity.actor, entity]));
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
    this.taps = new Map(
      entities.map(({ actor }) => [actor, actor.system.inspect((event) => this.observer.observe(event))]),
    );
    for (const { actor } of entities) this.observer.adopt(actor);
  }

  close(): void {
    this.skipped = true;
    for (const [actor, tap] of this.taps) {
      tap.unsubscribe();
      this.observer.forget(actor);
    }
    this.queue = [];
    this.cancelRetry?.();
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
