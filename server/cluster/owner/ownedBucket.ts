import { OK, refuse } from '../../../machines/protocol/result';
import { Backend } from '../../engine/sessions/backend';
import type { Authority } from '../../engine/authority';
import { readReport } from '../../engine/sessions/reports';
import { readListing } from '../../engine/sessions/listings';
import type { Session } from '../../engine/sessions/session';
import type { FencedWriter } from '../../store/redis/fencedWriter';
import { KEYS } from '../../store/redis/keys';
import type { NodeContext } from '../context';
import { HOME_BUCKET, type Roster } from '../leases';
import type { RoutedRequest, StreamSource, Sender, ToGateway, ToOwner } from '../messages';
import { HostFeed } from './hostFeed';
import { BucketPlayers, type SavedPositions } from './bucketPlayers';

/** Longer than an answer is kept, so that no retry can still be on its way. */
const RETIRE_AFTER_MS = 120_000;

export type Post = (node: string, message: ToGateway) => void;

interface ServedStream {
  readonly from: Sender;
  readonly served: Session | HostFeed;
  readonly link: { congested: boolean };
}

/** A bucket that this node owns. It runs the same `Backend` as a single process, for the clients of every node. */
export class OwnedBucket {
  readonly players: BucketPlayers;
  readonly backend: Backend;
  private readonly streams = new Map<string, ServedStream>();
  private readonly feeds = new Set<HostFeed>();
  private usedAt: number;

  constructor(
    private readonly context: NodeContext,
    readonly authority: Authority,
    private readonly writer: FencedWriter,
    positions: SavedPositions,
    private readonly post: Post,
  ) {
    this.backend = new Backend(authority, context.riders);
    this.players = new BucketPlayers(context, this.backend, writer, positions);
    const { events, clock } = context;
    this.usedAt = clock.now();
    const noteUse = (): void => void (this.usedAt = clock.now());
    authority.world.events.on('removed', noteUse);
    authority.world.players.events.on('changed', (id) => {
      if (!authority.world.players.get(id)) noteUse();
    });
    authority.events.on('answered', (who, command, result) => events.emit('answered', who, command, result));
    authority.events.on('committed', (requests) => events.emit('committed', requests));
    authority.events.on('riderNoticed', (notice) => events.emit('riderNoticed', notice));
    authority.events.on('woke', (lateMs) => events.emit('woke', lateMs));
    if (writer.fence.bucket === HOME_BUCKET) {
      const tellOtherNodes = (): void => writer.add('HINCRBY', KEYS.meta, 'tuning', 1);
      authority.world.profileEvents.on('changed', tellOtherNodes);
      authority.world.changeSets.events.on('renamed', tellOtherNodes);
    }
  }

  get mayRetire(): boolean {
    const { lifts, compartments, players } = this.authority.world;
    const { shares, clock } = this.context;
    return (
      !shares.has(this.writer.fence.bucket) &&
      clock.now() - this.usedAt > RETIRE_AFTER_MS &&
      lifts.size + compartments.size === 0 &&
      players.all().length === 0
    );
  }

  receive(message: ToOwner, from: Sender): void {
    if (message.type === 'request') {
      this.run(message.request, from, (value) => {
        // The feeds go first, so a host that awaits the answer can read its effect.
        for (const feed of this.feeds) feed.flush();
        this.post(from.node, { type: 'answer', id: message.id, epoch: message.epoch, value });
      });
      return;
    }
    const key = `${from.node} ${message.stream}`;
    const stream = this.streams.get(key);
    if (message.type === 'open') this.streams.set(key, this.openStream(message.stream, message.source, from));
    else if (message.type === 'close') this.closeStream(key);
    else if (stream) stream.link.congested = message.isPaused;
  }

  /** Closes the streams of nodes that have left. */
  dropDepartedNodes({ nodes, version }: Roster): void {
    for (const [key, { from }] of this.streams)
      if (from.version <= version && !nodes.has(from.node)) this.closeStream(key);
  }

  stop(): void {
    this.players.save();
    for (const feed of this.feeds) feed.flush();
    for (const key of this.streams.keys()) this.closeStream(key);
    this.backend.stop();
  }

  private openStream(stream: number, source: StreamSource, from: Sender): ServedStream {
    const link = {
      congested: false,
      packed: source.kind === 'session' && source.packed === true,
      timelines: source.kind === 'session' && source.timelines === true,
      send: (name: string, payload: unknown) =>
        this.post(from.node, { type: 'update', stream, name, payload }),
      close: (fault: string) => this.post(from.node, { type: 'disconnected', stream, fault }),
    };
    if (source.kind === 'session') return { from, link, served: this.backend.connect(link, source) };
    const feed = new HostFeed(this.authority, (changes) => link.send('feed', changes));
    this.feeds.add(feed);
    return { from, link, served: feed };
  }

  private closeStream(key: string): void {
    const served = this.streams.get(key)?.served;
    this.streams.delete(key);
    served?.end();
    if (served instanceof HostFeed) this.feeds.delete(served);
  }

  private run(request: RoutedRequest, from: Sender, answer: (value: unknown) => void): void {
    const { authority } = this;
    switch (request.do) {
      case 'client': {
        const served = this.streams.get(`${from.node} ${request.stream}`)?.served;
        if (served && 'receive' in served) served.receive(request.name, request.payload, answer);
        else answer(refuse('unavailable'));
        break;
      }
      case 'command':
        authority.request(request.who, request.request, answer);
        break;
      case 'stopScope':
        void authority.stopScope(request.scope).then(answer);
        break;
      case 'list':
        answer(readListing(authority, request.identity, request.listing));
        break;
      case 'report':
        answer(readReport(authority, request.identity, request.name));
        break;
      case 'move':
        for (const [id, position] of request.players)
          this.context.registry.move(id, this.writer.fence.bucket, position);
        answer(OK);
        break;
      case 'syncProfiles':
        // `Owner` has already applied the profiles.
        answer(OK);
    }
  }
}
