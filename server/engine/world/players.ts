import { createNanoEvents } from 'nanoevents';
import type { Vec3 } from '../../../machines/math';

export interface Player {
  readonly position: Vec3;
  readonly bucket: number;
  readonly alive: boolean;
}

/** Where the host says that its players are. A client never reports its own position. */
export class Players {
  readonly events = createNanoEvents<{ changed: (id: string) => void }>();
  private readonly byId = new Map<string, Player>();

  get(id: string): Player | undefined {
    return this.byId.get(id);
  }

  all(): (Player & { readonly id: string })[] {
    return [...this.byId].map(([id, player]) => ({ id, ...player }));
  }

  set(id: string, player: Player): void {
    this.byId.set(id, player);
    this.events.emit('changed', id);
  }

  /** For a small move that a later `set` will announce. */
  setQuietly(id: string, player: Player): void {
    this.byId.set(id, player);
  }

  delete(id: string): void {
    if (this.byId.delete(id)) this.events.emit('changed', id);
  }
}

/** A symbol, so that it goes with every copy of the player, and into no message. */
const ELIMINATED = Symbol('eliminated');

type Marked = Player & { readonly [ELIMINATED]?: true };

/** A player whom the host reports as alive, while its rider waits to respawn. */
export const eliminated = (player: Player): Marked => ({ ...player, alive: false, [ELIMINATED]: true });

export const isEliminated = (player: Player): boolean => ELIMINATED in player;

/** The player as the host reported it, whatever has happened to its rider. */
export const withoutElimination = (player: Player): Player =>
  isEliminated(player) ? { position: player.position, bucket: player.bucket, alive: true } : player;
