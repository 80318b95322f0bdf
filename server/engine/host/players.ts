import * as z from 'zod/mini';
import { InputError } from '../../../machines/errors';
import { pointSchema } from '../../../machines/protocol/fields';
import { readOptions } from '../parse';
import type { Service } from '../service';
import { withoutElimination, type Player } from '../world/players';

export interface PlayerTable {
  /** Changes the given fields. A new player needs a position, and is alive in bucket 0 by default. Throws on bad values. */
  set(id: string, player: Partial<Player>): void;
  get(id: string): Player | undefined;
  delete(id: string): void;
  all(): (Player & { readonly id: string })[];
}

export const playerSchema = z.object({
  position: pointSchema,
  bucket: z.int().check(z.gte(0)),
  alive: z.boolean(),
});

const changeSchema = z.object({
  ...z.partial(playerSchema).shape,
  // So that an entry of `all()` can be given back.
  id: z.optional(z.unknown()),
});

const plain = ({ position, bucket, alive }: Player): Player => ({ position, bucket, alive });

export const playerTable = (players: Service['players']): PlayerTable => ({
  set(id, player) {
    if (typeof id !== 'string' || id === '')
      throw new InputError("A player's id must be a string: the one that authenticate gives.");
    const owner = `Player "${id}"`;
    const before = players.get(id);
    const kept = before && withoutElimination(before);
    const {
      position = kept?.position,
      bucket = kept?.bucket ?? 0,
      alive = kept?.alive ?? true,
    } = readOptions(owner, changeSchema, player);
    if (!position) throw new InputError(`${owner} is new, and so needs a position.`);
    players.set(id, { position, bucket, alive }, player.position !== undefined);
  },
  get(id) {
    const player = players.get(id);
    return player && plain(player);
  },
  delete: (id) => players.delete(id),
  all: () => players.all().map((player) => ({ id: player.id, ...plain(player) })),
});
