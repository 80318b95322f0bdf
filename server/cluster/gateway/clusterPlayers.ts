import type { Player } from '../../engine/world/players';
import { savePlacements } from '../playerRegistry';
import type { Gateway } from './forwarder';

/** The host's `players` API. Changes of bucket or `alive` go to every node, and moves only to the bucket's owner. */
export class ClusterPlayers {
  private readonly moved = new Map<number, Set<string>>();
  private readonly unsent = new Set<string>();
  private isFlushDue = false;

  constructor(private readonly gateway: Gateway) {
    const { registry } = gateway.context;
    registry.events.on('placed', (id) => {
      for (const follow of [...(gateway.onPlaced.get(id) ?? [])]) follow();
    });
    gateway.router.membership.events.on('joined', () => {
      for (const id of registry.unsaved.keys()) this.unsent.add(id);
      this.flush();
    });
  }

  /** The owner also knows where riders have walked. */
  get(id: string): Player | undefined {
    const placed = this.gateway.context.registry.get(id);
    const owned = this.gateway.router.membership.member?.owner.bucket(placed?.bucket);
    return owned?.authority.world.players.get(id) ?? placed;
  }

  all(): (Player & { readonly id: string })[] {
    return this.gateway.context.registry.ids().flatMap((id) => {
      const player = this.get(id);
      return player ? [{ id, ...player }] : [];
    });
  }

  set(id: string, player: Player, isMoved = true): void {
    const { bucket, alive, position } = player;
    const before = this.get(id);
    const isPlaced = before?.bucket !== bucket || before.alive !== alive;
    if (isPlaced) this.place(id, player);
    // A placement leaves a rider where it stands in its bucket.
    const mayRide = this.gateway.context.riders !== null && (before?.bucket ?? bucket) === bucket;
    if (!isMoved || (isPlaced && !mayRide)) return;
    this.gateway.context.registry.move(id, bucket, position);
    if (this.gateway.router.membership.member?.owner.bucket(bucket)) return;
    this.moved.set(bucket, (this.moved.get(bucket) ?? new Set()).add(id));
    this.flushSoon();
  }

  delete(id: string): void {
    if (this.get(id)) this.place(id, null);
  }

  private place(id: string, player: Player | null): void {
    this.gateway.context.registry.place(id, player);
    if (player) this.gateway.router.need(player.bucket);
    this.unsent.add(id);
    this.flushSoon();
  }

  /** In a microtask, so that the update is sent before the host's next request. */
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
          const player = context.registry.get(id);
          return player?.bucket === bucket ? [[id, player.position] as const] : [];
        }),
      }));
    }
    this.moved.clear();
  }

  private sendPlacements(): void {
    const { member } = this.gateway.router.membership;
    const { unsaved } = this.gateway.context.registry;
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
