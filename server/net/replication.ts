import type { Update } from '../../machines/protocol/messages';
import type { Authority } from '../authority';
import type { Entity } from '../world/world';
import type { ServerLink } from './link';

const FLUSH_MS = 50;

function updatesOf<Info extends { id: string }, Status>(
  entities: readonly { info: Info; status: Status }[],
  isNews: (info: Info) => boolean,
): Update<Info, Status>[] | undefined {
  if (entities.length === 0) return undefined;
  return entities.map(({ info, status }) => ({ id: info.id, info: isNews(info) ? info : undefined, status }));
}

/** Keeps each link up to date. It queues which entities changed, never messages, so a backlog cannot grow. */
export class Replication {
  private readonly stale = new Map<ServerLink, Set<Entity>>();
  private readonly sentInfos = new WeakMap<ServerLink, WeakSet<object>>();
  private cancelFlush: (() => void) | null = null;

  constructor(private readonly authority: Authority) {
    authority.world.events.on('changed', (entity) => {
      for (const entities of this.stale.values()) entities.add(entity);
      if (this.stale.size > 0) this.flushSoon();
    });
  }

  join(link: ServerLink): void {
    const { lifts, compartments } = this.authority.world;
    this.send(link, [...lifts.values(), ...compartments.values()], true);
    this.stale.set(link, new Set());
  }

  leave(link: ServerLink): void {
    this.stale.delete(link);
    if (this.stale.size > 0) return;
    this.cancelFlush?.();
    this.cancelFlush = null;
  }

  flush(link: ServerLink): void {
    const entities = this.stale.get(link);
    if (!entities?.size) return;
    this.send(link, [...entities], false);
    entities.clear();
  }

  private flushSoon(): void {
    this.cancelFlush ??= this.authority.clock.after(FLUSH_MS, () => {
      this.cancelFlush = null;
      for (const link of this.stale.keys()) {
        if (link.congested) this.flushSoon();
        else this.flush(link);
      }
    });
  }

  private send(link: ServerLink, entities: readonly Entity[], full: boolean): void {
    const sent = this.sentInfos.get(link) ?? new WeakSet();
    this.sentInfos.set(link, sent);
    const isNews = (info: object): boolean => !sent.has(info) && Boolean(sent.add(info));
    link.send('sync', {
      now: this.authority.clock.now(),
      full: full || undefined,
      lifts: updatesOf(
        entities.filter((entity) => entity.kind === 'lift'),
        isNews,
      ),
      compartments: updatesOf(
        entities.filter((entity) => entity.kind === 'compartment'),
        isNews,
      ),
    });
  }
}
