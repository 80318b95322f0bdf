import type { Redis } from 'ioredis';
import type { Vec3 } from '../../../machines/math';
import type { Backend } from '../../engine/sessions/backend';
import type { FencedWriter } from '../../store/redis/fencedWriter';
import { KEYS } from '../../store/redis/keys';
import type { NodeContext } from '../context';

/** Players move far too often to store each step. */
const SAVE_EVERY_MS = 1000;

export type SavedPositions = ReadonlyMap<string, { readonly at: number; readonly position: Vec3 }>;

export async function fetchPositions(redis: Redis, bucket: number): Promise<SavedPositions> {
  const saved = Object.entries(await redis.hgetall(KEYS.table(bucket, 'positions')));
  return new Map(saved.map(([id, json]) => [JSON.parse(id), JSON.parse(json)] as [string, never]));
}

/** Copies a bucket's players from the registry into its world, and saves their positions for the next owner. */
export class BucketPlayers {
  private readonly unsaved = new Set<string>();
  private cancelSave: (() => void) | null = null;

  constructor(
    private readonly context: NodeContext,
    private readonly backend: Backend,
    private readonly writer: FencedWriter,
    saved: SavedPositions,
  ) {
    const { registry } = context;
    const { players } = backend.authority.world;
    for (const id of registry.idsIn(writer.fence.bucket)) {
      const last = saved.get(id);
      this.follow(id);
      if (last && last.at > registry.movedAt(id)) this.move(id, last.position);
    }
    for (const id of saved.keys()) if (!players.get(id)) this.note(id);
    players.events.on('changed', (id) => this.note(id));
  }

  follow(id: string): void {
    const { players } = this.backend.authority.world;
    const player = this.context.registry.get(id);
    // Another node's idea of where a rider stands is stale. If the host gave a position, a move follows.
    const ridden = this.backend.rides?.riders.all.get(id)?.position;
    if (player?.bucket === this.writer.fence.bucket)
      players.set(id, { ...player, position: ridden ?? player.position });
    else {
      this.backend.rides?.evict(id);
      players.delete(id);
    }
  }

  move(id: string, position: Vec3): void {
    const { players } = this.backend.authority.world;
    const player = players.get(id);
    if (player) players.set(id, { ...player, position });
  }

  save(): void {
    const { writer, unsaved, context } = this;
    this.cancelSave?.();
    this.cancelSave = null;
    const hash = KEYS.table(writer.fence.bucket, 'positions');
    for (const id of unsaved) {
      const position = this.backend.authority.world.players.get(id)?.position;
      if (position)
        writer.add('HSET', hash, JSON.stringify(id), JSON.stringify({ at: context.clock.now(), position }));
      else writer.add('HDEL', hash, JSON.stringify(id));
    }
    unsaved.clear();
    // Commit first, so that other steps queued in the writer are stored with the world's changes.
    this.backend.authority.commit();
    writer.send();
  }

  private note(id: string): void {
    this.unsaved.add(id);
    this.cancelSave ??= this.context.realClock.after(SAVE_EVERY_MS, () => this.save());
  }
}
