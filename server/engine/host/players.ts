import * as z from 'zod/mini';
import { InputError } from '../../../machines/errors';
import { pointSchema } from '../../../machines/protocol/fields';
import { parse } from '../parse';
import type { Service } from '../service';
import { withoutElimination, type Player } from '../world/players';
import { knownFields } from './knownFields';

export interface PlayerTable {
  /** Changes the given fields. A new player needs a position, and is alive in bucket 0 by default. Throws on bad values. */
  set(id: string, player: Partial<Player>): void;
  get(id: string): Player | undefined;
  delete(id: string): void;
  all(): (Player & { readonly id: string })[];
}

const playerSchema = z.object({
  position: pointSchema,
  bucket: z.int().check(z.gte(0)),
  alive: z.boolean(),
});

/** With `id`, so that an entry of `all()` can be given back. */
const KEYS = [...Object.keys(playerSchema.shape), 'id'];

const plain = ({ position, bucket, alive }: Player): Player => ({ position, bucket, alive });

export const playerTable = (players: Service['players']): PlayerTable => ({
  set(id, player) {
    if (typeof id !== 'string' || id === '')
      throw new InputError("A player's id must be a string: the one that authenticate gives.");
    const owner = `Player "${id}"`;
    const given = knownFields(owner, player, KEYS);
    const before = players.get(id);
    if (!before && !given.position) throw new InputError(`${owner} is new, and so needs a position.`);
    const kept = before ? withoutElimination(before) : { bucket: 0, alive: true };
    const parsed = parse(playerSchema, { ...kept, ...given });
    if (!parsed.ok) {
      const hint = parsed.message.startsWith('position') ? ' Give the array [x, y, z], with z up.' : '';
      throw new InputError(`${owner}: ${parsed.message}${hint}`);
    }
    players.set(id, parsed.value);
  },
  get(id) {
    const player = players.get(id);
    return player && plain(player);
  },
  delete: (id) => players.delete(id),
  all: () => players.all().map((player) => ({ id: player.id, ...plain(player) })),
});
