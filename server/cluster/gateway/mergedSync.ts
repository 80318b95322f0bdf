import type { Sync, Update } from '../../../machines/protocol/messages';

/** Merges the updates of one kind of entity: which bucket each came from, and what the client has yet to be sent. */
class EntityMerger<Info, Status extends { readonly revision: number }> {
  private readonly shown = new Map<string, { readonly bucket: number; readonly revision: number }>();
  private readonly idsIn = new Map<number, Set<string>>();
  private readonly gone = new Set<string>();
  private readonly updates = new Map<string, Update<Info, Status>>();

  add(
    bucket: number,
    isFull: boolean,
    gone: readonly string[] = [],
    updates: readonly Update<Info, Status>[] = [],
  ): void {
    const listed = new Set(isFull ? updates.map(({ id }) => id) : []);
    const leaving = isFull ? [...(this.idsIn.get(bucket) ?? [])].filter((id) => !listed.has(id)) : gone;
    for (const id of leaving) if (this.shown.get(id)?.bucket === bucket) this.remove(id);
    for (const update of updates) {
      const { id, status } = update;
      const before = this.shown.get(id);
      if (before?.bucket !== bucket && !update.info) continue;
      // A client ignores a lower revision, unless the entity has gone in between.
      if (before && (before.bucket !== bucket || status.revision < before.revision)) this.remove(id);
      this.shown.set(id, { bucket, revision: status.revision });
      this.idsIn.set(bucket, (this.idsIn.get(bucket) ?? new Set()).add(id));
      this.updates.set(id, { id, info: update.info ?? this.updates.get(id)?.info, status });
    }
  }

  take(): [gone: string[] | undefined, updates: Update<Info, Status>[] | undefined] {
    const [gone, updates] = [[...this.gone], [...this.updates.values()]];
    this.gone.clear();
    this.updates.clear();
    return [gone.length > 0 ? gone : undefined, updates.length > 0 ? updates : undefined];
  }

  private remove(id: string): void {
    const bucket = this.shown.get(id)?.bucket ?? NaN;
    const ids = this.idsIn.get(bucket);
    if (ids?.delete(id) && ids.size === 0) this.idsIn.delete(bucket);
    this.shown.delete(id);
    this.updates.delete(id);
    this.gone.add(id);
  }
}

type MergerOf<Field extends 'lifts' | 'compartments'> =
  NonNullable<Sync[Field]>[number] extends Update<infer Info, infer Status extends { revision: number }>
    ? EntityMerger<Info, Status>
    : never;

/** Makes one stream out of many buckets' streams. A bucket's full sync replaces that bucket alone. */
export class MergedSync {
  private readonly lifts: MergerOf<'lifts'> = new EntityMerger();
  private readonly compartments: MergerOf<'compartments'> = new EntityMerger();

  add(bucket: number, sync: Omit<Sync, 'now'>): void {
    const isFull = sync.full === true;
    this.lifts.add(bucket, isFull, sync.goneLifts, sync.lifts);
    this.compartments.add(bucket, isFull, sync.goneCompartments, sync.compartments);
  }

  /** The updates since the last call, or null if there are none. Only the first may be `full`. */
  take(now: number, full: boolean): Sync | null {
    const [[goneLifts, lifts], [goneCompartments, compartments]] = [
      this.lifts.take(),
      this.compartments.take(),
    ];
    if (full) return { now, full, lifts, compartments };
    const hasUpdates = (goneLifts ?? goneCompartments ?? lifts ?? compartments) !== undefined;
    return hasUpdates ? { now, goneLifts, goneCompartments, lifts, compartments } : null;
  }
}
