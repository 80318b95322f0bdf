import { createNanoEvents } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import type { Vec3 } from '../../machines/math';
import type { Player } from '../engine/world/players';

/** Long enough for any older word of the player to have arrived. */
const REMEMBER_LEAVERS_MS = 30_000;

/** A host's word on a player's bucket and life. The latest wins, whichever node it came through. */
export interface Placement {
  readonly id: string;
  readonly at: number;
  /** Null once it has left. */
  readonly player: Player | null;
}

interface Entry extends Placement {
  readonly movedAt: number;
}

/** Every node's copy of who is in which bucket. Positions are fresh only at the host's node and at the owner. */
export class PlayerBook {
  readonly events = createNanoEvents<{
    placed: (id: string, before: number | undefined) => void;
    moved: (id: string, player: Player) => void;
  }>();
  /** This node's placements that Redis has not confirmed. */
  readonly unsaved = new Map<string, Placement>();
  private readonly entries = new Map<string, Entry>();
  private readonly inBuckets = new Map<number, Set<string>>();
  private readonly leftAt = new Map<string, number>();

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

  /** Stamped so that it wins over all that this node has heard. */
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
    this.leftAt.delete(id);
    if (player) {
      this.entries.set(id, { ...placement, movedAt: at });
      this.inBuckets.set(player.bucket, (this.inBuckets.get(player.bucket) ?? new Set()).add(id));
    } else this.rememberLeaver(id, at);
    this.events.emit('placed', id, before);
  }

  /** Ignored if the player has gone from that bucket since. */
  move(id: string, bucket: number, position: Vec3): void {
    const entry = this.entries.get(id);
    if (entry?.player?.bucket !== bucket) return;
    const player = { ...entry.player, position };
    this.entries.set(id, { ...entry, player, movedAt: this.clock.now() });
    this.events.emit('moved', id, player);
  }

  private stampOf(id: string): number {
    return this.entries.get(id)?.at ?? this.leftAt.get(id) ?? -Infinity;
  }

  private rememberLeaver(id: string, at: number): void {
    this.entries.delete(id);
    for (const [other, time] of this.leftAt) {
      if (at - time < REMEMBER_LEAVERS_MS) break;
      this.leftAt.delete(other);
    }
    this.leftAt.set(id, at);
  }
}
