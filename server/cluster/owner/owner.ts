import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import { FencedWriter, type Fence } from '../../store/redis/fencedWriter';
import { Damage } from '../../engine/storage/rows';
import { planMoves } from '../balance';
import type { NodeContext } from '../context';
import type { OutputGate } from '../outputGate';
import { claimBuckets, HOME_BUCKET, releaseBucket, type Roster } from '../leases';
import type { Sender, ToOwner } from '../messages';
import { OwnedBucket, type Post } from './ownedBucket';
import { fetchName, fetchTunings, applyTunings } from './profiles';
import { fetchSaved, restoreBucket, type Saved } from './restoreBucket';

/** Restoring blocks the process, so a large bucket takes a longer lease first. */
const RESTORE_MS_A_LIFT = 1;
const LIFTS_WITHIN_A_LEASE = 500;
/** Buckets are fetched in batches, because each round trip waits for the disk writes queued before it. */
const FETCHED_TOGETHER = 16;
const FAULTED = refuse('unavailable', 'The server failed at this request. Its log has the cause.');

export interface OwnerOptions {
  readonly node: string;
  readonly redis: Redis;
  readonly gate: OutputGate;
  readonly post: Post;
  readonly extendLease: (extraMs: number) => Promise<void>;
  readonly onFailure: (cause: unknown) => void;
}

interface HeldBucket {
  readonly fence: Fence;
  readonly running: OwnedBucket | Refusal;
}

/** The buckets that one `Member` owns. */
export class Owner {
  private readonly held = new Map<number, HeldBucket>();
  /** Messages held for buckets that are still being restored. */
  private readonly waiting = new Map<number, [ToOwner, Sender][]>();
  private readonly stops: (() => void)[];
  private readonly post: Post;

  constructor(
    private readonly context: NodeContext,
    private readonly options: OwnerOptions,
  ) {
    const { registry } = context;
    this.post = (node, message) => options.gate.pass(() => options.post(node, message));
    this.stops = [
      registry.events.on('moved', (id, { bucket, position }) =>
        this.bucket(bucket)?.players.move(id, position),
      ),
      registry.events.on('placed', (id, before) => {
        // A player whom no host has placed may be riding in the home bucket.
        for (const bucket of new Set([before ?? HOME_BUCKET, registry.get(id)?.bucket]))
          this.bucket(bucket)?.players.follow(id);
      }),
    ];
  }

  bucket(number: number | undefined): OwnedBucket | undefined {
    const running = this.held.get(number ?? NaN)?.running;
    return running instanceof OwnedBucket ? running : undefined;
  }

  buckets(): OwnedBucket[] {
    return [...this.held.keys()].flatMap((number) => this.bucket(number) ?? []);
  }

  /** Why one of its buckets could not be restored, if any. */
  damage(): Refusal | undefined {
    return [...this.held.values()].map(({ running }) => running).find((running) => 'ok' in running);
  }

  receive(message: ToOwner, from: Sender): void {
    if (this.waiting.get(message.bucket)?.push([message, from])) return;
    const held = this.held.get(message.bucket);
    if (held?.fence.epoch !== message.epoch) return;
    const { running } = held;
    if ('ok' in running) this.reject(message, from, running);
    else if (message.type === 'request' && message.request.do === 'syncProfiles') {
      this.syncProfiles([message.bucket]).then(() => {
        if (this.bucket(message.bucket) === running) this.deliver(message, from, running);
      }, this.options.onFailure);
    } else this.deliver(message, from, running);
  }

  /** Claims and releases buckets as the roster requires. Returns whether any moved. */
  async balance(roster: Roster): Promise<boolean> {
    for (const bucket of this.buckets()) bucket.dropDepartedNodes(roster);
    const { claim, release } = planMoves(roster, this.options.node);
    const retiring = [...this.held.keys()].filter((bucket) => this.bucket(bucket)?.mayRetire);
    const leaving = [...new Set([...release, ...retiring])];
    await Promise.all(leaving.map((bucket) => this.release(bucket, retiring.includes(bucket))));
    const wanted = claim.filter((bucket) => !this.held.has(bucket));
    if (wanted.length > 0) await this.claim(wanted);
    return leaving.length + wanted.length > 0;
  }

  async syncProfiles(buckets: readonly number[] = [...this.held.keys()]): Promise<void> {
    const [{ redis }, { building, named }] = [this.options, this.context];
    const [tunings, name] = await Promise.all([fetchTunings(redis, building), fetchName(redis, building)]);
    named.name = name;
    for (const number of buckets) {
      const bucket = this.bucket(number);
      if (bucket && number !== HOME_BUCKET) applyTunings(bucket.authority, tunings);
    }
  }

  /** For a member that has ended. Its output gate is closed, so stopping the buckets sends nothing. */
  discard(): void {
    for (const stop of this.stops) stop();
    for (const bucket of this.buckets()) bucket.stop();
    this.held.clear();
  }

  private async release(bucket: number, retires: boolean): Promise<void> {
    const held = this.held.get(bucket);
    if (!held) return;
    this.bucket(bucket)?.stop();
    this.held.delete(bucket);
    // Redis runs this after the bucket's last write, since they share a connection.
    await releaseBucket(this.options.redis, held.fence, retires);
  }

  private async claim(buckets: readonly number[]): Promise<void> {
    const { redis, node } = this.options;
    // Another node may see the claim, and send to the bucket, before the reply arrives here.
    for (const bucket of buckets) this.waiting.set(bucket, []);
    const fences = await claimBuckets(redis, node, buckets);
    while (fences.length > 0) await this.start(fences.splice(0, FETCHED_TOGETHER));
    for (const bucket of buckets) this.waiting.delete(bucket);
  }

  private async start(fences: readonly Fence[]): Promise<void> {
    const { redis } = this.options;
    const fetches = fences.map((fence) => ({ fence, saved: fetchSaved(redis, fence.bucket) }));
    await Promise.allSettled(fetches.map(({ saved }) => saved));
    for (const { fence, saved } of fetches)
      await this.restore(fence, saved).catch((error: unknown) => this.holdDamaged(fence, error));
    const buckets = fences.map(({ bucket }) => bucket);
    await this.syncProfiles(buckets);
    for (const bucket of buckets) {
      const messages = this.waiting.get(bucket) ?? [];
      this.waiting.delete(bucket);
      for (const [message, from] of messages) this.receive(message, from);
    }
  }

  private async restore(fence: Fence, saved: Promise<Saved>): Promise<void> {
    const { context, post } = this;
    const { redis, gate, extendLease } = this.options;
    const { bucket, epoch } = fence;
    const [fetched, positions] = await saved;
    const lifts = Math.max(fetched.get('lifts')?.size ?? 0, context.shares.get(bucket)?.lifts.length ?? 0);
    // Both branches yield, so the lease can be renewed between one bucket and the next.
    await (lifts > LIFTS_WITHIN_A_LEASE ? extendLease(lifts * RESTORE_MS_A_LIFT) : nextTurn());
    if (!gate.isOpen()) return;
    const writer = new FencedWriter(redis, fence, (write) => gate.awaitWrite(write));
    const authority = restoreBucket(context, writer, fetched);
    this.held.set(bucket, { fence, running: new OwnedBucket(context, authority, writer, positions, post) });
    context.logger.info({ bucket, epoch }, 'Took a bucket');
  }

  /** Stops only this bucket. If the node failed instead, the bucket would move on and fail every node in turn. */
  private holdDamaged(fence: Fence, error: unknown): void {
    if (!this.options.gate.isOpen()) return;
    const { bucket } = fence;
    const fault = error instanceof Damage ? 'is damaged in Redis' : 'cannot be restored';
    const running = refuse('unavailable', `Bucket ${bucket} ${fault}: ${(error as Error).message}.`);
    this.held.set(bucket, { fence, running });
    this.context.logger.error({ bucket, err: error }, 'Bucket damaged');
  }

  /**
   * Catches errors, because a message that crashed its owner would be resent to each next owner and crash it too.
   */
  private deliver(message: ToOwner, from: Sender, running: OwnedBucket): void {
    try {
      running.receive(message, from);
    } catch (error) {
      this.context.logger.error({ bucket: message.bucket, err: error }, 'A bucket failed at a message');
      this.reject(message, from, FAULTED);
    }
  }

  /** Refuses a request. A stream gets an empty sync, so that it does not delay the view of the other buckets. */
  private reject(message: ToOwner, { node }: Sender, refusal: Refusal): void {
    if (message.type === 'request')
      this.post(node, { type: 'answer', id: message.id, epoch: message.epoch, value: refusal });
    if (message.type !== 'open') return;
    const [name, payload] =
      message.source.kind === 'feed'
        ? ['feed', { full: true, changes: [] }]
        : ['sync', { full: true, now: this.context.clock.now() }];
    this.post(node, { type: 'update', stream: message.stream, name, payload });
  }
}
