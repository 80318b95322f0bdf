import { createNanoEvents } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import type { Direction } from '../../machines/lift/cabinContext';
import type { Command, PressKind } from '../../machines/protocol/command';
import type { Identity } from '../../machines/protocol/identity';
import type {
  ClockKind,
  ServerMessages,
  Subscription,
  Sync,
  Welcome,
} from '../../machines/protocol/messages';
import { Fault } from '../../machines/protocol/check';
import { reportChecks, serverChecks } from '../../machines/protocol/checks.generated';
import type { Packed } from '../../machines/protocol/packed';
import type { AuditPage, ConsoleResult, Report } from '../../machines/protocol/reports';
import { refusal, type Refusal, type Result } from '../../machines/protocol/result';
import type { AdoptCommand, Client, ClientEvents, ConnectionState } from './api';
import { showLocal } from './console';
import type { Extension } from './extension';
import { ConnectError, type ClientLink, type OpenLink } from './link';
import { guarded, logError } from './listeners';
import { checkListener } from './misuse';
import { nearbyLifts } from './nearby';
import type { NearbyLift, ProbedLift, Projecting, Projection } from './projection';
import { Requests } from './requests';
import { ServerTime } from './serverTime';
import { Unpacker } from './unpacker';
import { View } from './view';

/** The first beats come quickly, to find a fast round trip early. */
const FIRST_HEARTBEATS_MS = [200, 800, 2000];
const HEARTBEAT_MS = 10_000;

const EVENTS: Record<keyof ClientEvents, true> = {
  streamedIn: true,
  updated: true,
  streamedOut: true,
  departed: true,
  arrived: true,
  doorsOpened: true,
  doorsShut: true,
  compartmentStreamedIn: true,
  compartmentUpdated: true,
  compartmentStreamedOut: true,
  connection: true,
};

export interface ClientParts {
  readonly openLink: OpenLink;
  readonly clock: Clock;
  /** Default: real. */
  readonly clockKind?: ClockKind;
  /** Unique to this client, and of one length for all. */
  readonly requestPrefix: string;
  readonly subscription?: Subscription | undefined;
  readonly onError?: ((error: unknown) => void) | undefined;
}

const isMessageName = (name: string): name is keyof ServerMessages => Object.hasOwn(serverChecks, name);

/** A client over any link. */
export class LinkedClient implements Client {
  identity: Identity = { id: '', role: 'viewer' };
  buildingName = '';
  connection: ConnectionState = 'reconnecting';
  readonly lifts: Client['lifts'];
  readonly compartments: Client['compartments'];
  readonly extension: Extension;
  /** Settles when the first snapshots and the first clock sample are in. */
  readonly ready: Promise<void>;

  private readonly events = createNanoEvents<ClientEvents>();
  /** The messages that only an extension reads. */
  private readonly passedOn =
    createNanoEvents<{ [Name in 'riders' | 'inspection']: (message: ServerMessages[Name]) => void }>();
  private readonly unpacker = new Unpacker();
  private readonly clock: Clock;
  private readonly link: ClientLink;
  private readonly time: ServerTime;
  private readonly view: View;
  private readonly requests: Requests;
  private readonly onError: (error: unknown) => void;
  private subscription: Subscription | undefined;
  private opening: { resolve(): void; reject(error: Error): void } | null = null;
  private jumpedOffline = false;
  private cancelHeartbeat: (() => void) | null = null;

  private readonly handlers: { [Name in keyof ServerMessages]: (message: ServerMessages[Name]) => void } = {
    welcome: (welcome) => this.welcome(welcome),
    sync: (sync) => {
      if (sync.full) this.unpacker.reset();
      if (sync.packed === undefined) this.sync(sync);
      else this.unpack(sync.packed, sync.full);
    },
    p: (packed) => this.unpack(packed),
    riders: (news) => this.passedOn.emit('riders', news),
    inspection: (message) => this.passedOn.emit('inspection', message),
  };

  constructor({
    openLink,
    clock,
    clockKind = 'real',
    requestPrefix,
    subscription,
    onError = logError,
  }: ClientParts) {
    this.onError = guarded(onError, logError);
    this.subscription = structuredClone(subscription);
    this.clock = clock;
    this.ready = new Promise((resolve, reject) => (this.opening = { resolve, reject }));
    this.time = new ServerTime(clock, (before, after) => {
      this.view.easeAcrossTimeJump(before, after);
      // After a reconnect the state is stale until the full sync, which then does this.
      if (this.connection === 'connected') this.view.projector.refresh();
      else this.jumpedOffline = true;
    });
    this.view = new View(() => this.now(), this.events, clock, this.onError);
    this.lifts = this.view.lifts;
    this.compartments = this.view.compartments;
    this.link = openLink({
      wishes: () => ({ subscription: this.subscription, timelines: clockKind }),
      // A newer server may send messages that this client does not know.
      message: (name, payload) => {
        if (isMessageName(name)) this.receive(name, payload);
      },
      lost: (cause, final) => this.lose(cause, final),
    });
    this.requests = new Requests(this.link, clock, requestPrefix, () => this.connection === 'connected');
    this.extension = {
      clock,
      onError: this.onError,
      known: (id) => this.view.known(id),
      play: () => this.view.play(),
      show: (lift, at) => this.view.show(lift, at),
      send: ([name, request], onAnswer) => this.link.send(name, request, onAnswer),
      onRiders: (listener) => this.passedOn.on('riders', guarded(listener, this.onError)),
      onInspection: (listener) => this.passedOn.on('inspection', guarded(listener, this.onError)),
    };
  }

  now(): number {
    return this.time.now();
  }

  request(lift: string, floor: number, kind: PressKind = 'call'): Promise<Result> {
    if (!['call', 'goto'].includes(kind))
      return Promise.resolve(refusal('invalid', 'The kind of a request is "call" or "goto".'));
    return this.command({ do: kind, lift, floor });
  }

  hallCall(bank: string, floor: number, direction: Direction, bucket?: number): Promise<Result> {
    return this.command({ do: 'hall', bank, floor, direction, bucket });
  }

  toggle(compartment: string): Promise<Result> {
    return this.command({ do: 'toggle', compartment });
  }

  command(command: AdoptCommand): Promise<Result<{ readonly id: string }>>;
  command(command: Command): Promise<Result>;
  command(command: Command | AdoptCommand): Promise<Result> {
    return this.requests.command(command as Command);
  }

  async exec(line: string): Promise<ConsoleResult> {
    const result = await this.requests.exec(line);
    return result.ok && result.local ? { ok: true, ...showLocal(this, result.local) } : result;
  }

  audit(page?: AuditPage): Promise<Result<Report<'audit'>>> {
    return this.requests.report({ ...page, name: 'audit' }, reportChecks.audit);
  }

  players(): Promise<Result<Report<'players'>>> {
    return this.requests.report({ name: 'players' }, reportChecks.players);
  }

  profiles(): Promise<Result<Report<'profiles'>>> {
    return this.requests.report({ name: 'profiles' }, reportChecks.profiles);
  }

  changes(): Promise<Result<Report<'changes'>>> {
    return this.requests.report({ name: 'changes' }, reportChecks.changes);
  }

  scripts(): Promise<Result<Report<'scripts'>>> {
    return this.requests.report({ name: 'scripts' }, reportChecks.scripts);
  }

  subscribe(subscription: Subscription): Promise<Result> {
    return this.requests.subscribe(subscription, (accepted) => (this.subscription = accepted));
  }

  project<Body>(projection: Projection<Body>): Projecting {
    if (this.connection === 'closed') throw new Error('The client is closed, so it cannot project.');
    for (const name of ['resolve', 'move', 'pause', 'align', 'doors'] as const)
      if (typeof projection[name] !== 'function')
        throw new TypeError(`A projection needs a function "${name}".`);
    return this.view.heed(() => this.view.projector.start(projection));
  }

  probe(): ProbedLift[] {
    this.view.catchUp();
    return this.view.projector.probe();
  }

  nearby(radius?: number): NearbyLift[] {
    return nearbyLifts(this.lifts.all(), this.view.projector.projection, radius);
  }

  on<Name extends keyof ClientEvents>(name: Name, listener: ClientEvents[Name]): () => void {
    checkListener(name, listener, EVENTS);
    return this.view.heed(() =>
      this.events.on(name, guarded<never>(listener, this.onError) as ClientEvents[Name]),
    );
  }

  close(): void {
    this.lose(refusal('unavailable', 'The client was closed.'), true);
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it ties schema to handler
  private receive<Name extends keyof ServerMessages>(name: Name, payload: unknown): void {
    if (this.connection === 'closed') return;
    const message = serverChecks[name](payload);
    if (!(message instanceof Fault)) this.handlers[name](message);
    else this.lose(refusal('invalid', `The server sent a malformed "${name}" message.`), true);
  }

  private unpack(packed: Packed, full = false): void {
    let sync: Sync;
    try {
      sync = this.unpacker.unpack(packed, full);
    } catch (error) {
      const fault = (error as Error).message;
      this.lose(refusal('invalid', `The server sent a malformed packed sync: ${fault}.`), true);
      return;
    }
    this.sync(sync);
  }

  private welcome({ identity, building, now }: Welcome): void {
    this.identity = identity;
    this.buildingName = building;
    this.time.restart(now);
    this.beat(0);
  }

  private sync(sync: Sync): void {
    this.time.sawStamp(sync.now);
    this.view.apply(sync);
    if (this.connection !== 'reconnecting' || !sync.full) return;
    if (this.jumpedOffline) this.view.projector.refresh();
    this.jumpedOffline = false;
    this.requests.resend();
    this.setConnection('connected');
  }

  private beat(count: number): void {
    const sentAt = this.clock.now();
    this.link.send('clock', null, (serverNow) => {
      if (typeof serverNow !== 'number') return;
      this.time.sawRoundTrip(sentAt, serverNow);
      if (!this.opening) return;
      this.time.settle();
      this.opening.resolve();
      this.opening = null;
    });
    this.cancelHeartbeat?.();
    this.cancelHeartbeat = this.clock.after(FIRST_HEARTBEATS_MS[count] ?? HEARTBEAT_MS, () =>
      this.beat(count + 1),
    );
  }

  private lose(cause: Refusal, final: boolean): void {
    if (this.connection === 'closed') return;
    this.cancelHeartbeat?.();
    this.opening?.reject(new ConnectError(cause));
    const closes = final || this.opening !== null;
    this.setConnection(closes ? 'closed' : 'reconnecting', cause);
    if (!closes) return;
    this.link.close();
    this.requests.abandon();
    this.view.close();
  }

  private setConnection(state: ConnectionState, cause?: Refusal): void {
    if (state === this.connection) return;
    this.connection = state;
    this.events.emit('connection', state, cause);
  }
}
