import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import {
  MAX_INSPECTION_CHANNELS,
  PROTOCOL_VERSION,
  type Subject,
  type Subscription,
} from '../../../machines/protocol/messages';
import { OK, refuse, type Result } from '../../../machines/protocol/result';
import type { Authority } from '../authority';
import { readReport } from './reports';
import { runLine } from '../console/runLine';
import type { TrafficRunner } from '../traffic/trafficRunner';
import { InspectionChannel } from './inspectionChannel';
import type { ServerLink } from './link';
import { MessageGuard, type Answer, type Handlers } from './messageGuard';
import type { Replication, Stream } from './replication';
import type { RideHub } from './rideHub';

/** One signed-in connection. */
export class Session {
  private readonly stream: Stream;
  private readonly inspections = new Map<number, InspectionChannel>();
  private readonly guard: MessageGuard;

  private readonly handlers: Handlers = {
    request: (request, answer) => this.authority.request(this.identity, request, this.afterNews(answer)),
    exec: (request, answer) =>
      runLine(
        this.authority,
        { identity: this.identity, checkRate: () => this.guard.checkRate() },
        request,
        this.afterNews(answer),
      ),
    report: ({ name, ...page }, answer) =>
      answer(this.guard.checkRate() ?? readReport(this.authority, this.identity, name, page)),
    ride: (request, answer) => {
      if (!this.rides) answer(refuse('forbidden', 'Riders are off on this server.'));
      else
        this.rides.receive(
          this.link,
          this.identity,
          request,
          request.do === 'inputs' ? answer : this.afterNews(answer),
        );
    },
    traffic: (request, answer) => {
      const barred = this.guard.checkRate();
      if (barred || !this.traffic) answer(barred ?? refuse('unavailable', 'This server runs no traffic.'));
      else void this.traffic.receive(this.identity, request).then(answer);
    },
    clock: (_, answer) => answer(this.authority.clock.now()),
    subscribe: (subscription, answer) => answer(this.guard.checkRead() ?? this.subscribe(subscription)),
    'xstate.inspecting': ({ channel, subjects }, answer) => answer(this.inspect(channel, subjects)),
  };

  constructor(
    private readonly link: ServerLink,
    private readonly identity: Identity,
    private readonly authority: Authority,
    private readonly replication: Replication,
    subscription: Subscription = {},
    private readonly rides: RideHub | null = null,
    private readonly traffic: TrafficRunner | null = null,
  ) {
    this.guard = new MessageGuard(link, identity, authority.world.limits, authority.clock);
    const now = authority.catchUp();
    link.send('welcome', { protocol: PROTOCOL_VERSION, identity, building: authority.world.name, now });
    this.stream = replication.join(link, identity, subscription);
  }

  receive(name: string, payload: unknown, answer: Answer): void {
    this.guard.pass(this.handlers, name, payload, answer);
  }

  end(): void {
    this.replication.leave(this.stream);
    this.rides?.disconnect(this.link);
    for (const inspection of this.inspections.values()) inspection.close();
  }

  /** The update goes first, so whoever awaits the answer already sees its effect, unless the link is behind. */
  private afterNews<Value>(answer: (value: Value) => void): (value: Value) => void {
    return (value) => {
      this.replication.flush(this.stream);
      answer(value);
    };
  }

  private subscribe(subscription: Subscription): Result {
    this.replication.subscribe(this.stream, subscription);
    return OK;
  }

  private inspect(channel: number, subjects: readonly Subject[]): Result {
    this.inspections.get(channel)?.close();
    this.inspections.delete(channel);
    if (subjects.length === 0) return OK;
    const barred = this.guard.checkRead();
    if (barred) return barred;
    if (this.inspections.size === MAX_INSPECTION_CHANNELS) return refuse('limit_reached');
    const { world, clock } = this.authority;
    this.authority.catchUp();
    // Who is playing is for operators to know, as in the `players` report.
    const riders = may(this.identity, MAY_OPERATE) ? (this.rides?.riders ?? null) : null;
    this.inspections.set(channel, new InspectionChannel(channel, subjects, world, riders, this.link, clock));
    return OK;
  }
}
