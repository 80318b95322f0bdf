import type { ServerLink } from '../../engine/sessions/link';
import type { Subscription } from '../../../machines/protocol/messages';
import type { Visitor } from '../../engine/service';
import type { NodeContext } from '../context';
import { Part, type PartListener } from './part';
import type { Router, Way } from './router';

export interface OutlookParts {
  readonly context: NodeContext;
  readonly router: Router;
  readonly link: ServerLink;
  readonly visitor: Visitor;
  /** Sends the welcome. The first sync must follow in the same turn. */
  readonly greet: () => void;
  /** The bucket has a new owner, which knows nothing of this connection. */
  readonly onOpened: (part: Part, isAgain: boolean) => void;
}

/** What one connection sees of the service: the parts that it has open, and how their news reaches it. */
export abstract class Outlook {
  protected readonly parts = new Map<number, Part>();
  private readonly stopFollowing: () => void;
  protected isClosed = false;
  subscription: Subscription | undefined;

  constructor(protected readonly own: OutlookParts) {
    this.subscription = own.visitor.subscription;
    this.stopFollowing = own.router.events.on('rerouted', () => this.follow());
  }

  /** Opens the parts that it should have, each at its bucket's present owner. */
  abstract follow(): void;

  /** Sends what it holds, so that an answer never overtakes its own news. */
  abstract flush(): void;

  openParts(): Part[] {
    return [...this.parts.values()];
  }

  partFor(bucket: number): Part | null {
    if (this.isClosed) return null;
    const known = this.parts.get(bucket);
    if (known) return known;
    const { router, link, visitor, onOpened } = this.own;
    let openings = 0;
    const part: Part = new Part(router, bucket, {
      opening: (way) => this.opening(way),
      news: (name, payload) => {
        if (name !== 'welcome') this.hear(bucket, name, payload);
      },
      opened: () => onOpened(part, openings++ > 0),
      expelled: (fault) => link.close(fault),
      // The SDK then shows that it is offline, and may find a node that is better off.
      stalled: () => visitor.redirection?.sendAway(),
      isCongested: () => link.congested,
    });
    this.parts.set(bucket, part);
    part.follow();
    return part;
  }

  close(): void {
    this.isClosed = true;
    this.stopFollowing();
    for (const bucket of this.parts.keys()) this.drop(bucket);
  }

  protected drop(bucket: number): void {
    this.parts.get(bucket)?.close();
    this.parts.delete(bucket);
  }

  /** An owner's message, as it is. */
  protected forward(name: string, payload: unknown): void {
    (this.own.link.send as (name: string, payload: unknown) => void).call(this.own.link, name, payload);
  }

  protected abstract opening(way: Way): ReturnType<PartListener['opening']>;
  protected abstract hear(bucket: number, name: string, payload: unknown): void;
}
