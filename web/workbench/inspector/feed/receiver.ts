import { createWindowReceiver } from '@xstate/inspect';
import type { ChartGraph } from '../../../../machines/workbench/graph';
import type { FeedEvent, Json, JsonEvent } from '../../../../machines/workbench/inspection/feed';
import { INSPECTING, type Frame } from '../../../../machines/workbench/inspection/frames';

/** XState calls a child that was invoked without an id `0.kiosk.printing`. Its parent's chart has a better name. */
class ChildNames {
  private readonly invokes = new Map<string | null, ChartGraph['states'][number]['invokes']>();

  learn(actor: string, chart: ChartGraph | null): void {
    const invokes = chart?.states.flatMap((state) => state.invokes) ?? [];
    if (invokes.length > 0) this.invokes.set(actor, invokes);
  }

  forget(actor: string): void {
    this.invokes.delete(actor);
  }

  nameOf(parent: string | null, id: string): string {
    const isMadeUp = /^\d+\./.test(id);
    return (isMadeUp ? this.invokes.get(parent)?.find((one) => one.id === id)?.name : undefined) ?? id;
  }
}

/** A frame once the receiver has made XState 4 objects of its JSON text. */
type Received<Sent extends Frame = Frame> = Sent extends { state: string }
  ? Omit<Sent, 'state'> & { readonly state: { readonly context: Json; readonly event: JsonEvent } }
  : Sent;

function feedEventsOf(frame: Received, names: ChildNames): FeedEvent[] {
  const actor = frame.sessionId;
  switch (frame.type) {
    case 'service.register': {
      const { id, parent, chart, entity, detail, state } = frame;
      const name = names.nameOf(parent, id);
      names.learn(actor, chart);
      return [
        { type: 'actor', actor: { id: actor, name, parent, chart, entity } },
        {
          type: 'step',
          step: { ...detail, actor, context: state.context, event: null, transitions: [], emitted: [] },
        },
      ];
    }
    case 'service.state':
      return [
        {
          type: 'step',
          step: { ...frame.detail, actor, context: frame.state.context, event: frame.state.event },
        },
      ];
    case 'service.stop':
      names.forget(actor);
      return [{ type: 'stop', actor, at: frame.at }];
    case 'service.event':
      // The state that follows names its event.
      return [];
  }
}

/** Starts the frames, given where to post them. Returns the function that stops them. */
export type FrameSource = (post: (frames: readonly unknown[]) => void) => () => void;

/**
 * Takes frames through the receiver of `@xstate/inspect`. It expects two windows: a private event target
 * stands for its own, so no other page can post to it, and the source stands for the inspected one.
 */
export function receive(source: FrameSource, onEvent: (event: FeedEvent) => void): () => void {
  const names = new ChildNames();
  const inbox = new EventTarget();
  let stopSource: (() => void) | undefined;
  const post = (frames: readonly unknown[]): void => {
    for (const data of frames) inbox.dispatchEvent(new MessageEvent('message', { data }));
  };
  const inspected = {
    postMessage({ type }: { type: string }): void {
      if (type === INSPECTING) stopSource = source(post);
    },
  };
  const receiver = createWindowReceiver({ window: inbox as Window, targetWindow: inspected as Window }) as {
    subscribe(listener: (frame: Received) => void): void;
    stop(): void;
  };
  receiver.subscribe((frame) => feedEventsOf(frame, names).forEach((event) => onEvent(event)));
  return () => {
    stopSource?.();
    receiver.stop();
  };
}
