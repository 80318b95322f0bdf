import { createNanoEvents } from 'nanoevents';
import { deepFreeze } from '../../../machines/readonly';
import type { Shown, ShownCompartment, ShownEvents, ShownLift, ShownWorld } from '../../engine/world/view';
import type { Feed, FeedChange } from '../owner/hostFeed';
import { BucketStream } from './bucketStream';
import type { Router } from './router';

/** A local copy of the lifts and compartments, so that a host can read them and get their events on any node. */
export class HostMirror implements ShownWorld {
  readonly lifts = new Map<string, ShownLift>();
  readonly compartments = new Map<string, ShownCompartment>();
  readonly events = createNanoEvents<ShownEvents>();
  /** Resolves when every bucket has sent its state or timed out. */
  readonly ready: Promise<void>;
  private readonly buckets = new Map<number, { readonly stream: BucketStream; readonly shown: Set<Shown> }>();
  private readonly loading = new Set<number>();
  private resolveReady: (() => void) | undefined;
  private readonly stopFollowing: () => void;

  constructor(
    private readonly router: Router,
    private readonly isOwnedOnly: boolean,
  ) {
    this.ready = new Promise((resolve) => (this.resolveReady = resolve));
    this.stopFollowing = router.events.on('rerouted', () => this.follow());
    this.follow();
  }

  close(): void {
    this.stopFollowing();
    for (const { stream } of this.buckets.values()) stream.close();
  }

  private follow(): void {
    const { member, isDown } = this.router.membership;
    if (member) {
      const { owners } = member.roster;
      const isWanted = (bucket: number): boolean =>
        this.isOwnedOnly ? owners.get(bucket)?.node === member.id : owners.has(bucket);
      for (const bucket of this.buckets.keys()) {
        if (!owners.has(bucket)) this.apply(bucket, { full: true, changes: [] });
        if (!isWanted(bucket)) this.forget(bucket);
      }
      for (const bucket of owners.keys())
        if (isWanted(bucket) && !this.buckets.has(bucket)) this.open(bucket);
    }
    for (const { stream } of this.buckets.values()) stream.follow();
    if (isDown || this.loading.size === 0) this.resolveReady?.();
  }

  /** No `removed` event is emitted, because the lifts still run on another node. */
  private forget(bucket: number): void {
    const { stream, shown = [] } = this.buckets.get(bucket) ?? {};
    stream?.close();
    for (const { kind, info } of shown) (kind === 'lift' ? this.lifts : this.compartments).delete(info.id);
    this.buckets.delete(bucket);
    this.loading.delete(bucket);
  }

  private open(bucket: number): void {
    const stream = new BucketStream(this.router, bucket, {
      source: () => ({ kind: 'feed' }),
      update: (_name, feed) => this.apply(bucket, feed as Feed),
      stalled: () => this.stopWaitingFor(bucket),
    });
    this.buckets.set(bucket, { stream, shown: new Set() });
    this.loading.add(bucket);
  }

  private stopWaitingFor(bucket: number): void {
    if (this.loading.delete(bucket) && this.loading.size === 0) this.resolveReady?.();
  }

  private apply(bucket: number, { full, changes }: Feed): void {
    const shown = this.buckets.get(bucket)?.shown ?? new Set();
    const missing = new Set(full ? shown : []);
    for (const change of changes) {
      const entity = this.update(shown, change, full);
      if (entity) missing.delete(entity);
    }
    for (const { kind, info, status } of missing)
      this.update(shown, { kind, id: info.id, status, removed: 'removed' }, false);
    this.stopWaitingFor(bucket);
  }

  /** Returns the previous entry. A full feed has no change times, so there a new revision counts as a change. */
  private update(
    shown: Set<Shown>,
    { kind, id, info, status, at, removed }: FeedChange,
    isFull: boolean,
  ): Shown | undefined {
    const entities: Map<string, Shown> = kind === 'lift' ? this.lifts : this.compartments;
    const held = entities.get(id);
    const before = held && shown.delete(held) ? held : undefined;
    if (!before && (!info || removed)) return undefined;
    const entity = { kind, info: deepFreeze(info ?? before?.info), status: deepFreeze(status) } as Shown;
    if (removed) {
      entities.delete(id);
      this.events.emit('removed', entity, removed);
      return before;
    }
    entities.set(id, entity);
    shown.add(entity);
    if (!before) this.events.emit('added', entity);
    else if (isFull ? status.revision !== before.status.revision : at !== undefined)
      this.events.emit('changed', entity, at ?? status.since);
    return before;
  }
}
