import { randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import { checkRedis, connectRedis } from '../store/redis/connection';
import { Bus } from './bus';
import type { NodeContext } from './context';
import { OutputGate } from './outputGate';
import { addBuckets, leaveService, renewLease, type NodeInfo, type Roster } from './leases';
import type { NodeMessage, Sender, ToGateway } from './messages';
import { Owner } from './owner/owner';

/** Runs `work` one at a time. Calls made during a run share the next run, which starts after they were made. */
function serially(work: () => Promise<void>): () => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () =>
    (next ??= last =
      last.then(() => {
        next = null;
        return work();
      }));
}

/** Short enough that expiry, the next renewal and a restore together take under five seconds. */
const LEASE_MS = 3000;
const RENEW_EVERY_MS = 500;

export interface MemberListener {
  info(): NodeInfo;
  rosterChanged(): void;
  receive(message: ToGateway): void;
  failed(cause: unknown): void;
}

/**
 * A node from joining the service until it leaves or fails: an id, a lease, two Redis connections and its buckets.
 * After any fault the process discards the member and joins as a new one, so there is only one way to recover.
 */
export class Member {
  readonly id = randomBytes(6).toString('hex');
  readonly bus: Bus;
  readonly owner: Owner;
  readonly gate: OutputGate;
  roster: Roster = { version: 0, nodes: new Map(), owners: new Map() };
  /** The first fault. Later errors say only that the connection is closed. */
  failure: unknown;
  private tuning = 0;
  private hasEnded = false;
  private cancelTimer: (() => void) | undefined;

  /** Renews the lease and fetches the roster. */
  readonly refresh = serially(() => this.renew(0).catch((cause: unknown) => this.fail(cause)));
  /** Claims and releases buckets until this node has its share. */
  readonly balance = serially(() => this.move().catch((cause: unknown) => this.fail(cause)));

  private constructor(
    private readonly context: NodeContext,
    readonly redis: Redis,
    private readonly subscriber: Redis,
    private readonly listener: MemberListener,
  ) {
    const onFailure = (cause: unknown): void => this.fail(cause);
    this.gate = new OutputGate(context.realClock, onFailure);
    this.bus = new Bus({
      publisher: redis,
      subscriber,
      sender: () => ({ node: this.id, version: this.roster.version }),
      deliver: (message, from) => this.deliver(message, from),
      onFailure,
    });
    this.owner = new Owner(context, {
      node: this.id,
      redis,
      gate: this.gate,
      post: (node, message) => this.bus.post(node, message),
      extendLease: (extraMs) => this.renew(extraMs).catch(onFailure),
      onFailure,
    });
  }

  /** It holds no bucket until its `info` says that it is ready. */
  static async join(
    context: NodeContext,
    previousId: string | null,
    listener: MemberListener,
  ): Promise<Member> {
    let member: Member | undefined;
    const connect = (): Promise<Redis> =>
      connectRedis(context.redisUrl, context.realClock, (cause) => member?.fail(cause));
    const redis = await connect();
    const giveUp = context.realClock.after(LEASE_MS, () => redis.disconnect());
    try {
      await checkRedis(redis);
      member = new Member(context, redis, await connect(), listener);
      await member.enter(previousId);
      return member;
    } catch (error) {
      member?.end();
      redis.disconnect();
      throw member?.failure ?? error;
    } finally {
      giveUp();
    }
  }

  async addBuckets(buckets: readonly number[]): Promise<void> {
    await addBuckets(this.redis, buckets).catch((cause: unknown) => this.fail(cause));
    await this.announceChange();
  }

  /** Call after changing the roster or `info`, so that the other nodes fetch it at once. */
  async announceChange(): Promise<void> {
    await this.refresh();
    this.bus.announce({ type: 'rosterChanged' });
  }

  async leave(): Promise<void> {
    this.cancelTimer?.();
    this.bus.flush();
    const giveUp = this.context.realClock.after(RENEW_EVERY_MS, () => this.end());
    const left = leaveService(this.redis, this.id);
    this.bus.announce({ type: 'rosterChanged' });
    // If Redis is unreachable, the lease expires by itself.
    await Promise.allSettled([left, this.redis.ping()]);
    giveUp();
    this.end();
  }

  fail(cause: unknown): void {
    if (this.hasEnded) return;
    this.failure = cause;
    this.end();
    this.listener.failed(cause);
  }

  private end(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.cancelTimer?.();
    this.gate.close();
    this.bus.close();
    this.redis.disconnect();
    this.subscriber.disconnect();
    // Deferred, because the output gate may report a fault in the middle of a world's step.
    queueMicrotask(() => this.owner.discard());
  }

  private async enter(previousId: string | null): Promise<void> {
    this.gate.extend(this.context.realClock.now() + LEASE_MS);
    this.watch();
    // The subscriptions must be active before other nodes learn of this one.
    await this.subscriber.ping();
    await addBuckets(this.redis, [...this.context.shares.keys()]);
    await this.renew(0, previousId);
    this.bus.announce({ type: 'rosterChanged' });
  }

  private watch(): void {
    this.cancelTimer = this.context.realClock.after(RENEW_EVERY_MS, () => {
      if (!this.gate.isOpen()) return;
      this.watch();
      if (this.roster.version > 0) void this.refresh();
    });
  }

  private async renew(extraMs: number, previousId: string | null = null): Promise<void> {
    const { realClock, clock, followsRedisTime } = this.context;
    const [askedAt, leaseMs] = [realClock.now(), LEASE_MS + extraMs];
    const knownVersion = this.roster.version === 0 ? null : this.roster.version;
    const renewal = { node: this.id, leaseMs, info: this.listener.info(), knownVersion, previousId };
    // The ping checks the subscriber too. A node that receives no messages must not keep its buckets.
    const [{ time, tuning, roster }] = await Promise.all([
      renewLease(this.redis, renewal),
      this.subscriber.ping(),
    ]);
    if (!this.gate.isOpen()) throw new Error('The lease ran out');
    this.gate.extend(askedAt + leaseMs);
    if (followsRedisTime) clock.correct(time, askedAt, realClock.now());
    if (roster && roster.version > this.roster.version) {
      this.roster = roster;
      this.bus.dropDepartedNodes(roster);
      this.listener.rosterChanged();
    }
    if (tuning !== this.tuning) this.owner.syncProfiles().catch((cause: unknown) => this.fail(cause));
    this.tuning = tuning;
    void this.balance();
  }

  private async move(): Promise<void> {
    while (!this.hasEnded && (await this.owner.balance(this.roster))) await this.announceChange();
  }

  private deliver(message: NodeMessage, from: Sender): void {
    if (!this.gate.isOpen()) return;
    if ('bucket' in message) this.owner.receive(message, from);
    else if (message.type === 'placed')
      for (const placement of message.placements) this.context.registry.accept(placement);
    else if (message.type !== 'rosterChanged') this.listener.receive(message);
    else if (this.roster.version > 0) void this.refresh();
  }
}
