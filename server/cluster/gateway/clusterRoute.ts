import type { Clock } from '../../../machines/clock';
import { parseLine } from '../../../machines/protocol/console/parseLine';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { ClientMessages, Subject, Subscription } from '../../../machines/protocol/messages';
import { OK, refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { RideRequest } from '../../../machines/rider/messages';
import type { Visitor } from '../../engine/service';
import type { ServerLink } from '../../engine/sessions/link';
import type { Answer, Payload } from '../../engine/sessions/messageGuard';
import type { Route } from '../../engine/sessions/session';
import type { Limits } from '../../engine/world/limits';
import { HOME_BUCKET } from '../leases';
import type { RoutedRequest } from '../messages';
import type { BucketStream } from './bucketStream';
import type { Gateway } from './forwarder';
import { gatherReport, routeLine, routeTraffic } from './multiBucket';
import { MergedSubscriptions, PlayerSubscriptions } from './subscriptions';

/** Messages wait while their bucket has no owner. These limits cover a takeover at the full request rate. */
const MAX_UNANSWERED = { operator: 5000, other: 500 };

/** Sends a connection's messages to the owners of their buckets, where it has a session each. */
export class ClusterRoute implements Route {
  readonly clock: Clock;
  readonly limits: Limits;
  readonly buildingName: string;
  private readonly subscriptions: PlayerSubscriptions | MergedSubscriptions;
  private readonly inspections = new Map<number, readonly Subject[]>();
  /** Messages that arrived before the first sync, since their answers must follow it. */
  private waiting: (() => void)[] | null = [];
  private sendWelcome: (() => void) | null = null;
  private unanswered = 0;
  private riderStream: BucketStream | null = null;
  private readonly stops: (() => void)[] = [];

  /** A message that is not listed goes to the sender's own bucket. */
  private readonly specialRoutes: {
    [Name in keyof ClientMessages]?: (payload: Payload<Name>) => Promise<unknown>;
  } = {
    request: ({ id, command }) => {
      const { forwarder, locator } = this.gateway;
      const payload = { id: forwarder.idFor(id), command };
      return forwarder.deliver(
        () => locator.locate(this.visitor.identity, command),
        (bucket) => this.requestFor(bucket, 'request', payload),
        command,
      );
    },
    exec: ({ id, line }) => {
      const parsed = parseLine(line);
      // The owner counts only this connection's reads.
      if (parsed.ok && parsed.action.kind === 'list' && this.link.allowsRead?.() === false)
        return Promise.resolve(refuse('rate_limited'));
      const payload = { id: this.gateway.forwarder.idFor(id), line };
      return routeLine(this.gateway, this.visitor.identity, line, (bucket) =>
        this.requestFor(bucket, 'exec', payload),
      );
    },
    report: ({ name, ...page }) => gatherReport(this.gateway.router, this.visitor.identity, name, page),
    traffic: (request) =>
      routeTraffic(this.gateway, this.visitor.identity, request, (bucket, payload) =>
        this.requestFor(bucket, 'traffic', payload),
      ),
    ride: (request) => this.ride(request),
    clock: () => Promise.resolve(this.clock.now()),
    subscribe: (subscription) => this.subscribe(subscription),
    'xstate.inspecting': ({ channel, subjects }) => this.inspect(channel, subjects),
  };

  constructor(
    private readonly gateway: Gateway,
    private readonly link: ServerLink,
    private readonly visitor: Visitor,
  ) {
    const { context, router } = gateway;
    [this.clock, this.limits, this.buildingName] = [
      context.clock,
      context.settings.limits,
      context.named.name,
    ];
    this.subscriptions = new (visitor.identity.role === 'player' ? PlayerSubscriptions : MergedSubscriptions)(
      {
        context,
        router,
        link,
        visitor,
        welcome: () => this.welcome(),
        onOpened: (stream, isAgain) => this.restore(stream, isAgain),
      },
    );
  }

  open(sendWelcome: () => void): void {
    const { router } = this.gateway;
    this.sendWelcome = sendWelcome;
    if (this.visitor.identity.role === 'player') this.followPlayer();
    this.stops.push(
      router.events.on('rerouted', () => {
        if (router.membership.isDown) this.releaseWaiting();
      }),
    );
    // Deferred, because it may redirect the client before the transport listens for the disconnection.
    queueMicrotask(() => this.subscriptions.follow());
  }

  whenReady(handle: () => void, reject: (refusal: Refusal) => void): void {
    const limit = MAX_UNANSWERED[may(this.visitor.identity, MAY_OPERATE) ? 'operator' : 'other'];
    if (this.unanswered + (this.waiting?.length ?? 0) >= limit) reject(refuse('rate_limited'));
    else if (this.waiting && this.gateway.router.membership.isDown)
      reject(this.gateway.router.membership.refusal());
    else if (!this.waiting?.push(handle)) handle();
  }

  deliver<Name extends keyof ClientMessages>(name: Name, payload: Payload<Name>, answer: Answer): void {
    this.unanswered++;
    void (this.specialRoutes[name]?.(payload) ?? this.send(this.ownBucket, name, payload)).then((value) => {
      this.unanswered--;
      answer(value);
    });
  }

  flush(): void {
    this.subscriptions.flush();
  }

  close(): void {
    this.waiting = null;
    for (const stop of this.stops) stop();
    this.subscriptions.close();
  }

  private get ownBucket(): number {
    const { role, id } = this.visitor.identity;
    return role === 'player' ? this.gateway.locator.bucketOfPlayer(id) : HOME_BUCKET;
  }

  private requestFor<Name extends keyof ClientMessages>(
    bucket: number,
    name: Name,
    payload: Payload<Name>,
  ): RoutedRequest | null {
    const stream = this.subscriptions.streamFor(bucket);
    return stream && { do: 'client', stream: stream.id, name, payload };
  }

  private send<Name extends keyof ClientMessages>(
    bucket: number,
    name: Name,
    payload: Payload<Name>,
  ): Promise<Result> {
    return this.gateway.router.call(bucket, () => this.requestFor(bucket, name, payload));
  }

  private welcome(): void {
    const { sendWelcome } = this;
    if (!sendWelcome) return;
    this.sendWelcome = null;
    sendWelcome();
    queueMicrotask(() => this.releaseWaiting());
  }

  private releaseWaiting(): void {
    const waiting = this.waiting?.splice(0) ?? [];
    if (!this.sendWelcome) this.waiting = null;
    for (const handle of waiting) handle();
  }

  private followPlayer(): void {
    const { onPlaced } = this.gateway;
    const { id } = this.visitor.identity;
    const follow = (): void => this.subscriptions.follow();
    const followers = onPlaced.get(id) ?? new Set();
    onPlaced.set(id, followers.add(follow));
    this.stops.push(() => followers.delete(follow) && followers.size === 0 && onPlaced.delete(id));
  }

  /** Reopens the inspection channels at a new owner. A rider is not stored, so its client must reconnect and rejoin. */
  private restore(stream: BucketStream, isAgain: boolean): void {
    for (const [channel, subjects] of this.inspections)
      void this.send(stream.bucket, 'xstate.inspecting', { channel, subjects });
    if (!this.riderStream || stream.bucket !== this.ownBucket || (stream === this.riderStream && !isAgain))
      return;
    this.riderStream = null;
    this.visitor.redirection?.sendAway();
  }

  private async ride(request: RideRequest): Promise<Result> {
    const bucket = this.ownBucket;
    const payload =
      request.do === 'press' ? { ...request, id: this.gateway.forwarder.idFor(request.id) } : request;
    const answer = await this.send(bucket, 'ride', payload);
    if (answer.ok && request.do === 'join') this.riderStream = this.subscriptions.streamFor(bucket);
    if (request.do === 'leave') this.riderStream = null;
    return answer;
  }

  private async subscribe(subscription: Subscription): Promise<Result> {
    if (this.gateway.router.membership.isDown) return this.gateway.router.membership.refusal();
    const { subscriptions } = this;
    subscriptions.subscription = subscription;
    subscriptions.follow();
    await Promise.all(
      subscriptions.openStreams().map(async (stream) => {
        // A stream opens with the current subscription, so reopening applies it even if the owner refuses.
        if (!(await this.send(stream.bucket, 'subscribe', subscription)).ok) stream.reopen();
      }),
    );
    return OK;
  }

  private async inspect(channel: number, subjects: readonly Subject[]): Promise<Result> {
    const { subscriptions, inspections } = this;
    const opens = subjects.length > 0;
    if (!inspections.delete(channel) && !opens) return OK;
    if (subscriptions instanceof MergedSubscriptions)
      subscriptions.isInspecting = opens || inspections.size > 0;
    subscriptions.follow();
    if (opens) inspections.set(channel, subjects);
    const answers = await Promise.all(
      subscriptions
        .openStreams()
        .map(({ bucket }) => this.send(bucket, 'xstate.inspecting', { channel, subjects })),
    );
    return answers.find(({ ok }) => !ok) ?? OK;
  }
}
