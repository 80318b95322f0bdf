import type { Identity } from '../../machines/protocol/identity';
import type { Subscription, Update } from '../../machines/protocol/messages';
import type { Authority } from '../authority';
import type { Entity } from '../world/entity';
import { interestOf } from '../world/interest';
import type { ServerLink } from './link';

const FLUSH_MS = 50;

/** What one connection has been told. It notes which entities changed, never messages, so no backlog can grow. */
export class Stream {
  /** Each entity that the client has, with the `info` that it was last sent. */
  readonly known = new Map<Entity, object | null>();
  readonly stale = new Set<Entity>();
  /** What the client should see may have changed. */
  needsReview = true;

  constructor(
    readonly link: ServerLink,
    readonly identity: Identity,
    public subscription: Subscription,
  ) {}
}

function updatesOf<Kind extends Entity>(
  stream: Stream,
  entities: readonly Kind[],
): Update<Kind['info'], Kind['status']>[] | undefined {
  if (entities.length === 0) return undefined;
  return entities.map((entity) => {
    const { info, shownStatus: status } = entity;
    const isKnown = stream.known.get(entity) === info;
    stream.known.set(entity, info);
    return { id: info.id, info: isKnown ? undefined : info, status };
  });
}

function idsOf(entities: readonly Entity[], kind: Entity['kind']): string[] | undefined {
  const ids = entities.filter((entity) => entity.kind === kind).map(({ info }) => info.id);
  return ids.length > 0 ? ids : undefined;
}

/** Keeps each connection up to date with the part of the world that it may see. */
export class Replication {
  readonly streams = new Set<Stream>();
  private readonly ofPlayer = new Map<string, Set<Stream>>();
  private readonly watchers = new WeakMap<Entity, Set<Stream>>();
  private readonly due = new Set<Stream>();
  /** Set by a change that could matter to anyone, so that a thousand adoptions cost one review. */
  private reviewsAll = false;
  private cancelFlush: (() => void) | null = null;

  constructor(private readonly authority: Authority) {
    const { events, players } = authority.world;
    const markStale = (entity: Entity): void => {
      for (const stream of this.watchers.get(entity) ?? []) this.mark(stream).stale.add(entity);
    };
    events.on('changed', markStale);
    events.on('renumbered', markStale);
    events.on('added', () => this.reviewAll());
    events.on('removed', () => this.reviewAll());
    const placedAs = new WeakMap<Entity, object>();
    events.on('edited', (entity) => {
      if (placedAs.get(entity) === entity.info) return;
      placedAs.set(entity, entity.info);
      markStale(entity);
      this.reviewAll();
    });
    players.events.on('changed', (id) => {
      for (const stream of this.ofPlayer.get(id) ?? []) this.mark(stream).needsReview = true;
    });
  }

  join(link: ServerLink, identity: Identity, subscription: Subscription): Stream {
    const stream = new Stream(link, identity, subscription);
    this.authority.commit();
    this.streams.add(stream);
    if (identity.role === 'player')
      this.ofPlayer.set(identity.id, (this.ofPlayer.get(identity.id) ?? new Set()).add(stream));
    this.send(stream, true);
    return stream;
  }

  leave(stream: Stream): void {
    for (const entity of stream.known.keys()) this.watchers.get(entity)?.delete(stream);
    const same = this.ofPlayer.get(stream.identity.id);
    if (same?.delete(stream) && same.size === 0) this.ofPlayer.delete(stream.identity.id);
    this.streams.delete(stream);
    this.due.delete(stream);
    if (this.streams.size > 0) return;
    this.cancelFlush?.();
    this.cancelFlush = null;
  }

  subscribe(stream: Stream, subscription: Subscription): void {
    stream.subscription = subscription;
    this.mark(stream).needsReview = true;
    this.flush(stream);
  }

  /** Sends one connection its news now, unless it is behind. */
  flush(stream: Stream): void {
    this.authority.commit();
    this.spreadReview();
    if (!stream.link.congested && this.due.delete(stream)) this.send(stream, false);
  }

  private mark(stream: Stream): Stream {
    this.due.add(stream);
    this.flushSoon();
    return stream;
  }

  private reviewAll(): void {
    if (this.streams.size === 0) return;
    this.reviewsAll = true;
    this.flushSoon();
  }

  private spreadReview(): void {
    if (!this.reviewsAll) return;
    this.reviewsAll = false;
    for (const stream of this.streams) this.mark(stream).needsReview = true;
  }

  private flushSoon(): void {
    this.cancelFlush ??= this.authority.clock.after(FLUSH_MS, () => {
      this.authority.commit();
      this.spreadReview();
      this.cancelFlush = null;
      for (const stream of this.due)
        if (!stream.link.congested && this.due.delete(stream)) this.send(stream, false);
      if (this.due.size > 0) this.flushSoon();
    });
  }

  /** Returns what the client no longer sees. */
  private review(stream: Stream): Entity[] {
    const { known, stale } = stream;
    const wanted = interestOf(this.authority.world, stream.identity, stream.subscription, known.keys());
    const gone = [...known.keys()].filter((entity) => !wanted.has(entity));
    for (const entity of gone) {
      known.delete(entity);
      stale.delete(entity);
      this.watchers.get(entity)?.delete(stream);
    }
    for (const entity of wanted) {
      if (known.has(entity)) continue;
      known.set(entity, null);
      stale.add(entity);
      this.watchers.set(entity, (this.watchers.get(entity) ?? new Set()).add(stream));
    }
    stream.needsReview = false;
    return gone;
  }

  private send(stream: Stream, full: boolean): void {
    const gone = stream.needsReview ? this.review(stream) : [];
    const stale = [...stream.stale];
    stream.stale.clear();
    if (!full && gone.length + stale.length === 0) return;
    stream.link.send('sync', {
      now: this.authority.clock.now(),
      full: full || undefined,
      goneLifts: idsOf(gone, 'lift'),
      goneCompartments: idsOf(gone, 'compartment'),
      lifts: updatesOf(
        stream,
        stale.filter((entity) => entity.kind === 'lift'),
      ),
      compartments: updatesOf(
        stream,
        stale.filter((entity) => entity.kind === 'compartment'),
      ),
    });
  }
}
