import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import {
  MAX_INSPECTION_CHANNELS,
  PROTOCOL_VERSION,
  type ClientMessages,
  type Subject,
  type Subscription,
} from '../../../machines/protocol/messages';
import { OK, refuse, type Result } from '../../../machines/protocol/result';
import type { RideRequest } from '../../../machines/rider/messages';
import type { ServerLink } from '../../engine/sessions/link';
import { MessageGuard, type Answer, type Handlers } from '../../engine/sessions/messageGuard';
import type { Connection, Visitor } from '../../engine/service';
import { checkTrafficRunner } from '../../engine/traffic/trafficRunner';
import { HOME_BUCKET } from '../leases';
import type { Errand } from '../letters';
import type { Gateway } from './gateway';
import type { Located } from './locator';
import type { Part } from './part';
import { PlayerOutlook } from './playerOutlook';
import { gatherReport } from './reports';
import { routeLine } from './routeLine';
import { REDIS_AWAY } from './router';
import { routeTraffic } from './routeTraffic';
import { WideOutlook } from './wideOutlook';

/** Messages wait here while their bucket has no owner. These hold a takeover's worth at the full rate. */
const MAX_UNANSWERED = { operator: 5000, other: 500 };

/** One signed-in connection to a node. Each message goes to a `Session` at the owner of the bucket concerned. */
export class RoutedSession implements Connection {
  private readonly guard: MessageGuard;
  private readonly outlook: PlayerOutlook | WideOutlook;
  private readonly inspections = new Map<number, readonly Subject[]>();
  /** What came before the first sync, whose answers must follow it. */
  private early: (() => void)[] | null = [];
  private isGreeted = false;
  private unanswered = 0;
  private ridesOn: Part | null = null;
  private readonly stops: (() => void)[] = [];

  private readonly handlers: Handlers = {
    request: this.answering(({ id: given, command }) => {
      const { courier, locator } = this.gateway;
      const payload = { id: courier.idFor(given), command };
      const locate = (): Promise<Located> => locator.locate(this.visitor.identity, command);
      return courier.deliver(locate, (bucket) => this.errand(bucket, 'request', payload), command);
    }),
    exec: this.answering(({ id, line }) => {
      const payload = { id: this.gateway.courier.idFor(id), line };
      return routeLine(this.gateway, this.visitor.identity, line, (bucket) =>
        this.errand(bucket, 'exec', payload),
      );
    }),
    report: this.answering(
      ({ name, ...page }) =>
        this.guard.checkRate() ?? gatherReport(this.gateway.router, this.visitor.identity, name, page),
    ),
    traffic: this.answering((request) => {
      const { identity } = this.visitor;
      const barred = this.guard.checkRate() ?? checkTrafficRunner(identity);
      return (
        barred ??
        routeTraffic(this.gateway, identity, request, (bucket, sent) => this.errand(bucket, 'traffic', sent))
      );
    }),
    ride: this.answering((request) => this.ride(request)),
    clock: (_, answer) => answer(this.gateway.context.clock.now()),
    subscribe: this.answering((subscription) => this.guard.checkRead() ?? this.subscribe(subscription)),
    'xstate.inspecting': this.answering(({ channel, subjects }) => this.inspect(channel, subjects)),
  };

  constructor(
    private readonly gateway: Gateway,
    private readonly link: ServerLink,
    private readonly visitor: Visitor,
  ) {
    const { context, router } = gateway;
    this.guard = new MessageGuard(link, visitor.identity, context.settings.limits, context.clock);
    this.outlook = new (visitor.identity.role === 'player' ? PlayerOutlook : WideOutlook)({
      context,
      router,
      link,
      visitor,
      greet: () => this.greet(),
      onOpened: (part, isAgain) => this.restore(part, isAgain),
    });
    if (visitor.identity.role === 'player') this.followPlayer();
    this.stops.push(
      router.events.on('rerouted', () => {
        if (router.membership.isDown) this.takeEarly();
      }),
    );
    // It may send the client away, and its listener is not yet there to hear that.
    queueMicrotask(() => this.outlook.follow());
  }

  receive(name: string, payload: unknown, answer: Answer): void {
    const isOperator = may(this.visitor.identity, MAY_OPERATE);
    const pass = (): void => this.guard.pass(this.handlers, name, payload, answer);
    if (this.unanswered + (this.early?.length ?? 0) >= MAX_UNANSWERED[isOperator ? 'operator' : 'other'])
      answer(refuse('rate_limited'));
    else if (this.early && this.gateway.router.membership.isDown) answer(REDIS_AWAY);
    else if (!this.early?.push(pass)) pass();
  }

  end(): void {
    this.early = null;
    for (const stop of this.stops) stop();
    this.outlook.close();
  }

  private answering<Payload, Value>(
    find: (payload: Payload) => Value | Promise<Value>,
  ): (payload: Payload, answer: (value: Value) => void) => void {
    return (payload, answer) => {
      this.unanswered++;
      void Promise.resolve(find(payload)).then((value) => {
        this.unanswered--;
        this.outlook.flush();
        answer(value);
      });
    };
  }

  private errand<Name extends keyof ClientMessages>(
    bucket: number,
    name: Name,
    payload: ClientMessages[Name]['payload'],
  ): Errand | null {
    const part = this.outlook.partFor(bucket);
    return part && { do: 'message', part: part.id, name, payload };
  }

  private greet(): void {
    if (this.isGreeted) return;
    this.isGreeted = true;
    const { building, clock } = this.gateway.context;
    const { identity } = this.visitor;
    this.link.send('welcome', {
      protocol: PROTOCOL_VERSION,
      identity,
      building: building.name,
      now: clock.now(),
    });
    queueMicrotask(() => this.takeEarly());
  }

  private takeEarly(): void {
    const early = this.early?.splice(0) ?? [];
    if (this.isGreeted) this.early = null;
    for (const pass of early) pass();
  }

  private followPlayer(): void {
    const { onPlaced } = this.gateway;
    const { id } = this.visitor.identity;
    const follow = (): void => this.outlook.follow();
    const followers = onPlaced.get(id) ?? new Set();
    onPlaced.set(id, followers.add(follow));
    this.stops.push(() => followers.delete(follow) && followers.size === 0 && onPlaced.delete(id));
  }

  private get ridingBucket(): number {
    const { role, id } = this.visitor.identity;
    return role === 'player' ? this.gateway.locator.bucketOfPlayer(id) : HOME_BUCKET;
  }

  /** A new owner is told of the open feeds. A rider stays behind, and the SDK joins again when it reconnects. */
  private restore(part: Part, isAgain: boolean): void {
    for (const [channel, subjects] of this.inspections)
      void this.tell(part, 'xstate.inspecting', { channel, subjects });
    if (!this.ridesOn || part.bucket !== this.ridingBucket || (part === this.ridesOn && !isAgain)) return;
    this.ridesOn = null;
    this.visitor.redirection?.sendAway();
  }

  private tell<Name extends keyof ClientMessages>(
    { bucket }: Part,
    name: Name,
    payload: ClientMessages[Name]['payload'],
  ): Promise<Result> {
    return this.gateway.router.call(bucket, () => this.errand(bucket, name, payload));
  }

  private async ride(request: RideRequest): Promise<Result> {
    const { router, courier } = this.gateway;
    const bucket = this.ridingBucket;
    const payload = request.do === 'press' ? { ...request, id: courier.idFor(request.id) } : request;
    const answer = await router.call(bucket, () => this.errand(bucket, 'ride', payload));
    if (answer.ok && request.do === 'join') this.ridesOn = this.outlook.partFor(bucket);
    if (request.do === 'leave') this.ridesOn = null;
    return answer;
  }

  private async subscribe(subscription: Subscription): Promise<Result> {
    if (this.gateway.router.membership.isDown) return REDIS_AWAY;
    const { outlook } = this;
    outlook.subscription = subscription;
    outlook.follow();
    await Promise.all(
      outlook.openParts().map(async (part) => {
        // It opens with the connection's subscription, so that is the way round any refusal.
        if (!(await this.tell(part, 'subscribe', subscription)).ok) part.reopen();
      }),
    );
    return OK;
  }

  private async inspect(channel: number, subjects: readonly Subject[]): Promise<Result> {
    const { outlook, inspections } = this;
    const wasOpen = inspections.delete(channel);
    const isFull = inspections.size === MAX_INSPECTION_CHANNELS;
    const barred =
      subjects.length === 0 ? null : (this.guard.checkRead() ?? (isFull ? refuse('limit_reached') : null));
    const opens = subjects.length > 0 && !barred;
    if (!opens && !wasOpen) return barred ?? OK;
    if (outlook instanceof WideOutlook) outlook.isInspecting = opens || inspections.size > 0;
    outlook.follow();
    if (opens) inspections.set(channel, subjects);
    const payload = { channel, subjects: opens ? subjects : [] };
    const answers = await Promise.all(
      outlook.openParts().map((part) => this.tell(part, 'xstate.inspecting', payload)),
    );
    return barred ?? answers.find(({ ok }) => !ok) ?? OK;
  }
}
