import type { Subscription, Sync } from '../../../machines/protocol/messages';
import type { Visitor } from '../../engine/service';
import type { ServerLink } from '../../engine/sessions/link';
import type { NodeContext } from '../context';
import { HOME_BUCKET } from '../leases';
import type { StreamSource } from '../messages';
import { BucketStream, type StreamListener } from './bucketStream';
import { MergedSync } from './mergedSync';
import type { OwnerLink, Router } from './router';

interface SubscriptionsOptions {
  readonly context: NodeContext;
  readonly router: Router;
  readonly link: ServerLink;
  readonly visitor: Visitor;
  /** Sends the welcome. The first sync must follow in the same turn. */
  readonly welcome: () => void;
  /** Called for each owner of the bucket in turn. A new owner knows nothing of this connection. */
  readonly onOpened: (stream: BucketStream, isAgain: boolean) => void;
}

/** The bucket streams that one connection has open, and how their updates reach the client. */
abstract class Subscriptions {
  protected readonly streams = new Map<number, BucketStream>();
  private readonly stopFollowing: () => void;
  protected isClosed = false;
  subscription: Subscription | undefined;

  constructor(protected readonly options: SubscriptionsOptions) {
    this.subscription = options.visitor.subscription;
    this.stopFollowing = options.router.events.on('rerouted', () => this.follow());
  }

  /** Opens the streams that the connection needs, each at its bucket's current owner. */
  abstract follow(): void;

  /** Sends buffered updates, so that an answer never arrives before its effect. */
  abstract flush(): void;

  openStreams(): BucketStream[] {
    return [...this.streams.values()];
  }

  streamFor(bucket: number): BucketStream | null {
    if (this.isClosed) return null;
    const known = this.streams.get(bucket);
    if (known) return known;
    const { router, link, visitor, onOpened } = this.options;
    let timesOpened = 0;
    const stream: BucketStream = new BucketStream(router, bucket, {
      source: (ownerLink) => this.source(ownerLink),
      update: (name, payload) => {
        if (name !== 'welcome') this.receive(bucket, name, payload);
      },
      opened: () => onOpened(stream, timesOpened++ > 0),
      disconnected: (fault) => link.close(fault),
      // The client then shows that it is offline, and may reconnect to a healthier node.
      stalled: () => visitor.redirection?.sendAway(),
      isCongested: () => link.congested,
    });
    this.streams.set(bucket, stream);
    stream.follow();
    return stream;
  }

  close(): void {
    this.isClosed = true;
    this.stopFollowing();
    for (const bucket of this.streams.keys()) this.drop(bucket);
  }

  protected drop(bucket: number): void {
    this.streams.get(bucket)?.close();
    this.streams.delete(bucket);
  }

  /** Passes an owner's message to the client unchanged. */
  protected forward(name: string, payload: unknown): void {
    (this.options.link.send as (name: string, payload: unknown) => void).call(
      this.options.link,
      name,
      payload,
    );
  }

  protected abstract source(ownerLink: OwnerLink): ReturnType<StreamListener['source']>;
  protected abstract receive(bucket: number, name: string, payload: unknown): void;
}

const isSameAddress = (a: string, b: string): boolean => a.replace(/\/$/, '') === b.replace(/\/$/, '');

/** A player sees one bucket. It is redirected to that bucket's owner if possible, or else served over the bus. */
export class PlayerSubscriptions extends Subscriptions {
  private bucket: number | undefined;
  /** The client connected by a node's own address. Remembered, because that node may leave the roster. */
  private dialsNodes = false;

  follow(): void {
    const { context, router, visitor } = this.options;
    const bucket = context.registry.get(visitor.identity.id)?.bucket ?? HOME_BUCKET;
    if (bucket !== this.bucket) {
      // A stream that was opened only for a command has had its updates dropped, so it must start again.
      for (const stale of [this.bucket ?? bucket, bucket]) this.drop(stale);
      this.bucket = bucket;
    }
    if (!this.isClosed) router.need(bucket);
    this.streamFor(bucket);
    for (const stream of this.openStreams()) stream.follow();
  }

  flush(): void {
    // A player's updates are never buffered.
  }

  protected source(ownerLink: OwnerLink): StreamSource | null {
    const { visitor, link } = this.options;
    const isHere = ownerLink.fence.node === ownerLink.member.id;
    const isOwnBucket = ownerLink.fence.bucket === this.bucket;
    const url = isOwnBucket && !isHere ? this.addressOf(ownerLink) : undefined;
    const packed = isHere && isOwnBucket && link.packed;
    if (url === undefined)
      return { kind: 'session', identity: visitor.identity, packed, timelines: link.timelines };
    visitor.redirection?.sendAway(url);
    return null;
  }

  protected receive(bucket: number, name: string, payload: unknown): void {
    if (bucket !== this.bucket) return;
    this.options.welcome();
    this.forward(name, payload);
  }

  /**
   * Where to redirect the client, if anywhere. Behind a proxy a node's own address is unreachable, so it is used
   * only if it is advertised, or the client connected by such an address.
   */
  private addressOf({ member, fence }: OwnerLink): string | undefined {
    const dialled = this.options.visitor.redirection?.dialled;
    const { nodes } = member.roster;
    const owner = nodes.get(fence.node);
    if (dialled === undefined || !owner) return undefined;
    this.dialsNodes ||= [...nodes.values()].some(({ url }) => isSameAddress(url, dialled));
    const mayGo = (owner.isAdvertised || this.dialsNodes) && URL.canParse(owner.url);
    return mayGo && !isSameAddress(owner.url, dialled) ? owner.url : undefined;
  }
}

/** An operator or viewer sees every bucket that it subscribes to, as one stream. */
export class MergedSubscriptions extends Subscriptions {
  /** An inspected lift may be in any bucket, so all of them are opened. */
  isInspecting = false;
  private readonly merged = new MergedSync();
  /** The buckets that the first sync waits for. Null once it is sent. */
  private awaited: Set<number> | null = new Set();
  private isFlushDue = false;

  follow(): void {
    const { member } = this.options.router.membership;
    if (member) {
      const { owners } = member.roster;
      for (const bucket of this.streams.keys()) if (!owners.has(bucket)) this.retire(bucket);
      const wanted = [...owners.keys()].filter((bucket) => !this.streams.has(bucket) && this.wants(bucket));
      for (const bucket of wanted) this.awaited?.add(bucket);
      for (const bucket of wanted) this.streamFor(bucket);
    } else if (this.streams.size === 0) {
      this.awaited?.add(HOME_BUCKET);
      this.streamFor(HOME_BUCKET);
    }
    for (const stream of this.openStreams()) stream.follow();
  }

  flush(): void {
    const { awaited, options } = this;
    if (this.isClosed || awaited?.size) return;
    this.awaited = null;
    options.welcome();
    const sync = this.merged.take(options.context.clock.now(), awaited !== null);
    if (sync) options.link.send('sync', sync);
  }

  protected source(): StreamSource {
    return { kind: 'session', identity: this.options.visitor.identity, subscription: this.subscription };
  }

  protected receive(bucket: number, name: string, payload: unknown): void {
    if (name === 'sync') this.add(bucket, payload as Sync);
    else {
      this.flush();
      this.forward(name, payload);
    }
  }

  private wants(bucket: number): boolean {
    const { buckets, lifts } = this.subscription ?? {};
    return (
      bucket === HOME_BUCKET ||
      this.isInspecting ||
      lifts !== undefined ||
      (buckets?.includes(bucket) ?? true)
    );
  }

  private retire(bucket: number): void {
    this.drop(bucket);
    this.add(bucket, { full: true });
  }

  private add(bucket: number, sync: Omit<Sync, 'now'>): void {
    this.merged.add(bucket, sync);
    this.awaited?.delete(bucket);
    if (this.isFlushDue) return;
    this.isFlushDue = true;
    setImmediate(() => {
      this.isFlushDue = false;
      this.flush();
    });
  }
}
