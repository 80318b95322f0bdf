import type { Redis } from 'ioredis';
import type * as z from 'zod/mini';
import { compartmentSchema, liftSchema } from '../../../machines/building/schema';
import { readShape } from '../../../machines/building/reader/shape';
import type { Change } from '../../../machines/protocol/changes';
import { bucketNamed, subjectNamed, type Command } from '../../../machines/protocol/command';
import { refuse, type Result } from '../../../machines/protocol/result';
import { KEYS } from '../../store/redis/keys';
import { actsAsPlayer, type Principal } from '../../engine/world/admission';
import { mayBePlaced } from '../../engine/world/senders';
import { checkValue } from '../../engine/world/checkValue';
import type { NodeContext } from '../context';
import { lookUp, reserve, unreserve, type Kind } from '../directory';
import { HOME_BUCKET } from '../leases';
import type { Membership } from '../membership';

const MAX_CACHED_IDS = 200_000;

/** Call `undo` if the bucket refuses. It returns true if the bucket may have been the wrong one. */
export type Located = Result<{ readonly bucket: number; readonly undo?: (reason: string) => boolean }>;

/** One field of a definition, parsed as its bucket will parse it. Undefined if invalid, which any bucket reports. */
function fieldOf<Value>(schema: z.ZodMiniType<Value>, given: unknown): Value | undefined {
  const checked = checkValue(given, (value, report) => readShape(schema, value, report));
  return checked.ok ? checked.value : undefined;
}

const bucketIn = (definition: Record<string, unknown>): number =>
  fieldOf(liftSchema.shape.bucket, definition.bucket) ?? HOME_BUCKET;

/** Finds the bucket that a command is for. An unknown target goes to the home bucket, which refuses it. */
export class Locator {
  private readonly cached = new Map<string, number>();

  constructor(
    private readonly context: NodeContext,
    private readonly membership: Membership,
  ) {}

  bucketOfPlayer(id: string): number {
    return this.context.registry.get(id)?.bucket ?? HOME_BUCKET;
  }

  async locate(who: Principal, command: Command): Promise<Located> {
    // A player reaches only its own bucket, and must learn nothing of the others.
    if (actsAsPlayer(who)) return { ok: true, bucket: this.bucketOfPlayer(who.id) };
    const subject = subjectNamed(command);
    if (subject?.kind === 'bank')
      return this.running(
        bucketNamed(command) ?? (mayBePlaced(who) ? this.bucketOfPlayer(who.id) : HOME_BUCKET),
      );
    if (subject) return this.find(subject.kind, subject.id);
    if (command.do === 'apply') return this.locateSet(command.changes, command.dryRun ?? false);
    if (command.do === 'withdraw') return this.running(parseInt(command.set) || HOME_BUCKET);
    if (!('definition' in command)) return { ok: true, bucket: HOME_BUCKET };
    const { definition } = command;
    // An id that the bucket makes up includes the bucket's number, so it needs no reservation.
    if (command.do === 'adopt' && definition.id === undefined)
      return { ok: true, bucket: bucketIn(definition) };
    if (command.do === 'adopt' || command.do === 'define')
      return this.claim('lift', fieldOf(liftSchema.shape.id, definition.id), bucketIn(definition));
    const { lift } = definition;
    const place: Located =
      typeof lift === 'string'
        ? await this.find('lift', lift, false)
        : { ok: true, bucket: bucketIn(definition) };
    return place.ok
      ? this.claim('compartment', fieldOf(compartmentSchema.shape.id, definition.id), place.bucket)
      : place;
  }

  async find(kind: Kind, id: string, mayUseCache = true): Promise<Located> {
    const key = `${kind} ${id}`;
    const known = mayUseCache ? this.cached.get(key) : undefined;
    // It may have been removed since, and made again in another bucket.
    const undo = (reason: string): boolean => {
      if (reason === 'unknown_lift') this.cached.delete(key);
      return reason === 'unknown_lift';
    };
    if (known !== undefined) return { ok: true, bucket: known, undo };
    return this.withRedis(async (redis) => {
      const bucket = (await lookUp(redis, kind, id)) ?? this.context.listedIn[kind].get(id);
      if (this.cached.size >= MAX_CACHED_IDS) this.cached.clear();
      if (bucket !== undefined) this.cached.set(key, bucket);
      return { ok: true, bucket: bucket ?? HOME_BUCKET };
    });
  }

  /** The bucket if it is running, or else the home bucket, so that a read never starts a bucket. */
  async running(bucket: number): Promise<Located> {
    if (this.membership.member?.roster.owners.has(bucket)) return { ok: true, bucket };
    return this.withRedis(async (redis) => ({
      ok: true,
      bucket: (await redis.hexists(KEYS.owners, String(bucket))) ? bucket : HOME_BUCKET,
    }));
  }

  /** A bucket is the most that one write covers, so a set that spans two is refused whole. */
  private locateSet(changes: readonly Change[], isDryRun: boolean): Promise<Located> {
    return this.withRedis(async (redis) => {
      const homeOf = async ({ kind, id, after }: Change): Promise<(number | undefined)[]> => {
        if (kind !== 'lift' && kind !== 'compartment') return [HOME_BUCKET];
        const lift = after?.lift;
        const next =
          typeof lift === 'string' ? lookUp(redis, 'lift', lift) : after ? bucketIn(after) : undefined;
        return [await lookUp(redis, kind, id), await next];
      };
      const homes = (await Promise.all(changes.map(homeOf))).flat();
      const buckets = [...new Set(homes.filter((home) => home !== undefined))].sort((a, b) => a - b);
      if (buckets.length > 1)
        return refuse(
          'invalid',
          `On Redis a set must keep to one bucket, and this one spans ${buckets.join(' and ')}, so nothing was applied. Apply each bucket's part by itself. Profiles and the name belong to bucket ${HOME_BUCKET}.`,
        );
      if (
        changes.some(({ kind, after }) => kind === 'profile' && !after) &&
        (await redis.hlen(KEYS.owners)) > 1
      )
        return refuse('invalid', 'On Redis a profile cannot be removed while other buckets may use it.');
      const [bucket = HOME_BUCKET] = buckets;
      if (isDryRun) return { ok: true, bucket };
      const claims = await Promise.all(
        changes.flatMap(({ kind, id, after }) =>
          after && (kind === 'lift' || kind === 'compartment') ? [this.claim(kind, id, bucket)] : [],
        ),
      );
      function undo(reason: string): boolean {
        for (const claim of claims) if (claim.ok) claim.undo?.(reason);
        return false;
      }
      // Reservations run out by themselves.
      return claims.find((claim) => !claim.ok) ?? { ok: true, bucket, undo };
    });
  }

  /** Ids are unique across the service, so one is reserved before any bucket may create it. */
  private async claim(kind: Kind, id: string | undefined, bucket: number): Promise<Located> {
    if (id === undefined) return { ok: true, bucket: HOME_BUCKET };
    this.cached.delete(`${kind} ${id}`);
    return this.withRedis(async (redis) => {
      const holder = await reserve(redis, kind, id, bucket);
      if (holder !== bucket)
        return refuse(
          'conflict',
          `The ${kind} "${id}" is in bucket ${holder}. Remove it to change its bucket.`,
        );
      function undo(reason: string): boolean {
        // A reservation also runs out by itself.
        if (reason !== 'unavailable') unreserve(redis, kind, id ?? '', bucket).catch(() => undefined);
        return false;
      }
      return { ok: true, bucket, undo };
    });
  }

  private async withRedis(ask: (redis: Redis) => Promise<Located>): Promise<Located> {
    const member = await this.membership.current();
    return member
      ? ask(member.redis).catch((cause: unknown) => this.membership.refusal(cause))
      : this.membership.refusal();
  }
}
