import type { Update } from '../../machines/protocol/messages';

export interface Known<Info, Status> {
  readonly info: Info;
  readonly status: Status;
}

export type Change<Entry> =
  | { readonly type: 'streamedIn' | 'streamedOut'; readonly entry: Entry }
  | { readonly type: 'updated'; readonly entry: Entry; readonly before: Entry };

/** The fields of an unpacked status stand in the order in which they came, which says nothing. */
const textOf = ({ info, status }: Known<unknown, object>): string =>
  JSON.stringify([info, Object.entries(status).sort()]);

/** The client's copy of one kind of entity. It keeps the newest revision of each, and decides nothing. */
export class Replica<Info, Status extends { readonly revision: number }> {
  readonly entries = new Map<string, Known<Info, Status>>();

  apply(
    updates: readonly Update<Info, Status>[],
    full: boolean,
    gone: readonly string[] = [],
  ): Change<Known<Info, Status>>[] {
    const changes: Change<Known<Info, Status>>[] = [];
    const listed = full && new Set(updates.map(({ id }) => id));
    for (const id of listed ? [...this.entries.keys()].filter((known) => !listed.has(known)) : gone) {
      const entry = this.entries.get(id);
      if (!entry) continue;
      this.entries.delete(id);
      changes.push({ type: 'streamedOut', entry });
    }
    for (const { id, info: sentInfo, status } of updates) {
      const before = this.entries.get(id);
      const info = sentInfo ?? before?.info;
      // A full sync wins wherever it differs: a server that keeps nothing starts its revisions again.
      if (!info || (before && !full && status.revision < before.status.revision)) continue;
      const entry = { info, status };
      // An edit, such as a vehicle's new place, changes `info` under the same revision.
      const isSameRevision = status.revision === before?.status.revision;
      if (isSameRevision && (!sentInfo || textOf(entry) === textOf(before))) continue;
      this.entries.set(id, entry);
      changes.push(before ? { type: 'updated', entry, before } : { type: 'streamedIn', entry });
    }
    return changes;
  }
}
