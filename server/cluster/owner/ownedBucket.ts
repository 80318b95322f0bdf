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
import type { Errand, Opening, Sender, ToGateway, ToOwner } from '../letters';
import { HostFeed } from './hostFeed';
import { Residents, type SavedPositions } from './residents';

/** Longer than an answer is kept, so that no retry can still be on its way. */
const RETIRE_AFTER_MS = 120_000;

export type Post = (node: string, letter: ToGateway) => void;

interface Guest {
  readonly from: Sender;
  readonly served: Session | HostFeed;
  readonly link: { congested: boolean };
}

/** One bucket at its owner: the same backend as a single process has, serving the gateways of every node. */
export class OwnedBucket {
  readonly residents: Residents;
  private readonly backend: Backend;
  private readonly guests = new Map<string, Guest>();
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
    this.residents = new Residents(context, this.backend, writer, positions);
    const { events, clock } = context;
    this.usedAt = clock.now();
    const noteUse = (): void => void (this.usedAt = clock.now());
    authority.world.events.on('removed', noteUse);
    authority.world.players.events.on('changed', (id) => {
      if (!authority.world.players.get(id)) noteUse();
    });
    authority.events.on('answered', (who, command, result) => events.emit('answered', who, command, result));
    authority.events.on('committed', (requests) => events.emit('committed', requests));
    authority.events.on('woke', (lateMs) => events.emit('woke', lateMs));
    if (writer.fence.bucket === HOME_BUCKET)
      authority.world.profileEvents.on('changed', () => writer.add('HINCRBY', KEYS.meta, 'tuning', 1));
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

  receive(letter: ToOwner, from: Sender): void {
    if (letter.type === 'errand') {
      this.run(letter.errand, from, (value) => {
        // A host that awaits an answer then reads its effect.
        for (const feed of this.feeds) feed.flush();
        this.post(from.node, { type: 'answer', id: letter.id, epoch: letter.epoch, value });
      });
      return;
    }
    const key = `${from.node} ${letter.part}`;
    const guest = this.guests.get(key);
    if (letter.type === 'open') this.guests.set(key, this.admit(letter.part, letter.opening, from));
    else if (letter.type === 'close') this.dismiss(key);
    else if (guest) guest.link.congested = letter.isPaused;
  }

  /** Ends what was opened by nodes that have gone. */
  keepOnly({ nodes, version }: Roster): void {
    for (const [key, { from }] of this.guests)
      if (from.version <= version && !nodes.has(from.node)) this.dismiss(key);
  }

  stop(): void {
    this.residents.save();
    for (const feed of this.feeds) feed.flush();
    for (const key of this.guests.keys()) this.dismiss(key);
    this.backend.stop();
  }

  private admit(part: number, opening: Opening, from: Sender): Guest {
    const link = {
      congested: false,
      packed: opening.kind === 'session' && opening.packed === true,
      send: (name: string, payload: unknown) => this.post(from.node, { type: 'news', part, name, payload }),
      close: (fault: string) => this.post(from.node, { type: 'expelled', part, fault }),
    };
    if (opening.kind === 'session') return { from, link, served: this.backend.connect(link, opening) };
    const feed = new HostFeed(this.authority, (news) => link.send('feed', news));
    this.feeds.add(feed);
    return { from, link, served: feed };
  }

  private dismiss(key: string): void {
    const served = this.guests.get(key)?.served;
    this.guests.delete(key);
    served?.end();
    if (served instanceof HostFeed) this.feeds.delete(served);
  }

  private run(errand: Errand, from: Sender, answer: (value: unknown) => void): void {
    const { authority } = this;
    switch (errand.do) {
      case 'message': {
        const served = this.guests.get(`${from.node} ${errand.part}`)?.served;
        if (served && 'receive' in served) served.receive(errand.name, errand.payload, answer);
        else answer(refuse('unavailable'));
        break;
      }
      case 'request':
        authority.request(errand.who, errand.request, answer);
        break;
      case 'stopScope':
        void authority.stopScope(errand.scope).then(answer);
        break;
      case 'list':
        answer(readListing(authority, errand.identity, errand.listing));
        break;
      case 'report':
        answer(readReport(authority, errand.identity, errand.name));
        break;
      case 'move':
        for (const [id, position] of errand.players)
          this.context.book.move(id, this.writer.fence.bucket, position);
        answer(OK);
        break;
      case 'followProfiles':
        // The owner has fetched them before it handed this on.
        answer(OK);
    }
  }
}
