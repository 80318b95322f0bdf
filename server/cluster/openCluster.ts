import { createNanoEvents } from 'nanoevents';
import type { Building, CompartmentDefinition, LiftDefinition } from '../../machines/building/building';
import { InputError } from '../../machines/errors';
import type { OpenedService, ServiceSetup } from '../engine/service';
import { systemClock } from '../engine/systemClock';
import type { ServerOptions } from '../serverOptions';
import { shownRedisUrl } from '../store/redis/connection';
import { KEYS } from '../store/redis/keys';
import { clusterService } from './clusterService';
import type { NodeContext } from './context';
import { HOME_BUCKET } from './leases';
import { Membership } from './membership';
import { PlayerRegistry } from './playerRegistry';
import { SharedClock } from './sharedClock';

interface Share extends Building {
  readonly lifts: LiftDefinition[];
  readonly compartments: CompartmentDefinition[];
}

function sharesOf(building: Building): Map<number, Building> {
  const empty = (): Share => ({ ...building, lifts: [], compartments: [] });
  const shares = new Map([[HOME_BUCKET, empty()]]);
  function shareOf(bucket: number): Share {
    const share = shares.get(bucket) ?? empty();
    shares.set(bucket, share);
    return share;
  }
  for (const lift of building.lifts) shareOf(lift.bucket).lifts.push(lift);
  for (const box of building.compartments) shareOf(box.bucket).compartments.push(box);
  return shares;
}

const bucketsById = (listed: readonly { id: string; bucket: number }[]): Map<string, number> =>
  new Map(listed.map(({ id, bucket }) => [id, bucket]));

function checkAdvertised(url: string | undefined): void {
  if (url !== undefined && !(URL.canParse(url) && /^(https?|wss?):$/.test(new URL(url).protocol)))
    throw new InputError(
      `The advertised address "${url}" is not a URL. Write it like https://node1.example.com.`,
    );
}

/** Joins the service at a Redis URL. The node takes buckets once it is announced. */
export async function openCluster(
  redisUrl: string,
  { advertise, mirror = 'all', clock: givenClock }: ServerOptions,
  setup: ServiceSetup,
): Promise<OpenedService> {
  const shownUrl = shownRedisUrl(redisUrl);
  checkAdvertised(advertise);
  const { building, settings } = setup;
  const clock = new SharedClock(givenClock ?? systemClock);
  const context: NodeContext = {
    ...setup,
    redisUrl,
    shares: sharesOf(building),
    named: { name: building.name },
    listedIn: { lift: bucketsById(building.lifts), compartment: bucketsById(building.compartments) },
    clock,
    realClock: systemClock,
    followsRedisTime: givenClock === undefined,
    registry: new PlayerRegistry(clock),
    events: createNanoEvents(),
  };
  const membership = new Membership(context);
  const service = clusterService(context, membership, mirror);
  const unusable = (cause: unknown): never => {
    throw new InputError(
      `Cannot use Redis at ${shownUrl}: ${(cause as Error).message.replace(/\.?$/, '.')}`,
      { cause },
    );
  };
  const { redis } = await membership.join().catch(unusable);

  return {
    service,
    async keepToken(fresh) {
      const stored = redis.hsetnx(KEYS.meta, 'token', fresh).then(() => redis.hget(KEYS.meta, 'token'));
      const token = (await stored.catch(unusable)) ?? fresh;
      // A Redis that comes back empty would hand the next node a token that the running ones refuse.
      membership.events.on(
        'joined',
        () => void membership.member?.redis.hsetnx(KEYS.meta, 'token', token).catch(() => 0),
      );
      return token;
    },
    async announce(url) {
      await membership.describe({
        url: advertise ?? url(),
        isAdvertised: advertise !== undefined,
        isReady: true,
      });
      const damage = membership.member?.owner.damage();
      if (damage) settings.warn?.(damage.message);
    },
  };
}
