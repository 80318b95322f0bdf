import type { Authority } from '../../engine/authority';
import type { Shown } from '../../engine/world/view';
import type { RemovalReason } from '../../engine/world/entities';
import type { Entity } from '../../engine/world/entity';

export interface FeedChange {
  readonly kind: Shown['kind'];
  readonly id: string;
  /** Sent only when it is new or has changed. */
  readonly info?: Shown['info'] | undefined;
  readonly status: Shown['status'];
  /** The instant of a change of state. */
  readonly at?: number | undefined;
  readonly removed?: RemovalReason | undefined;
}

export interface Feed {
  /** `changes` lists everything in the bucket, and replaces what the receiver had. */
  readonly full: boolean;
  readonly changes: readonly FeedChange[];
}

/** Sends every change in a bucket to a `HostMirror`. Unlike a client's updates, it skips no state. */
export class HostFeed {
  private changes: FeedChange[] = [];
  private readonly sentInfo = new WeakMap<Entity, object>();
  private readonly stops: (() => void)[];

  constructor(
    private readonly authority: Authority,
    private readonly send: (feed: Feed) => void,
  ) {
    const { events, entities } = authority.world;
    authority.present();
    send({ full: true, changes: entities.all().map((entity) => this.describe(entity)) });
    const note = (entity: Entity, how?: Pick<FeedChange, 'at' | 'removed'>): void =>
      authority.outbox.show(entity, (shown) => {
        if (this.stops.length === 0) return;
        if (this.changes.push({ ...this.describe(entity, shown), ...how }) === 1)
          setImmediate(() => this.flush());
      });
    this.stops = [
      events.on('added', (entity) => note(entity)),
      events.on('edited', (entity) => note(entity)),
      events.on('changed', (entity, at) => note(entity, { at })),
      events.on('removed', (entity, removed) => note(entity, { removed })),
    ];
  }

  flush(): void {
    this.authority.commitNews();
    const changes = this.changes.splice(0);
    if (changes.length > 0) this.send({ full: false, changes });
  }

  end(): void {
    for (const stop of this.stops.splice(0)) stop();
    this.changes = [];
  }

  private describe(entity: Entity, { kind, info, status }: Shown = entity): FeedChange {
    const isSent = this.sentInfo.get(entity) === info;
    this.sentInfo.set(entity, info);
    return { kind, id: info.id, info: isSent ? undefined : info, status };
  }
}
