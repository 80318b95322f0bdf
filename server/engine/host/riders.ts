import * as z from 'zod/mini';
import { InputError } from '../../../machines/errors';
import type { Level } from '../../../machines/rider/space/level';
import { setLevel } from '../levels';
import type { Vec3 } from '../../../machines/math';
import { pointSchema } from '../../../machines/protocol/fields';
import { OK, refuse, type Result } from '../../../machines/protocol/result';
import { parse } from '../parse';
import type { Service } from '../service';
import type { RideHub } from '../sessions/rideHub';
import type { Notice } from '../world/riders/notices';
import type { Rider, RiderState } from '../world/riders/rider';
import type { Riders } from '../world/riders/riders';
import type { RiderSettings } from '../world/riders/settings';

/** The riders that run in this process. On Redis, those are the ones in the buckets that this node owns. */
export interface RiderTable {
  get(id: string): RiderState | undefined;
  all(): RiderState[];
  /** Gives a bucket, by default 0, a level of its own from the next step on. Null takes it away. */
  setLevel(level: Partial<Level> | null, bucket?: number): void;
  /** Puts the feet at a place in the world, aboard if a cabin is there. */
  teleport(id: string, position: Vec3): Result;
  damage(id: string, amount: number): Result;
  /** Up to full health. */
  heal(id: string, amount: number): Result;
}

const placeSchema = z.object({ position: pointSchema });
const amountSchema = z.object({ amount: z.number().check(z.gt(0)) });

function checkOn(settings: RiderSettings | null): RiderSettings {
  if (!settings) throw new InputError('Riders are off. Give the option riders: true.');
  return settings;
}

const whyOut = ({ id, life }: Rider): string =>
  life.status.isEliminated
    ? `Rider "${id}" is eliminated, until it respawns. The hook chooseSpawn says where.`
    : `Rider "${id}" is stopped, since its player was set to alive: false.`;

export const riderNotices =
  (service: Service, settings: RiderSettings | null) =>
  (hear: (notice: Notice) => void): (() => void) => {
    checkOn(settings);
    return service.events.on('riderNoticed', hear);
  };

export function riderTable(service: Service, settings: RiderSettings | null): RiderTable {
  function hubs(): RideHub[] {
    checkOn(settings);
    return service.rides();
  }

  function absence(id: string): Result {
    const bucket = service.players.get(id)?.bucket;
    const isElsewhere = bucket !== undefined && service.ownsBucket?.(bucket) === false;
    return isElsewhere
      ? refuse(
          'unavailable',
          `Player "${id}" is in bucket ${bucket}, which this node does not run. Ask its owner.`,
        )
      : refuse('invalid', `There is no rider "${id}" here.`);
  }

  function actOn<Given>(
    id: string,
    checked: Result<{ value: Given }>,
    act: (riders: Riders, rider: Rider, given: Given, now: number) => Result,
  ): Result {
    const hub = hubs().find(({ riders }) => riders.all.has(id));
    const rider = hub?.riders.all.get(id);
    if (!checked.ok) return checked;
    if (!hub || !rider) return absence(id);
    const result = act(hub.riders, rider, checked.value, hub.authority.catchUp());
    return !result.ok && result.reason === 'not_alive' ? refuse('not_alive', whyOut(rider)) : result;
  }

  return {
    get: (id) => hubs().flatMap(({ riders }) => riders.all.get(id) ?? [])[0]?.state,
    setLevel: (level, bucket = 0) => setLevel('riders.setLevel', checkOn(settings).levels, level, bucket),
    all: () => hubs().flatMap(({ riders }) => [...riders.all.values()].map(({ state }) => state)),
    teleport: (id, position) =>
      actOn(id, parse(placeSchema, { position }), (riders, rider, given, now) =>
        riders.teleport(rider, given.position, now),
      ),
    damage: (id, amount) =>
      actOn(id, parse(amountSchema, { amount }), (riders, rider, _, now) =>
        riders.hurt(rider, { by: null, weapon: null, damage: amount }, now),
      ),
    heal: (id, amount) =>
      actOn(
        id,
        parse(amountSchema, { amount }),
        (_riders, { life }, _, at) => life.send({ type: 'HEAL', amount, at }).refused ?? OK,
      ),
  };
}
