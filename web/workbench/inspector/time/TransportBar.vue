<script setup lang="ts">
import { computed, nextTick, onMounted, onUnmounted } from 'vue';
import type { Entry } from '../../../../machines/workbench/inspection/history';
import { progress } from '../../../../machines/math';
import { indexUpTo } from '../tracks';
import { clockTime, duration } from '../wording';
import type { Stretch } from '../../../../machines/workbench/inspection/scenario';
import type { Player } from './usePlayer';

/** `stops` are the steps that stepping visits. */
const { player, stops, markable } = defineProps<{
  player: Player;
  stops: readonly Entry[];
  markable: boolean;
}>();
const marks = defineModel<Partial<Stretch>>('marks', { required: true });

const TICK_SLOTS = 400;

const share = (time: number): number => progress(player.start, player.end, time);
const here = computed(() => indexUpTo(stops, 'serial', player.serial));
const behind = computed(() => player.end - player.time);
const running = computed(() => player.isLive || player.isPlaying);
const marked = computed(() => marks.value.from !== undefined || marks.value.to !== undefined);

const wholeSeconds = computed(() => Math.ceil((player.end - player.start) / 1000));
/** The ticks are placed once a second, and scaled in between. */
const ticks = computed(() => {
  const end = player.start + wholeSeconds.value * 1000;
  const slots = new Set(stops.map(({ time }) => Math.round(progress(player.start, end, time) * TICK_SLOTS)));
  return [...slots].map((slot) => `M${(slot / TICK_SLOTS) * wholeSeconds.value} 0v1`).join('');
});

function back(): void {
  const current = stops[here.value];
  const isOnIt = current?.serial === player.serial && current.time === player.time;
  const previous = isOnIt ? stops[here.value - 1] : current;
  if (previous) player.show(previous);
}

async function forward(): Promise<void> {
  if (player.isLive) return;
  if (here.value === stops.length - 1) {
    player.catchUp();
    await nextTick();
  }
  const next = stops[here.value + 1];
  if (next) player.show(next);
}

/** Setting the start after the end, or the end before the start, clears the other mark. */
function mark(end: keyof Stretch): void {
  if (!markable) return;
  const next = { ...marks.value, [end]: player.time };
  marks.value = (next.from ?? -Infinity) <= (next.to ?? Infinity) ? next : { [end]: player.time };
}

const KEYS = new Map<string, () => unknown>([
  ['ArrowLeft', back],
  ['ArrowRight', forward],
  ['k', () => player.togglePlay()],
  ['l', () => player.goLive()],
  ['[', () => mark('from')],
  [']', () => mark('to')],
]);

function onKey(event: KeyboardEvent): void {
  const act = KEYS.get(event.key);
  const typing = event.target instanceof Element && event.target.matches('input[type=search], select');
  if (!act || typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
}

const scrub = ({ target }: Event): void =>
  player.seek(player.start + (target as HTMLInputElement).valueAsNumber);

onMounted(() => addEventListener('keydown', onKey));
onUnmounted(() => removeEventListener('keydown', onKey));
</script>

<template>
  <div class="transport" role="group" aria-label="Time travel">
    <div class="group">
      <button class="tool icon" aria-label="Previous event" title="Previous event (←)" @click="back">
        <svg viewBox="0 0 12 12"><path d="M2 1h1.5v10H2zM11 1v10L4 6z" /></svg>
      </button>
      <button
        class="tool icon"
        :aria-label="running ? 'Pause' : 'Play'"
        :title="running ? 'Pause (K)' : 'Play (K)'"
        @click="player.togglePlay()"
      >
        <svg viewBox="0 0 12 12"><path :d="running ? 'M2 1h3v10H2zM7 1h3v10H7z' : 'M2.5 .5v11L11 6z'" /></svg>
      </button>
      <button
        class="tool icon"
        aria-label="Next event"
        title="Next event (→)"
        :disabled="player.isLive"
        @click="forward"
      >
        <svg viewBox="0 0 12 12"><path d="M8.5 1H10v10H8.5zM1 1v10l7-5z" /></svg>
      </button>
    </div>
    <p class="clock">
      {{ clockTime(player.time) }}
      <small>{{
        behind > 0 ? `${duration(behind)} back` : `${duration(player.end - player.start)} kept`
      }}</small>
    </p>
    <div class="scrubber">
      <div class="rail">
        <span
          v-if="marked"
          class="stretch"
          :style="{
            left: `${share(marks.from ?? player.start) * 100}%`,
            right: `${(1 - share(marks.to ?? player.end)) * 100}%`,
          }"
        />
        <svg :viewBox="`0 0 ${(player.end - player.start) / 1000 || 1} 1`" preserveAspectRatio="none">
          <path :d="ticks" />
        </svg>
      </div>
      <input
        type="range"
        aria-label="Time"
        step="any"
        :max="player.end - player.start"
        :value="player.time - player.start"
        :aria-valuetext="clockTime(player.time)"
        @pointerdown="player.seek(player.time)"
        @input="scrub"
      />
    </div>
    <button class="tool" title="Return to live (L)" :aria-pressed="player.isLive" @click="player.goLive()">
      Live
    </button>
    <div v-if="markable" class="group">
      <button class="tool" title="Start the stretch here ([)" @click="mark('from')">Mark start</button>
      <button class="tool" title="End the stretch here (])" @click="mark('to')">Mark end</button>
      <button v-if="marked" class="tool" aria-label="Clear marks" @click="marks = {}">×</button>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.transport {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 12px;
  padding: 8px 12px;
  border-bottom: 1px solid var(--line);
  background: var(--surface-raised);
}

.icon svg {
  display: block;
  width: 12px;
  fill: currentColor;
}

.clock {
  width: 92px;
  font: 12.5px/1.2 var(--font-mono);
}

small {
  display: block;
  color: var(--text-muted);
  font: 11px var(--font);
}

.scrubber {
  position: relative;
  flex: 1 1 130px;
  height: 28px;
}

.rail {
  position: absolute;
  inset: 4px 3px;
  border-radius: 3px;
  background: var(--well);
}

.rail svg {
  position: absolute;
  top: 5px;
  width: 100%;
  height: 10px;
  overflow: visible;
  stroke: var(--line-strong);
}

.rail path {
  vector-effect: non-scaling-stroke;
}

.stretch {
  position: absolute;
  inset-block: 0;
  border-inline: 2px solid var(--accent);
  background: var(--accent-soft);
}

input {
  position: relative;
  width: 100%;
  height: 100%;
  margin: 0;
  background: none;
  cursor: ew-resize;
  appearance: none;
}

input::-webkit-slider-thumb {
  width: 6px;
  height: 28px;
  border-radius: 3px;
  background: var(--accent);
  appearance: none;
}

input::-moz-range-thumb {
  width: 6px;
  height: 28px;
  border: 0;
  background: var(--accent);
}
</style>
