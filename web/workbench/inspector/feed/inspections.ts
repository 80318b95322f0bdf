import {
  fitsAFeed,
  MAX_INSPECTION_CHANNELS,
  MAX_WATCHED,
  type Subject,
} from '../../../../machines/protocol/messages';
import type { FeedState } from '../../../../machines/workbench/inspection/feed';
import { resultIn } from '../../../client/answers';
import type { Client } from '../../../client/api';
import { extensionOf, type Extension } from '../../../client/extension';
import { guarded } from '../../../client/listeners';

interface InspectionListener {
  /** In the protocol of `@xstate/inspect`. */
  frames(frames: readonly unknown[]): void;
  state(state: FeedState): void;
}

interface Inspection {
  readonly subjects: readonly Subject[];
  readonly listener: InspectionListener;
}

/** One client's inspection feeds, each on a channel of its own. */
class Inspections {
  private readonly channels = new Map<number, Inspection>();
  private count = 0;

  constructor(
    client: Client,
    private readonly extension: Extension,
  ) {
    extension.onInspection(({ channel, frames }) => this.channels.get(channel)?.listener.frames(frames));
    client.on('connection', (state) => {
      for (const [channel, inspection] of this.channels)
        if (state === 'connected') this.ask(channel, inspection);
        else inspection.listener.state('offline');
    });
  }

  open(wanted: readonly Subject[], listener: InspectionListener): () => void {
    if (!fitsAFeed(wanted) || this.channels.size === MAX_INSPECTION_CHANNELS) {
      throw new RangeError(`A client has at most ${MAX_INSPECTION_CHANNELS} feeds of ${MAX_WATCHED} actors.`);
    }
    const channel = this.count++;
    const inspection = { subjects: wanted.map(({ kind, id }) => ({ kind, id })), listener };
    this.channels.set(channel, inspection);
    this.ask(channel, inspection);
    return () => {
      if (this.channels.delete(channel))
        this.extension.send(['xstate.inspecting', { channel, subjects: [] }]);
    };
  }

  private ask(channel: number, { subjects }: Inspection): void {
    this.extension.send(['xstate.inspecting', { channel, subjects }], (answer) => {
      this.channels.get(channel)?.listener.state(resultIn(answer).ok ? 'live' : 'forbidden');
    });
  }
}

const inspectionsOf = new WeakMap<Extension, Inspections>();

/** Opens a read-only feed of these actors' charts. Returns the function that closes it. */
export function inspect(
  client: Client,
  subjects: readonly Subject[],
  listener: InspectionListener,
): () => void {
  const extension = extensionOf(client);
  const inspections = inspectionsOf.get(extension) ?? new Inspections(client, extension);
  inspectionsOf.set(extension, inspections);
  return inspections.open(subjects, {
    frames: (frames) => listener.frames(frames),
    state: guarded((state) => listener.state(state), extension.onError),
  });
}
