import type { Redis } from 'ioredis';
import { createNanoEvents } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import type { Vec3 } from '../../machines/math';
import type { Player } from '../engine/world/players';
import { KEYS } from '../store/redis/keys';
import { script } from '../store/redis/scripts';

/** How long a deleted player is remembered, so that an older placement that arrives late cannot bring it back. */
const REMEMBER_DELETED_MS = 30_000;

/** A host's update of a player's bucket, or of whether it is alive. The latest wins, whichever node sent it. */
export interface Placement {
  readonly id: string;
  readonly at: number;
  /** Null if the player was deleted. */
  readonly player: Player | null;
}

interface Entry extends Placement {
  readonly movedAt: number;
}

/**
 * Every node's copy of which player is in which bucket. Positions are current only on the node that sets them and
 * on the bucket's owner.
 */
export class PlayerRegistry {
  readonly events = createNanoEvents<{
    placed: (id: string, before: number | undefined) => void;
    moved: (id: string, player: Player) => void;
  }>();
  /** This node's placements that Redis has not confirmed. */
  readonly unsaved = new Map<string, Placement>();
  private readonly entries = new Map<string, Entry>();
  private readonly inBuckets = new Map<number, Set<string>>();
  private readonly deletedAt = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  get(id: string): Player | undefined {
    return this.entries.get(id)?.player ?? undefined;
  }

  ids(): string[] {
    return [...this.entries.keys()];
  }

  idsIn(bucket: number): string[] {
    return [...(this.inBuckets.get(bucket) ?? [])];
  }

  movedAt(id: string): number {
    return this.entries.get(id)?.movedAt ?? -Infinity;
  }

  placementOf(id: string): Placement | undefined {
    const entry = this.entries.get(id);
    return entry && { id, at: entry.at, player: entry.player };
  }

  /** Timestamped later than any placement of this player that this node has seen. */
  place(id: string, player: Player | null): void {
    const placement = { id, player, at: Math.max(this.clock.now(), this.stampOf(id) + 0.001) };
    this.unsaved.set(id, placement);
    this.accept(placement);
  }

  accept(placement: Placement): void {
    const { id, at, player } = placement;
    if (at <= this.stampOf(id)) return;
    const before = this.get(id)?.bucket;
    const neighbours = this.inBuckets.get(before ?? NaN);
    if (neighbours?.delete(id) && neighbours.size === 0) this.inBuckets.delete(before ?? NaN);
    this.deletedAt.delete(id);
    if (player) {
      this.entries.set(id, { ...placement, movedAt: at });
      this.inBuckets.set(player.bucket, (this.inBuckets.get(player.bucket) ?? new Set()).add(id));
    } else this.rememberDeletion(id, at);
    this.events.emit('placed', id, before);
  }

  /** Ignored if the player has left that bucket since. */
  move(id: string, bucket: number, position: Vec3): void {
    const entry = this.entries.get(id);
    if (entry?.player?.bucket !== bucket) return;
    const player = { ...entry.player, position };
    this.entries.set(id, { ...entry, player, movedAt: this.clock.now() });
    this.events.emit('moved', id, player);
  }

  private stampOf(id: string): number {
    return this.entries.get(id)?.at ?? this.deletedAt.get(id) ?? -Infinity;
  }

  private rememberDeletion(id: string, at: number): void {
    this.entries.delete(id);
    for (const [other, time] of this.deletedAt) {
      if (at - time < REMEMBER_DELETED_MS) break;
      this.deletedAt.delete(other);
    }
    this.deletedAt.set(id, at);
  }
}

const saveScript = script(
  'savePlacements',
  `
for index = 1, #ARGV, 3 do
  local id, at, placement = unpack(ARGV, index, index + 2)
  local held = call('HGET', '${KEYS.players}', id)
  if not held or tonumber(string.match(held, '^{"at":([^,]+)')) <= tonumber(at) then
    if placement == '' then call('HDEL', '${KEYS.players}', id) else call('HSET', '${KEYS.players}', id, placement) end
  end
end`,
);

export const savePlacements = (redis: Redis, placements: readonly Placement[]): Promise<unknown> =>
  saveScript(
    redis,
    placements.flatMap(({ id, at, player }) => [
      JSON.stringify(id),
      at,
      player ? JSON.stringify({ at, id, player }) : '',
    ]),
  );

/** Loads the players from Redis. The node is already subscribed, so any newer placement arrives over the bus. */
export async function loadPlacements(redis: Redis, registry: PlayerRegistry): Promise<void> {
  const missing = new Map(registry.ids().map((id) => [id, registry.placementOf(id)]));
  for (const json of await redis.hvals(KEYS.players)) {
    const placement = JSON.parse(json) as Placement;
    missing.delete(placement.id);
    registry.accept(placement);
  }
  for (const [id, known] of missing)
    if (known && !registry.unsaved.has(id)) registry.accept({ id, at: known.at + 0.001, player: null });
}
