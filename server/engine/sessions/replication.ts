import type { Identity } from '../../../machines/protocol/identity';
import type { Subscription } from '../../../machines/protocol/messages';
import { BATCH_MS, type Authority } from '../authority';
import type { Entity } from '../world/entity';
import { interestOf } from '../world/interest';
import type { ServerLink } from './link';
import { isForeseen, Stream, type SharedChanges, type Watch } from './stream';

export type { Stream };

/** Keeps each connection up to date with the part of the world that it may see. */
export class Replication {
  readonly streams = new Set<Stream>();
  private readonly ofPlayer = new Map<string, Set<Stream>>();
  private readonly watchers = new Map<Entity, Set<Watch>>();
  /** Changed entities whose streams have not been told yet. Telling them together, just before sending, is faster. */
  private readonly changed = new Set<Entity>();
  private readonly due = new Set<Stream>();
  /** Set by a change that could matter to anyone, so that a thousand adoptions cost one review. */
  private reviewsAll = false;
  private cancelFlush: (() => void) | null = null;

  constructor(private readonly authority: Authority) {
    const { events, players } = authority.world;
    const markStale = (entity: Entity, at?: number): void => {
      if (!this.watchers.has(entity)) return;
      this.changed.add(entity);
      this.flushSoon(at);
    };
    events.on('changed', markStale);
    events.on('renumbered', (entity) => markStale(entity));
    events.on('added', () => this.reviewAll());
    events.on('removed', () => this.reviewAll());
    events.on('edited', (entity, hasNewInfo) => {
      if (!hasNewInfo) return;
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
    this.spread();
    this.streams.add(stream);
    if (identity.role === 'player')
      this.ofPlayer.set(identity.id, (this.ofPlayer.get(identity.id) ?? new Set()).add(stream));
    this.send(stream);
    return stream;
  }

  leave(stream: Stream): void {
    for (const watch of stream.known.values()) this.unwatch(watch);
    const same = this.ofPlayer.get(stream.identity.id);
    if (same?.delete(stream) && same.size === 0) this.ofPlayer.delete(stream.identity.id);
    this.streams.delete(stream);
    this.due.delete(stream);
    if (this.streams.size > 0) return;
    this.changed.clear();
    this.cancelFlush?.();
    this.cancelFlush = null;
  }

  subscribe(stream: Stream, subscription: Subscription): void {
    stream.subscription = subscription;
    this.mark(stream).needsReview = true;
    this.flush(stream);
  }

  /** Sends one connection its updates now, unless it is behind. */
  flush(stream: Stream): void {
    this.authority.commit();
    this.spread();
    if (!stream.link.congested && this.due.delete(stream)) this.send(stream);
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

  private unwatch(watch: Watch): void {
    const others = this.watchers.get(watch.entity);
    if (others?.delete(watch) && others.size === 0) this.watchers.delete(watch.entity);
  }

  /** Passes what has been noted for everyone on to the streams that it concerns. */
  private spread(): void {
    for (const entity of this.changed) {
      for (const watch of this.watchers.get(entity) ?? []) {
        if (isForeseen(watch)) continue;
        watch.stream.markStale(watch);
        this.due.add(watch.stream);
      }
    }
    this.changed.clear();
    if (!this.reviewsAll) return;
    this.reviewsAll = false;
    for (const stream of this.streams) this.mark(stream).needsReview = true;
  }

  /** A busy world sends at the first batch time from `changedAt`. If the world woke for that batch, that is now. */
  private flushSoon(changedAt?: number): void {
    if (this.cancelFlush) return;
    const { clock, isBusy } = this.authority;
    const keepsBeat = isBusy && changedAt !== undefined;
    const waitMs = keepsBeat
      ? Math.max(0, Math.ceil(changedAt / BATCH_MS) * BATCH_MS - clock.now())
      : BATCH_MS;
    this.cancelFlush = clock.after(waitMs, () => {
      const now = this.authority.present();
      this.spread();
      this.cancelFlush = null;
      const shared: SharedChanges = new Map();
      for (const stream of this.due)
        if (!stream.link.congested && this.due.delete(stream)) this.send(stream, now, shared);
      if (this.due.size > 0) this.flushSoon();
    });
  }

  /** Returns what the client no longer sees. */
  private review(stream: Stream): Watch[] {
    const { known } = stream;
    const wanted = interestOf(this.authority.world, stream.identity, stream.subscription, known.keys());
    const gone = [...known.values()].filter(({ entity }) => !wanted.has(entity));
    for (const watch of gone) this.unwatch(watch);
    for (const entity of wanted) {
      if (!known.has(entity))
        this.watchers.set(entity, (this.watchers.get(entity) ?? new Set()).add(stream.watch(entity)));
    }
    stream.needsReview = false;
    return gone;
  }

  private send(stream: Stream, now = this.authority.clock.now(), shared: SharedChanges = new Map()): void {
    stream.send(now, stream.needsReview ? this.review(stream) : [], shared);
  }
}
