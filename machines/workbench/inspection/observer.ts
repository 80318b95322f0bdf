import type { AnyActor, AnyActorRef, EventObject, InspectionEvent, Subscription } from 'xstate';
import { takenTransitions } from '../transitionIds';
import { CausalOrder } from './causalOrder';
import type { EntityInfo, EntityRecord, InspectedStep, JsonEvent } from './feed';
import { registerFrame, stepFrames, type Frame } from './frames';
import { chartOf, childrenOf, jsonEvent, snapshotOf, stateOf, valueOf } from './readActor';
import { enabledTransitions, parentOf } from '../xstateInternals';

/** Bounds the memory that tracking takes in a program that never stops its actors. */
const MAX_ACTORS = 1000;

export interface ObserverHost {
  idOf(actor: AnyActorRef): string;
  /** The time of a step. `event` is null for the state in which an actor is found. */
  timeOf(event: EventObject | null): number;
  entityOf?(actor: AnyActor): { readonly entity: EntityInfo; readonly record: EntityRecord } | undefined;
  /** While false, actors are tracked and nothing is copied. */
  isWanted(): boolean;
  /** Keys whose values are never copied. */
  readonly hidden?: ReadonlySet<string>;
  deliver(frames: readonly Frame[]): void;
}

interface Tracked {
  readonly emitted: JsonEvent[];
  readonly listener: Subscription;
  announcedInfo: object | null;
  /** The snapshot after its last reported step. Any other means that a step is under way. */
  reported: object | null;
  /** The events that it was sent and has not reported on. If it throws, it was on the first. */
  readonly mailbox: { readonly event: EventObject; readonly sender: AnyActor | undefined }[];
  /** When the step under way began, which is before the steps that it causes. */
  beganAt: number | null;
}

/** Turns XState's inspection events into frames. It only reads: it never sends to an actor or subscribes to one. */
export class ActorObserver {
  private readonly tracked = new Map<AnyActor, Tracked>();
  /** For an event that is sent before its receiver starts, and so is in no mailbox. */
  private readonly senders = new WeakMap<EventObject, AnyActor>();
  /** An actor takes its first `always` transitions as it is created, before it can be tracked. */
  private readonly taken = new WeakMap<AnyActor, string[]>();
  private readonly order = new CausalOrder<AnyActor>((frames) => this.host.deliver(frames));

  constructor(private readonly host: ObserverHost) {}

  /** Takes in an actor that is already running, and its descendants. */
  adopt(actor: AnyActor): void {
    this.track(actor, snapshotOf(actor));
    for (const child of childrenOf(actor)) this.adopt(child);
  }

  observe(inspected: InspectionEvent): void {
    const actor = inspected.actorRef as AnyActor;
    if (inspected.type === '@xstate.event') {
      const sender = inspected.sourceRef as AnyActor | undefined;
      if (sender) this.noteSender(inspected.event, sender);
      else this.reportFailed(this.order.awaited);
      // Only now can its snapshot be read.
      if (inspected.event.type === 'xstate.init') this.track(actor, null);
      this.tracked.get(actor)?.mailbox.push({ event: inspected.event, sender });
    } else if (inspected.type === '@xstate.microstep') {
      const taken = this.taken.get(actor) ?? [];
      taken.push(...takenTransitions(enabledTransitions(inspected)));
      this.taken.set(actor, taken);
      this.keepPlace(actor);
    } else if (inspected.type === '@xstate.snapshot') {
      this.report(actor, inspected.event);
    }
  }

  /** Describes every actor afresh, for a receiver that is new or has missed frames. */
  announceAll(): void {
    for (const [actor, tracked] of this.tracked) this.announce(actor, tracked);
  }

  /** XState reports no snapshot for an actor that throws, so the host asks now and then, between steps. */
  reportFailures(): void {
    this.reportFailed(this.tracked.keys());
  }

  forget(actor: AnyActor): void {
    const tracked = this.tracked.get(actor);
    if (!tracked) return;
    tracked.listener.unsubscribe();
    this.tracked.delete(actor);
    this.order.fill(actor, []);
    if (!this.host.isWanted()) return;
    this.order.add([{ type: 'service.stop', sessionId: this.host.idOf(actor), at: this.host.timeOf(null) }]);
  }

  forgetAll(): void {
    for (const actor of this.tracked.keys()) this.forget(actor);
  }

  private reportFailed(actors: Iterable<AnyActor>): void {
    for (const actor of actors) {
      if (snapshotOf(actor).status !== 'error') continue;
      this.report(actor, this.tracked.get(actor)?.mailbox[0]?.event ?? { type: 'xstate.error' });
    }
  }

  private noteSender(event: EventObject, sender: AnyActor): void {
    this.senders.set(event, sender);
    const tracked = this.tracked.get(sender);
    if (tracked && tracked.reported !== snapshotOf(sender)) this.keepPlace(sender);
  }

  private keepPlace(actor: AnyActor): void {
    const tracked = this.tracked.get(actor);
    if (!tracked || !this.host.isWanted()) return;
    tracked.beganAt ??= this.host.timeOf(tracked.mailbox[0]?.event ?? null);
    this.order.keepPlace(actor);
  }

  private track(actor: AnyActor, reported: object | null): void {
    if (this.tracked.has(actor)) return;
    const [oldest] = this.tracked.keys();
    if (oldest && this.tracked.size === MAX_ACTORS) this.forget(oldest);
    const emitted: JsonEvent[] = [];
    const listener = actor.on('*', (event: EventObject) => {
      // A callback actor may emit for ever without a step.
      if (this.host.isWanted() && emitted.length < 20) emitted.push(jsonEvent(event, this.host.hidden));
    });
    const tracked = { emitted, listener, announcedInfo: null, reported, mailbox: [], beganAt: null };
    this.tracked.set(actor, tracked);
    if (this.host.isWanted()) this.announce(actor, tracked);
  }

  private announce(actor: AnyActor, tracked: Tracked, at = this.host.timeOf(null)): void {
    const entity = this.host.entityOf?.(actor)?.entity ?? null;
    const chart = chartOf(actor);
    const name = entity?.info.id ?? (actor.id === actor.sessionId ? (chart?.id ?? actor.id) : actor.id);
    const parentActor = parentOf(actor);
    const parent = parentActor ? this.host.idOf(parentActor) : null;
    tracked.announcedInfo = entity?.info ?? null;
    const described = { id: this.host.idOf(actor), name, parent, chart, entity };
    this.order.add([registerFrame(described, { ...this.found(actor), at }, valueOf(actor))]);
  }

  private found(actor: AnyActor): Omit<InspectedStep, 'at'> {
    const record = this.host.entityOf?.(actor)?.record ?? null;
    return {
      actor: this.host.idOf(actor),
      event: null,
      sender: null,
      transitions: [],
      emitted: [],
      record,
      ...stateOf(actor, this.host.hidden),
    };
  }

  private report(actor: AnyActor, event: EventObject): void {
    const transitions = this.taken.get(actor) ?? [];
    this.taken.delete(actor);
    const tracked = this.tracked.get(actor);
    if (!tracked) return;
    tracked.reported = snapshotOf(actor);
    const emitted = tracked.emitted.splice(0);
    const at = tracked.beganAt ?? this.host.timeOf(event);
    tracked.beganAt = null;
    // Several actors may send the very same event object, so each delivery has its own sender.
    const delivery = tracked.mailbox
      .splice(0, tracked.mailbox.findIndex((one) => one.event === event) + 1)
      .at(-1);
    let frames: Frame[] = [];
    try {
      if (this.host.isWanted()) {
        const from = delivery ? delivery.sender : this.senders.get(event);
        const sender = from ? this.host.idOf(from) : null;
        const step = {
          ...this.found(actor),
          transitions,
          emitted,
          at,
          event: jsonEvent(event, this.host.hidden),
          sender,
        };
        frames = stepFrames(step, valueOf(actor));
      }
    } finally {
      // A step that cannot be read must not hold up those behind it.
      this.order.fill(actor, frames);
    }
    if (frames.length > 0 && (this.host.entityOf?.(actor)?.entity.info ?? null) !== tracked.announcedInfo)
      this.announce(actor, tracked, at);
    if (snapshotOf(actor).status !== 'active') this.forget(actor);
  }
}
