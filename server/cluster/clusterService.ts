import type { Command } from '../../machines/protocol/command';
import { OK, refuse, type Refusal, type Result } from '../../machines/protocol/result';
import type { Service } from '../engine/service';
import type { NodeContext } from './context';
import { ClusterPlayers } from './gateway/clusterPlayers';
import { Courier } from './gateway/courier';
import type { Gateway } from './gateway/gateway';
import { HostMirror } from './gateway/hostMirror';
import { Locator } from './gateway/locator';
import { gatherReport } from './gateway/reports';
import { RoutedSession } from './gateway/routedSession';
import { REDIS_AWAY, Router } from './gateway/router';
import type { Membership } from './membership';
import { listNodes } from './listNodes';

const STOPPED = refuse('unavailable', 'The server has stopped.');
/** For the requests that a leaving node still carries. Without a next owner they would wait in vain. */
const DRAIN_MS = 2000;

/** A host's command as another node would get it. JSON would turn what it cannot hold into null. */
function portable(command: Command): Result<{ command: Command }> {
  let field = '';
  try {
    const json = JSON.stringify(command, function (this: unknown, key, value: unknown) {
      if (!Array.isArray(this)) field = key;
      if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)))
        throw new Error(`${field} ${Array.isArray(this) ? 'holds' : 'is'} ${String(value)}`);
      return value;
    });
    return { ok: true, command: JSON.parse(json) as Command };
  } catch (error) {
    return refuse('invalid', `The command must be plain JSON, but ${(error as Error).message}.`);
  }
}

/** One node of a service whose buckets run in many processes. */
export function clusterService(
  context: NodeContext,
  membership: Membership,
  mirrors: 'all' | 'owned',
): Service {
  const { clock, realClock } = context;
  const router = new Router(membership, realClock);
  const [locator, courier] = [new Locator(context, membership), new Courier(router)];
  const gateway: Gateway = { context, router, locator, courier, onPlaced: new Map() };
  /** By scope. What a scope of the same name asks next must not be undone by the stop. */
  const stopping = new Map<string, Promise<Result>>();
  let mirror: HostMirror | undefined;
  let isClosed = false;

  const checkOpen = (): Refusal | null => (isClosed ? STOPPED : membership.isDown ? REDIS_AWAY : null);

  async function stopEverywhere(scope: string, earlier: Promise<Result> | undefined): Promise<Result> {
    await earlier;
    // An adoption that is still on its way may be about to start a bucket.
    await courier.drain();
    const all = await router.callAll(() => ({ do: 'stopScope', scope }));
    return all.ok ? OK : all;
  }

  return {
    limits: context.settings.limits,
    events: context.events,
    players: new ClusterPlayers(gateway),
    lifts: () =>
      membership.member?.owner.buckets().flatMap(({ authority }) => [...authority.world.lifts.values()]) ??
      [],
    health: () => (membership.member?.gate.isOpen() ? (membership.member.owner.damage() ?? OK) : REDIS_AWAY),
    checkOpen,
    connect: (link, visitor) => new RoutedSession(gateway, link, visitor),

    async ask(who, { id, command: given }) {
      if (who.role === 'scope' && stopping.has(who.id)) await stopping.get(who.id);
      const checked = checkOpen() ?? portable(given);
      if (!checked.ok) return checked;
      const { command } = checked;
      const request = { id: courier.idFor(id), command };
      return courier.deliver(
        () => locator.locate(who, command),
        () => ({ do: 'request', who, request }),
        command,
      );
    },

    stopScope(scope) {
      const stop = stopEverywhere(scope, stopping.get(scope)).finally(() => {
        if (stopping.get(scope) === stop) stopping.delete(scope);
      });
      stopping.set(scope, stop);
      return stop;
    },

    async list(identity, listing) {
      type Listed = Result<{ items: unknown[] }>;
      const errand = () => ({ do: 'list', identity, listing }) as const;
      if (identity.role === 'player') return router.call<Listed>(locator.bucketOfPlayer(identity.id), errand);
      const { lift } = listing;
      if (lift !== undefined) return courier.deliver<Listed>(() => locator.find('lift', lift, false), errand);
      const all = await router.callAll<{ items: unknown[] }>(errand);
      return all.ok ? { ok: true, items: all.answers.flatMap(({ items }) => items) } : all;
    },

    report: (identity, name, page) => gatherReport(router, identity, name, page),
    nodes: (identity) => listNodes(membership, identity),

    async openHostView() {
      mirror ??= new HostMirror(router, mirrors === 'owned');
      await mirror.ready;
      return { world: mirror, clock, catchUp: () => clock.now() };
    },

    async stop() {
      let cancel: (() => void) | undefined;
      await Promise.race([
        membership.describe({ isReady: false }).then(() => courier.drain()),
        new Promise<void>((resolve) => (cancel = realClock.after(DRAIN_MS, resolve))),
      ]);
      cancel?.();
    },

    async close() {
      isClosed = true;
      mirror?.close();
      await membership.close();
    },
  };
}
