import {
  fitsAFeed,
  MAX_INSPECTION_CHANNELS,
  MAX_WATCHED,
  type ServerMessages,
  type Subject,
} from '../../machines/protocol/messages';
import type { FeedState } from '../../machines/workbench/inspection/feed';
import { resultIn } from './answers';
import type { ClientLink } from './link';

export interface InspectionListener {
  /** In the protocol of `@xstate/inspect`. */
  frames(frames: readonly unknown[]): void;
  state(state: FeedState): void;
}

interface Inspection {
  readonly subjects: readonly Subject[];
  readonly listener: InspectionListener;
}

/** This client's inspection feeds, each on a channel of its own. */
export class Inspections {
  private readonly channels = new Map<number, Inspection>();
  private count = 0;

  constructor(private readonly link: ClientLink) {}

  open(wanted: readonly Subject[], listener: InspectionListener): () => void {
    if (!fitsAFeed(wanted) || this.channels.size === MAX_INSPECTION_CHANNELS) {
      throw new RangeError(`A client has at most ${MAX_INSPECTION_CHANNELS} feeds of ${MAX_WATCHED} actors.`);
    }
    const channel = this.count++;
    const inspection = { subjects: wanted.map(({ kind, id }) => ({ kind, id })), listener };
    this.channels.set(channel, inspection);
    this.ask(channel, inspection);
    return () => {
      if (this.channels.delete(channel)) this.link.send('xstate.inspecting', { channel, subjects: [] });
    };
  }

  resume(): void {
    for (const [channel, inspection] of this.channels) this.ask(channel, inspection);
  }

  suspend(): void {
    for (const { listener } of this.channels.values()) listener.state('offline');
  }

  deliver({ channel, frames }: ServerMessages['inspection']): void {
    this.channels.get(channel)?.listener.frames(frames);
  }

  private ask(channel: number, { subjects }: Inspection): void {
    this.link.send('xstate.inspecting', { channel, subjects }, (answer) => {
      this.channels.get(channel)?.listener.state(resultIn(answer).ok ? 'live' : 'forbidden');
    });
  }
}
