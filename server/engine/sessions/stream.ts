import type { Identity } from '../../../machines/protocol/identity';
import type { Subscription, Sync, Update } from '../../../machines/protocol/messages';
import type { Packed } from '../../../machines/protocol/packed';
import type { Entity } from '../world/entity';
import { changeBetween, GONE, type Change, type Shown } from './change';
import type { ServerLink } from './link';
import { Packer } from './packer';

/** One connection's view of one entity. */
export interface Watch {
  readonly stream: Stream;
  readonly entity: Entity;
  /** What the client was last sent, if anything. */
  shown: Shown | null;
  isStale: boolean;
  /** Its name in packed syncs. */
  handle: number;
}

/** Whether the client's timeline already takes the entity to where it now is. */
export const isForeseen = ({ entity, shown }: Watch): boolean =>
  entity.kind === 'lift' && shown?.info === entity.info && shown.timeline?.includes(entity.status) === true;

/** The change that was last worked out for each entity in one round of sending, for the next who needs it. */
export type SharedChanges = Map<
  Entity,
  { readonly before: Shown | null; readonly after: Shown; readonly change: Change }
>;

const isSameShown = (one: Shown | null, other: Shown | null): boolean =>
  one === other ||
  (one?.status === other?.status && one?.info === other?.info && one?.timeline === other?.timeline);

function idsOf(watches: readonly Watch[], kind: Entity['kind']): string[] | undefined {
  const ids = watches.filter(({ entity }) => entity.kind === kind).map(({ entity }) => entity.info.id);
  return ids.length > 0 ? ids : undefined;
}

type Updates<Kind extends Entity['kind'], One extends Entity = Extract<Entity, { kind: Kind }>> = Update<
  One['info'],
  One['status']
>[];

function updatesOf<Kind extends Entity['kind']>(
  watches: readonly Watch[],
  kind: Kind,
): Updates<Kind> | undefined {
  const updates = watches
    .filter(({ entity }) => entity.kind === kind)
    .map((watch) => {
      const { info, shownStatus: status } = watch.entity;
      const isKnown = watch.shown?.info === info;
      watch.shown = { info, status };
      return { id: info.id, info: isKnown ? undefined : info, status };
    });
  return updates.length > 0 ? (updates as Updates<Kind>) : undefined;
}

/** What one connection has been told. It notes which entities changed, never messages, so no backlog can grow. */
export class Stream {
  readonly known = new Map<Entity, Watch>();
  /** What the client should see may have changed. */
  needsReview = true;
  private stale: Watch[] = [];
  private hasSent = false;
  private readonly packer: Packer | null;

  constructor(
    readonly link: ServerLink,
    readonly identity: Identity,
    public subscription: Subscription,
  ) {
    this.packer = link.packed ? new Packer() : null;
  }

  watch(entity: Entity): Watch {
    const watch: Watch = { stream: this, entity, shown: null, isStale: false, handle: 0 };
    this.known.set(entity, watch);
    this.markStale(watch);
    return watch;
  }

  markStale(watch: Watch): void {
    if (!watch.isStale) this.stale.push(watch);
    watch.isStale = true;
  }

  /** Tells the client to drop `gone`, and what has changed in the rest. The first message is a full sync. */
  send(now: number, gone: readonly Watch[], shared: SharedChanges): void {
    for (const { entity } of gone) this.known.delete(entity);
    const stale = gone.length > 0 ? this.stale.filter(({ entity }) => this.known.has(entity)) : this.stale;
    const full = !this.hasSent;
    if (!full && gone.length + stale.length === 0) return;
    this.hasSent = true;
    this.stale = [];
    for (const watch of stale) watch.isStale = false;
    const packed = this.packer && packedSync(this.packer, now, gone, stale, shared);
    if (packed === null) this.link.send('sync', plainSync(full, now, gone, stale));
    else if (!full) this.link.send('p', packed);
    // It keeps its usual name, so that what relays or watches a link sees a fresh start without unpacking.
    else this.link.send('sync', { now, full, packed });
  }
}

const plainSync = (full: boolean, now: number, gone: readonly Watch[], stale: readonly Watch[]): Sync => ({
  now,
  full: full || undefined,
  goneLifts: idsOf(gone, 'lift'),
  goneCompartments: idsOf(gone, 'compartment'),
  lifts: updatesOf(stale, 'lift'),
  compartments: updatesOf(stale, 'compartment'),
});

function packedSync(
  packer: Packer,
  now: number,
  gone: readonly Watch[],
  stale: readonly Watch[],
  shared: SharedChanges,
): Packed {
  const message = packer.begin(now);
  for (const { handle } of gone) {
    message.writeChange(handle, GONE);
    packer.freeHandle(handle);
  }
  for (const watch of stale) {
    const { entity, shown: before } = watch;
    const timeline = watch.stream.link.timelines && entity.kind === 'lift' ? entity.timeline : undefined;
    let known = shared.get(entity);
    if (!known || !isSameShown(known.before, before) || known.after.timeline !== timeline) {
      const after = { info: entity.info, status: known?.after.status ?? entity.shownStatus, timeline };
      known = { before, after, change: changeBetween(entity.kind, before, after) };
      shared.set(entity, known);
    }
    if (!before) watch.handle = packer.takeHandle();
    watch.shown = known.after;
    message.writeChange(watch.handle, known.change);
  }
  return message.end();
}
