import type { Player } from '../../engine/world/players';
import { savePlacements } from '../placements';
import type { Gateway } from './gateway';

/** The host's table of players. Every node hears of a player's bucket and life, and only the owner of each step. */
export class ClusterPlayers {
  private readonly moved = new Map<number, Set<string>>();
  private readonly unsent = new Set<string>();
  private isFlushDue = false;

  constructor(private readonly gateway: Gateway) {
    const { book } = gateway.context;
    book.events.on('placed', (id) => {
      for (const follow of [...(gateway.onPlaced.get(id) ?? [])]) follow();
    });
    gateway.router.membership.events.on('joined', () => {
      for (const id of book.unsaved.keys()) this.unsent.add(id);
      this.flush();
    });
  }

  /** The owner also knows where riders have walked. */
  get(id: string): Player | undefined {
    const placed = this.gateway.context.book.get(id);
    const owned = this.gateway.router.membership.member?.owner.bucket(placed?.bucket);
    return owned?.authority.world.players.get(id) ?? placed;
  }

  all(): (Player & { readonly id: string })[] {
    return this.gateway.context.book.ids().flatMap((id) => {
      const player = this.get(id);
      return player ? [{ id, ...player }] : [];
    });
  }

  set(id: string, player: Player): void {
    const { bucket, alive, position } = player;
    const before = this.get(id);
    if (before?.bucket !== bucket || before.alive !== alive) {
      this.place(id, player);
      return;
    }
    this.gateway.context.book.move(id, bucket, position);
    if (this.gateway.router.membership.member?.owner.bucket(bucket)) return;
    this.moved.set(bucket, (this.moved.get(bucket) ?? new Set()).add(id));
    this.flushSoon();
  }

  delete(id: string): void {
    if (this.get(id)) this.place(id, null);
  }

  private place(id: string, player: Player | null): void {
    this.gateway.context.book.place(id, player);
    if (player) this.gateway.router.need(player.bucket);
    this.unsent.add(id);
    this.flushSoon();
  }

  /** Within the turn, so that it is on its way before any request that the host makes next. */
  private flushSoon(): void {
    if (this.isFlushDue) return;
    this.isFlushDue = true;
    queueMicrotask(() => {
      this.isFlushDue = false;
      this.flush();
    });
  }

  private flush(): void {
    const { router, context } = this.gateway;
    this.sendPlacements();
    for (const [bucket, ids] of this.moved) {
      void router.call(bucket, () => ({
        do: 'move',
        players: [...ids].flatMap((id) => {
          const player = context.book.get(id);
          return player?.bucket === bucket ? [[id, player.position] as const] : [];
        }),
      }));
    }
    this.moved.clear();
  }

  private sendPlacements(): void {
    const { member } = this.gateway.router.membership;
    const { unsaved } = this.gateway.context.book;
    const placements = [...this.unsent].flatMap((id) => unsaved.get(id) ?? []);
    this.unsent.clear();
    if (!member || placements.length === 0) return;
    savePlacements(member.redis, placements).then(
      () => {
        for (const placement of placements)
          if (unsaved.get(placement.id) === placement) unsaved.delete(placement.id);
      },
      (cause: unknown) => member.fail(cause),
    );
    member.bus.announce({ type: 'placed', placements });
  }
}
