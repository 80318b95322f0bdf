import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import { FencedWriter, type Fence } from '../../store/redis/fencedWriter';
import { Damage } from '../../engine/storage/rows';
import { planMoves } from '../balance';
import type { NodeContext } from '../context';
import type { Gate } from '../gate';
import { claimBuckets, HOME_BUCKET, releaseBucket, type Roster } from '../leases';
import type { Sender, ToOwner } from '../letters';
import { OwnedBucket, type Post } from './ownedBucket';
import { fetchTunings, followTunings } from './profiles';
import { fetchSaved, restoreBucket, type Saved } from './restoreBucket';

/** Restoring blocks the process, so a large bucket takes a longer lease first. */
const RESTORE_MS_A_LIFT = 1;
const LIFTS_WITHIN_A_LEASE = 500;
/** A round trip waits for the disk behind the writes before it, so buckets share one. */
const FETCHED_TOGETHER = 16;
const FAULTED = refuse('unavailable', 'The server failed at this request. Its log has the cause.');

export interface OwnerParts {
  readonly node: string;
  readonly redis: Redis;
  readonly gate: Gate;
  readonly post: Post;
  readonly extendLease: (extraMs: number) => Promise<void>;
  readonly onFailure: (cause: unknown) => void;
}

interface Holding {
  readonly fence: Fence;
  readonly running: OwnedBucket | Refusal;
}

/** The buckets that one life of a node holds. */
export class Owner {
  private readonly held = new Map<number, Holding>();
  /** Letters for buckets that are being taken over. */
  private readonly early = new Map<number, [ToOwner, Sender][]>();
  private readonly stops: (() => void)[];
  private readonly post: Post;

  constructor(
    private readonly context: NodeContext,
    private readonly parts: OwnerParts,
  ) {
    const { book } = context;
    this.post = (node, letter) => parts.gate.pass(() => parts.post(node, letter));
    this.stops = [
      book.events.on('moved', (id, { bucket, position }) =>
        this.bucket(bucket)?.residents.move(id, position),
      ),
      book.events.on('placed', (id, before) => {
        // A player whom no host has placed may be riding in the home bucket.
        for (const bucket of new Set([before ?? HOME_BUCKET, book.get(id)?.bucket]))
          this.bucket(bucket)?.residents.follow(id);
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

  /** Why a bucket that it holds does not run, if so. */
  damage(): Refusal | undefined {
    return [...this.held.values()].map(({ running }) => running).find((running) => 'ok' in running);
  }

  receive(letter: ToOwner, from: Sender): void {
    if (this.early.get(letter.bucket)?.push([letter, from])) return;
    const holding = this.held.get(letter.bucket);
    if (holding?.fence.epoch !== letter.epoch) return;
    const { running } = holding;
    if ('ok' in running) this.turnAway(letter, from, running);
    else if (letter.type === 'errand' && letter.errand.do === 'followProfiles') {
      this.followProfiles([letter.bucket]).then(() => {
        if (this.bucket(letter.bucket) === running) this.hand(letter, from, running);
      }, this.parts.onFailure);
    } else this.hand(letter, from, running);
  }

  /** Makes this node's moves. Returns whether there were any. */
  async balance(roster: Roster): Promise<boolean> {
    for (const bucket of this.buckets()) bucket.keepOnly(roster);
    const { claim, release } = planMoves(roster, this.parts.node);
    const retiring = [...this.held.keys()].filter((bucket) => this.bucket(bucket)?.mayRetire);
    const leaving = [...new Set([...release, ...retiring])];
    await Promise.all(leaving.map((bucket) => this.release(bucket, retiring.includes(bucket))));
    const wanted = claim.filter((bucket) => !this.held.has(bucket));
    if (wanted.length > 0) await this.claim(wanted);
    return leaving.length + wanted.length > 0;
  }

  async followProfiles(buckets: readonly number[] = [...this.held.keys()]): Promise<void> {
    const tunings = await fetchTunings(this.parts.redis, this.context.building);
    for (const number of buckets) {
      const bucket = this.bucket(number);
      if (bucket && number !== HOME_BUCKET) followTunings(bucket.authority, tunings);
    }
  }

  /** For a life that has ended. Its gate is shut, so nothing more leaves it. */
  discard(): void {
    for (const stop of this.stops) stop();
    for (const bucket of this.buckets()) bucket.stop();
    this.held.clear();
  }

  private async release(bucket: number, retires: boolean): Promise<void> {
    const holding = this.held.get(bucket);
    if (!holding) return;
    this.bucket(bucket)?.stop();
    this.held.delete(bucket);
    // It follows the last write on the one connection.
    await releaseBucket(this.parts.redis, holding.fence, retires);
  }

  private async claim(buckets: readonly number[]): Promise<void> {
    const { redis, node } = this.parts;
    // Another node may hear of the claim before this one does.
    for (const bucket of buckets) this.early.set(bucket, []);
    const fences = await claimBuckets(redis, node, buckets);
    while (fences.length > 0) await this.start(fences.splice(0, FETCHED_TOGETHER));
    for (const bucket of buckets) this.early.delete(bucket);
  }

  private async start(fences: readonly Fence[]): Promise<void> {
    const { redis } = this.parts;
    const fetches = fences.map((fence) => ({ fence, saved: fetchSaved(redis, fence.bucket) }));
    await Promise.allSettled(fetches.map(({ saved }) => saved));
    for (const { fence, saved } of fetches)
      await this.restore(fence, saved).catch((error: unknown) => this.holdDamaged(fence, error));
    const buckets = fences.map(({ bucket }) => bucket);
    await this.followProfiles(buckets);
    for (const bucket of buckets) {
      const letters = this.early.get(bucket) ?? [];
      this.early.delete(bucket);
      for (const [letter, from] of letters) this.receive(letter, from);
    }
  }

  private async restore(fence: Fence, saved: Promise<Saved>): Promise<void> {
    const { context, post } = this;
    const { redis, gate, extendLease } = this.parts;
    const { bucket, epoch } = fence;
    const [fetched, positions] = await saved;
    const lifts = Math.max(fetched.get('lifts')?.size ?? 0, context.shares.get(bucket)?.lifts.length ?? 0);
    // Either way the lease gets its turn between one bucket and the next.
    await (lifts > LIFTS_WITHIN_A_LEASE ? extendLease(lifts * RESTORE_MS_A_LIFT) : nextTurn());
    if (!gate.isOpen()) return;
    const writer = new FencedWriter(redis, fence, (write) => gate.awaitWrite(write));
    const authority = restoreBucket(context, writer, fetched);
    this.held.set(bucket, { fence, running: new OwnedBucket(context, authority, writer, positions, post) });
    context.logger.info({ bucket, epoch }, 'Took a bucket');
  }

  /** A fault that ended this life would go with the bucket to every node in turn, so it stops the bucket alone. */
  private holdDamaged(fence: Fence, error: unknown): void {
    if (!this.parts.gate.isOpen()) return;
    const { bucket } = fence;
    const fault = error instanceof Damage ? 'is damaged in Redis' : 'cannot be restored';
    const running = refuse('unavailable', `Bucket ${bucket} ${fault}: ${(error as Error).message}.`);
    this.held.set(bucket, { fence, running });
    this.context.logger.error({ bucket, err: error }, 'Bucket damaged');
  }

  /** A letter that brought its owner down would be sent to the next, and bring down every node. */
  private hand(letter: ToOwner, from: Sender, running: OwnedBucket): void {
    try {
      running.receive(letter, from);
    } catch (error) {
      this.context.logger.error({ bucket: letter.bucket, err: error }, 'A bucket failed at a message');
      this.turnAway(letter, from, FAULTED);
    }
  }

  /** A damaged bucket shows nothing, so that it holds up no view of the others. */
  private turnAway(letter: ToOwner, { node }: Sender, refusal: Refusal): void {
    if (letter.type === 'errand')
      this.post(node, { type: 'answer', id: letter.id, epoch: letter.epoch, value: refusal });
    if (letter.type !== 'open') return;
    const [name, payload] =
      letter.opening.kind === 'feed'
        ? ['feed', { full: true, changes: [] }]
        : ['sync', { full: true, now: this.context.clock.now() }];
    this.post(node, { type: 'news', part: letter.part, name, payload });
  }
}
