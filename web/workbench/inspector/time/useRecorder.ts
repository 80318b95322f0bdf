import { shallowRef, watch, type Ref } from 'vue';
import type { Feed, FeedEvent, FeedState } from '../../../../machines/workbench/inspection/feed';
import { History, type Tape } from '../../../../machines/workbench/inspection/history';

/** Keeps what a feed says for as long as its scope lasts, whether or not anything shows it. */
export interface Recorder {
  readonly state: Readonly<Ref<FeedState | 'connecting'>>;
  /** Rises whenever the tape has changed. */
  readonly revision: Readonly<Ref<number>>;
  now(): number;
  tape(): Tape;
  /** Notes that an actor and its descendants are gone, which a feed that has left them out cannot say. */
  stop(id: string): void;
  /** Notes that an actor and its descendants, or all actors, go unrecorded from `at` on. */
  beginGap(at: number, id?: string): void;
}

export function useRecorder(feed: () => Feed): Recorder {
  const history = new History();
  const state = shallowRef<FeedState | 'connecting'>('connecting');
  const revision = shallowRef(0);
  const now = (): number => feed().now();

  function add(event: FeedEvent): void {
    history.add(event);
    revision.value++;
  }

  watch(
    feed,
    (source, _previous, onCleanup) => {
      const hear = (event: FeedEvent): void => {
        add(event);
        state.value = 'live';
      };
      onCleanup(source.subscribe(hear, (next) => (state.value = next)));
    },
    { immediate: true },
  );

  return {
    state,
    revision,
    now,
    tape: () => history.tape(),
    stop: (id) => history.familyOf(id).forEach((actor) => add({ type: 'stop', actor, at: now() })),
    beginGap(at, id) {
      history.beginGap(at, id === undefined ? undefined : history.familyOf(id));
      revision.value++;
    },
  };
}
