import type { Command } from '../../machines/protocol/command';
import { OK, refuse, type Refusal, type Result } from '../../machines/protocol/result';
import type { Service } from '../engine/service';
import { Session } from '../engine/sessions/session';
import type { NodeContext } from './context';
import { ClusterPlayers } from './gateway/clusterPlayers';
import { ClusterRoute } from './gateway/clusterRoute';
import { RequestForwarder, type Gateway } from './gateway/forwarder';
import { HostMirror } from './gateway/hostMirror';
import { Locator } from './gateway/locator';
import { gatherReport } from './gateway/multiBucket';
import { Router } from './gateway/router';
import { listNodes } from './listNodes';
import type { Membership } from './membership';

const STOPPED = refuse('unavailable', 'The server has stopped.');
/** How long a leaving node waits for requests in flight. If it is the last node, they are never answered. */
const DRAIN_MS = 2000;

/** A host's command after a trip through JSON. Refuses values that JSON would silently turn into null. */
function asJson(command: Command): Result<{ command: Command }> {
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
  const [locator, forwarder] = [new Locator(context, membership), new RequestForwarder(router)];
  const gateway: Gateway = { context, router, locator, forwarder, onPlaced: new Map() };
  /** Stops in progress, by scope. A new scope of the same name waits, so that the stop cannot undo its requests. */
  const stopping = new Map<string, Promise<Result>>();
  let mirror: HostMirror | undefined;
  let isClosed = false;

  const checkOpen = (): Refusal | null =>
    isClosed ? STOPPED : membership.isDown ? membership.refusal() : null;

  async function stopEverywhere(scope: string, earlier: Promise<Result> | undefined): Promise<Result> {
    await earlier;
    // An adoption in flight may be about to start a bucket, which must be stopped too.
    await forwarder.drain();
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
    rides: () => membership.member?.owner.buckets().flatMap(({ backend }) => backend.rides ?? []) ?? [],
    health: () =>
      membership.member?.gate.isOpen() ? (membership.member.owner.damage() ?? OK) : membership.refusal(),
    checkOpen,
    connect: (link, visitor) => new Session(link, visitor.identity, new ClusterRoute(gateway, link, visitor)),

    async ask(who, { id, command: given }) {
      if (who.role === 'scope' && stopping.has(who.id)) await stopping.get(who.id);
      const checked = checkOpen() ?? asJson(given);
      if (!checked.ok) return checked;
      const { command } = checked;
      const request = { id: forwarder.idFor(id), command };
      return forwarder.deliver(
        () => locator.locate(who, command),
        () => ({ do: 'command', who, request }),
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
      const request = () => ({ do: 'list', identity, listing }) as const;
      if (identity.role === 'player')
        return router.call<Listed>(locator.bucketOfPlayer(identity.id), request);
      const { lift } = listing;
      if (lift !== undefined)
        return forwarder.deliver<Listed>(() => locator.find('lift', lift, false), request);
      const all = await router.callAll<{ items: unknown[] }>(request);
      return all.ok ? { ok: true, items: all.answers.flatMap(({ items }) => items) } : all;
    },

    report: (identity, name, page) => gatherReport(router, identity, name, page),
    ownsBucket: (bucket) => membership.member?.owner.bucket(bucket) !== undefined,
    nodes: (identity) => listNodes(membership, identity),

    async openHostView() {
      mirror ??= new HostMirror(router, mirrors === 'owned');
      await mirror.ready;
      return { world: mirror, clock, catchUp: () => clock.now() };
    },

    async stop() {
      let cancel: (() => void) | undefined;
      await Promise.race([
        membership.describe({ isReady: false }).then(() => forwarder.drain()),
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
