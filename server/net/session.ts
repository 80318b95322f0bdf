import { clientSchemas } from '../../machines/protocol/clientSchemas';
import { may, MAY_OPERATE, type Identity } from '../../machines/protocol/identity';
import {
  MAX_INSPECTION_CHANNELS,
  PROTOCOL_VERSION,
  type ClientMessages,
  type Subject,
  type Subscription,
} from '../../machines/protocol/messages';
import { OK, refuse, type Refusal, type Result } from '../../machines/protocol/result';
import type { Authority } from '../authority';
import { readReport } from '../console/reports';
import { runLine } from '../console/runLine';
import { parse } from '../parse';
import type { TrafficDesk } from '../traffic/trafficDesk';
import { RateLimit } from '../world/rateLimit';
import { InspectionChannel } from './inspectionChannel';
import type { ServerLink } from './link';
import type { Replication, Stream } from './replication';
import type { RideHub } from './rideHub';

type Handlers = {
  [Name in keyof ClientMessages]: (
    payload: ClientMessages[Name]['payload'],
    answer: (answer: ClientMessages[Name]['answer']) => void,
  ) => void;
};

type Answer = (answer: unknown) => void;

/** Requests have their own limit. This one covers the messages that only read. */
const READS_PER_S = 50;

const isMessageName = (name: string): name is keyof ClientMessages => Object.hasOwn(clientSchemas, name);

function sizeOf(payload: unknown): number {
  try {
    return Buffer.byteLength(JSON.stringify(payload));
  } catch {
    // It is nested too deeply to write out.
    return Infinity;
  }
}

/** One signed-in connection. */
export class Session {
  private readonly stream: Stream;
  private readonly inspections = new Map<number, InspectionChannel>();
  private readonly reads = new RateLimit();

  private readonly handlers: Handlers = {
    request: (request, answer) => this.authority.request(this.identity, request, this.afterNews(answer)),
    exec: (request, answer) =>
      runLine(
        this.authority,
        { identity: this.identity, checkRate: () => this.checkRate() },
        request,
        this.afterNews(answer),
      ),
    report: ({ name, ...page }, answer) =>
      answer(this.checkRate() ?? readReport(this.authority, this.identity, name, page)),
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
      const barred = this.checkRate();
      if (barred || !this.traffic) answer(barred ?? refuse('unavailable', 'This server runs no traffic.'));
      else void this.traffic.receive(this.identity, request).then(answer);
    },
    clock: (_, answer) => answer(this.authority.clock.now()),
    subscribe: (subscription, answer) => answer(this.checkRead() ?? this.subscribe(subscription)),
    'xstate.inspecting': ({ channel, subjects }, answer) => answer(this.inspect(channel, subjects)),
  };

  constructor(
    private readonly link: ServerLink,
    private readonly identity: Identity,
    private readonly authority: Authority,
    private readonly replication: Replication,
    subscription: Subscription = {},
    private readonly rides: RideHub | null = null,
    private readonly traffic: TrafficDesk | null = null,
  ) {
    const now = authority.catchUp();
    link.send('welcome', { protocol: PROTOCOL_VERSION, identity, building: authority.world.name, now });
    this.stream = replication.join(link, identity, subscription);
  }

  receive(name: string, payload: unknown, answer: Answer): void {
    const { maxMessageBytes, maxOperatorMessageBytes } = this.authority.world.limits;
    const maxBytes = may(this.identity, MAY_OPERATE) ? maxOperatorMessageBytes : maxMessageBytes;
    if (!isMessageName(name))
      this.expel(refuse('invalid', `There is no message "${name.slice(0, 64)}".`), answer);
    else if (sizeOf(payload ?? null) > maxBytes)
      this.expel(refuse('invalid', `The message is over the limit of ${maxBytes} bytes.`), answer);
    else this.handle(name, payload ?? null, answer);
  }

  end(): void {
    this.replication.leave(this.stream);
    this.rides?.disconnect(this.link);
    for (const inspection of this.inspections.values()) inspection.close();
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it ties schema to handler
  private handle<Name extends keyof ClientMessages>(name: Name, payload: unknown, answer: Answer): void {
    const parsed = parse(clientSchemas[name], payload);
    if (parsed.ok) this.handlers[name](parsed.value, answer);
    else this.expel(parsed, answer);
  }

  private expel(refusal: Refusal, answer: Answer): void {
    answer(refusal);
    this.link.close(refusal.message);
  }

  /** The update goes first, so whoever awaits the answer already sees its effect. */
  private afterNews<Value>(answer: (value: Value) => void): (value: Value) => void {
    return (value) => {
      this.replication.flush(this.stream);
      answer(value);
    };
  }

  /** For the messages that look beyond a player's surroundings. */
  private checkRead(): Refusal | null {
    if (this.identity.role === 'player') return refuse('forbidden', 'A player sees only what is near.');
    return this.checkRate();
  }

  private checkRate(): Refusal | null {
    const perS =
      this.identity.role === 'player' ? this.authority.world.limits.playerRequestsPerS : READS_PER_S;
    return this.reads.allows('', perS, this.authority.clock.now()) ? null : refuse('rate_limited');
  }

  private subscribe(subscription: Subscription): Result {
    this.replication.subscribe(this.stream, subscription);
    return OK;
  }

  private inspect(channel: number, subjects: readonly Subject[]): Result {
    this.inspections.get(channel)?.close();
    this.inspections.delete(channel);
    if (subjects.length === 0) return OK;
    const barred = this.checkRead();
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
