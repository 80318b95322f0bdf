import type { Clock } from '../../../machines/clock';
import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import {
  MAX_INSPECTION_CHANNELS,
  PROTOCOL_VERSION,
  type ClientMessages,
} from '../../../machines/protocol/messages';
import { OK, refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { Authority } from '../authority';
import { runLine } from '../console/runLine';
import { checkTrafficRunner, type TrafficRunner } from '../traffic/trafficRunner';
import type { Limits } from '../world/limits';
import { InspectionChannel } from './inspectionChannel';
import type { ServerLink } from './link';
import { MessageGuard, type Answer, type Payload } from './messageGuard';
import type { Replication, Stream } from './replication';
import { readReport } from './reports';
import type { RideHub } from './rideHub';

interface Handler<Name extends keyof ClientMessages> {
  /** Runs in the process that the client is connected to, before the message is routed. */
  readonly check?: (session: Session, payload: Payload<Name>) => Refusal | null;
  /** Runs in the process that has the world. */
  readonly run: (
    route: LocalRoute,
    payload: Payload<Name>,
    answer: (answer: ClientMessages[Name]['answer']) => void,
    guard: MessageGuard,
  ) => void;
  /** True if the answer need not wait for pending updates. */
  readonly skipsUpdates?: (payload: Payload<Name>) => boolean;
}

/** What the server does with each client message, in one process and in a cluster alike. */
const HANDLERS: { [Name in keyof ClientMessages]: Handler<Name> } = {
  request: {
    run: ({ shared, identity }, request, answer) => shared.authority.request(identity, request, answer),
  },
  exec: {
    run: ({ shared, identity }, request, answer, guard) =>
      runLine(shared.authority, { identity, checkRate: () => guard.checkRate() }, request, answer),
  },
  report: {
    check: ({ guard }) => guard.checkRate(),
    run: ({ shared, identity }, { name, ...page }, answer) =>
      answer(readReport(shared.authority, identity, name, page)),
  },
  ride: {
    run({ shared: { rides }, link, identity }, request, answer) {
      if (rides) rides.receive(link, identity, request, answer);
      else answer(refuse('forbidden', 'Riders are off on this server.'));
    },
    skipsUpdates: (request) => request.do === 'inputs',
  },
  traffic: {
    check: ({ guard, identity }) => guard.checkRate() ?? checkTrafficRunner(identity),
    run: ({ shared, identity }, request, answer) =>
      void shared.traffic.receive(identity, request).then(answer),
  },
  clock: {
    run: ({ clock }, _, answer) => answer(clock.now()),
    skipsUpdates: () => true,
  },
  subscribe: {
    check: ({ guard }) => guard.checkRead(),
    run: (route, subscription, answer) => answer(route.subscribe(subscription)),
  },
  'xstate.inspecting': {
    check: (session, request) => session.checkInspection(request),
    run: (route, request, answer) => answer(route.inspect(request)),
  },
};

/** Where a session's messages go and its updates come from: this process's world, or the nodes of a cluster. */
export interface Route {
  readonly clock: Clock;
  readonly limits: Limits;
  readonly buildingName: string;
  /** Starts the updates, and calls `sendWelcome` just before the first. */
  open(sendWelcome: () => void): void;
  /** Calls `handle` as soon as the route can take a message, or else `reject`. */
  whenReady(handle: () => void, reject: (refusal: Refusal) => void): void;
  deliver<Name extends keyof ClientMessages>(
    name: Name,
    payload: Payload<Name>,
    answer: Answer,
    guard: MessageGuard,
  ): void;
  /** Sends the pending updates now, unless the link is congested. */
  flush(): void;
  close(): void;
}

/** One signed-in connection. */
export class Session {
  readonly guard: MessageGuard;
  private readonly inspectionChannels = new Set<number>();

  constructor(
    link: ServerLink,
    readonly identity: Identity,
    private readonly route: Route,
  ) {
    const { limits, clock, buildingName: building } = route;
    this.guard = new MessageGuard(link, identity, limits, clock, (name, payload, answer) =>
      this.handle(name, payload, answer),
    );
    route.open(() =>
      link.send('welcome', { protocol: PROTOCOL_VERSION, identity, building, now: clock.now() }),
    );
  }

  receive(name: string, payload: unknown, answer: Answer): void {
    this.route.whenReady(() => this.guard.pass(name, payload, answer), answer);
  }

  end(): void {
    this.route.close();
  }

  /** Counts the open channels. A request replaces what its channel showed, so a refused one closes the channel. */
  checkInspection({ channel, subjects }: Payload<'xstate.inspecting'>): Refusal | null {
    const wasOpen = this.inspectionChannels.delete(channel);
    if (subjects.length === 0) return null;
    const isFull = this.inspectionChannels.size === MAX_INSPECTION_CHANNELS;
    const refusal = this.guard.checkRead() ?? (isFull ? refuse('limit_reached') : null);
    if (!refusal) this.inspectionChannels.add(channel);
    else if (wasOpen) this.handle('xstate.inspecting', { channel, subjects: [] }, () => undefined);
    return refusal;
  }

  private handle<Name extends keyof ClientMessages>(
    name: Name,
    payload: Payload<Name>,
    answer: Answer,
  ): void {
    const { check, skipsUpdates } = HANDLERS[name];
    const refusal = check?.(this, payload);
    // Updates go first, so that a client that awaits the answer already sees its effect.
    const answerAfterUpdates: Answer = (value) => {
      this.route.flush();
      answer(value);
    };
    if (refusal) answer(refusal);
    else this.route.deliver(name, payload, skipsUpdates?.(payload) ? answer : answerAfterUpdates, this.guard);
  }
}

/** What the sessions of one world share. */
interface Shared {
  readonly authority: Authority;
  readonly replication: Replication;
  readonly rides: RideHub | null;
  readonly traffic: TrafficRunner;
}

/** The route to a world in this process. */
export class LocalRoute implements Route {
  readonly clock: Clock;
  readonly limits: Limits;
  readonly buildingName: string;
  private stream!: Stream;
  private readonly inspections = new Map<number, InspectionChannel>();

  constructor(
    readonly shared: Shared,
    readonly link: ServerLink,
    readonly identity: Identity,
    private readonly firstSubscription: Payload<'subscribe'> = {},
  ) {
    const { clock, world } = shared.authority;
    [this.clock, this.limits, this.buildingName] = [clock, world.limits, world.name];
  }

  open(sendWelcome: () => void): void {
    this.shared.authority.catchUp();
    sendWelcome();
    this.stream = this.shared.replication.join(this.link, this.identity, this.firstSubscription);
  }

  whenReady(handle: () => void): void {
    handle();
  }

  deliver<Name extends keyof ClientMessages>(
    name: Name,
    payload: Payload<Name>,
    answer: Answer,
    guard: MessageGuard,
  ): void {
    HANDLERS[name].run(this, payload, answer, guard);
  }

  flush(): void {
    this.shared.replication.flush(this.stream);
  }

  close(): void {
    this.shared.replication.leave(this.stream);
    this.shared.rides?.disconnect(this.link);
    for (const inspection of this.inspections.values()) inspection.close();
  }

  subscribe(subscription: Payload<'subscribe'>): Result {
    this.shared.replication.subscribe(this.stream, subscription);
    return OK;
  }

  inspect({ channel, subjects }: Payload<'xstate.inspecting'>): Result {
    const { authority, rides } = this.shared;
    this.inspections.get(channel)?.close();
    this.inspections.delete(channel);
    if (subjects.length === 0) return OK;
    authority.present();
    // Only operators may see who is playing, as in the `players` report.
    const riders = may(this.identity, MAY_OPERATE) ? (rides?.riders ?? null) : null;
    this.inspections.set(channel, new InspectionChannel(channel, subjects, authority, riders, this.link));
    return OK;
  }
}
