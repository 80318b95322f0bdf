import { computed, onScopeDispose, proxyRefs, shallowReactive, shallowRef, watch } from 'vue';
import type { FeedState } from '../../../../machines/workbench/inspection/feed';
import type { Entry, Tape } from '../../../../machines/workbench/inspection/history';
import type { Recording } from '../../../../machines/workbench/inspection/recording';
import { clamp } from '../../../../machines/math';
import { indexUpTo } from '../tracks';
import type { Recorder } from './useRecorder';

/** How often the present is redrawn while no timer runs. */
const RESTING_TICK_MS = 250;

/** Which instant the workbench shows. Nothing here can reach the program that is inspected. */
export interface Player {
  readonly feedState: FeedState | 'connecting';
  readonly tape: Tape;
  readonly isLive: boolean;
  readonly isPlaying: boolean;
  /** The name of the recording that is open. */
  readonly fileName: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly time: number;
  /** The last step that has happened by `time`. */
  readonly serial: number;
  /** Steps that were recorded since the view was paused. */
  readonly unseen: number;
  seek(time: number): void;
  show(entry: Entry): void;
  togglePlay(): void;
  /** Takes the unseen steps into a paused view. */
  catchUp(): void;
  goLive(): void;
  open(recording: Recording, fileName: string): void;
}

interface Playhead {
  now: number;
  time: number;
  serial: number;
  playing: boolean;
}

const lastSerial = ({ entries }: Tape): number => entries.at(-1)?.serial ?? -1;

export function usePlayer(recorder: Recorder): Player {
  const live = shallowRef(recorder.tape());
  const held = shallowRef<Recording & { fileName?: string }>();
  const state = shallowReactive<Playhead>({
    now: recorder.now(),
    time: 0,
    serial: -1,
    playing: false,
  });
  let stale = false;

  const tape = computed(() => held.value?.tape ?? live.value);
  const present = computed(() => Math.max(state.now, live.value.entries.at(-1)?.time ?? -Infinity));
  const end = computed(() => held.value?.endsAt ?? present.value);
  const start = computed(() => tape.value.entries[0]?.time ?? end.value);
  const timersEndAt = computed(() =>
    [...live.value.earlier, ...live.value.entries].reduce(
      (latest, { step }) => Math.max(latest, ...step.timers.map(({ dueAt }) => dueAt)),
      -Infinity,
    ),
  );

  function catchUp(): void {
    if (held.value?.fileName === undefined) held.value = { tape: live.value, endsAt: present.value };
  }

  function moveTo(time: number): void {
    if (!held.value) catchUp();
    const { entries } = tape.value;
    state.time = clamp(time, start.value, end.value);
    state.serial = entries[indexUpTo(entries, 'time', state.time)]?.serial ?? -1;
  }

  function seek(time: number): void {
    state.playing = false;
    moveTo(time);
  }

  let lastFrameAt = performance.now();
  let frame: number | undefined;

  function wake(): void {
    if (frame !== undefined) return;
    lastFrameAt = performance.now();
    frame = requestAnimationFrame(tick);
  }

  function tick(frameAt: number): void {
    state.now = recorder.now();
    if (stale) live.value = recorder.tape();
    stale = false;
    if (state.playing) {
      moveTo(state.time + Math.max(frameAt - lastFrameAt, 0));
      state.playing = state.time < end.value;
    }
    lastFrameAt = frameAt;
    frame = state.playing || state.now < timersEndAt.value ? requestAnimationFrame(tick) : undefined;
  }

  const restingTimer = setInterval(() => {
    if (frame === undefined) state.now = recorder.now();
  }, RESTING_TICK_MS);
  onScopeDispose(() => {
    clearInterval(restingTimer);
    cancelAnimationFrame(frame ?? 0);
  });
  wake();

  watch(recorder.revision, () => {
    stale = true;
    wake();
  });

  const time = computed(() => (held.value ? state.time : end.value));
  const serial = computed(() => (held.value ? state.serial : lastSerial(live.value)));
  const fileName = computed(() => held.value?.fileName);

  return proxyRefs({
    tape,
    start,
    end,
    time,
    serial,
    fileName,
    feedState: recorder.state,
    isLive: computed(() => !held.value),
    isPlaying: computed(() => state.playing),
    unseen: computed(() =>
      fileName.value === undefined ? lastSerial(live.value) - lastSerial(tape.value) : 0,
    ),
    seek,
    catchUp,
    show(entry: Entry): void {
      seek(entry.time);
      state.serial = entry.serial;
    },
    togglePlay(): void {
      if (!held.value) {
        seek(end.value);
        return;
      }
      if (!state.playing && state.time >= end.value) {
        if (fileName.value === undefined) catchUp();
        else moveTo(start.value);
      }
      state.playing = !state.playing;
      wake();
    },
    goLive(): void {
      held.value = undefined;
      state.playing = false;
    },
    open(recording: Recording, name: string): void {
      held.value = { ...recording, fileName: name };
      seek(recording.endsAt);
    },
  });
}
