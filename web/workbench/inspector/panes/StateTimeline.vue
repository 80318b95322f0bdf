<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { clamp, lerp, progress } from '../../../../machines/math';
import type { Player } from '../time/usePlayer';
import type { ActorNode } from '../tracks';
import { clockTime, duration } from '../wording';
import { GAP, staysOf, type Stay } from './stays';
import WindowedList from './WindowedList.vue';

const { player, nodes, selected } = defineProps<{
  player: Player;
  nodes: readonly ActorNode[];
  selected: string | undefined;
}>();
defineEmits<{ select: [id: string] }>();

const SPANS = { '5 s': 5000, '1 min': 60_000, All: Infinity };
const FINEST_SHARE = 1 / 300;
const REDRAW_MS = 100;

const spanMs = shallowRef(SPANS['1 min']);
const time = computed(() => (player.isLive ? Math.ceil(player.time / REDRAW_MS) * REDRAW_MS : player.time));
const end = computed(() => (player.isLive ? time.value : player.end));
const widthMs = computed(() => Math.min(spanMs.value, end.value - player.start));
/** The window moves only when the cursor leaves it, so that it holds still under a drag. */
const from = computed<number>((previous) => {
  const inView = clamp(previous ?? Infinity, time.value - widthMs.value, time.value);
  return clamp(inView, player.start, end.value - widthMs.value);
});
const to = computed(() => from.value + widthMs.value);
const rows = computed(() =>
  nodes.filter(({ id, track }) => {
    const last = track.at(-1);
    return (
      id === selected ||
      last?.step.status === 'active' ||
      last?.step.status === 'unrecorded' ||
      (last?.time ?? 0) >= from.value
    );
  }),
);

const percent = (at: number): number => progress(from.value, to.value, at) * 100;

function styleOf({ state, from: since, to: until }: Stay): Record<string, string | number> {
  const hue = Array.from(state ?? '').reduce((sum, letter) => (sum * 47 + letter.charCodeAt(0)) % 360, 0);
  return { left: `${percent(since)}%`, right: `${100 - percent(until)}%`, '--hue': hue };
}

function scrub({ buttons, clientX, currentTarget }: PointerEvent): void {
  if (buttons !== 1) return;
  const { left, right } = (currentTarget as Element).getBoundingClientRect();
  player.seek(lerp(from.value, to.value, progress(left, right, clientX)));
}
</script>

<template>
  <section class="pane" aria-label="Timeline">
    <header>
      <h2 class="caption">Timeline</h2>
      <span class="muted">{{ clockTime(from).slice(0, 8) }} to {{ clockTime(to).slice(0, 8) }}</span>
      <div class="group pushed">
        <button
          v-for="(ms, name) in SPANS"
          :key="name"
          class="tool"
          :aria-pressed="ms === spanMs"
          @click="spanMs = ms"
        >
          {{ name }}
        </button>
      </div>
    </header>
    <WindowedList
      v-slot="{ item }"
      :items="rows"
      :row-px="22"
      :key-of="({ id }) => id"
      :current="rows.findIndex(({ id }) => id === selected)"
    >
      <div class="lane">
        <button class="row truncate" :aria-current="item.id === selected" @click="$emit('select', item.id)">
          {{ item.name }}
        </button>
        <div class="stays" :data-timeline="item.name" @pointerdown="scrub" @pointermove="scrub">
          <span
            v-for="stay in staysOf(item.track, from, to, widthMs * FINEST_SHARE)"
            :key="stay.serial"
            :class="{ blurred: stay.state === null, gap: stay.state === GAP }"
            :style="styleOf(stay)"
            :title="`${stay.state ?? 'Several states'}, ${duration(stay.to - stay.from)}`"
            >{{ stay.state }}</span
          >
          <i :style="{ left: `${percent(time)}%` }" />
        </div>
      </div>
    </WindowedList>
  </section>
</template>

<style scoped>
.lane {
  display: grid;
  grid-template-columns: 128px minmax(0, 1fr);
  gap: 4px;
  height: 100%;
  padding-right: 14px;
}

.stays {
  position: relative;
  cursor: ew-resize;
  touch-action: pan-y;
  user-select: none;
}

.stays span {
  position: absolute;
  inset-block: 2px;
  overflow: hidden;
  border-radius: 3px;
  background: light-dark(oklch(0.9 0.05 var(--hue)), oklch(0.37 0.05 var(--hue)));
  box-shadow: 1px 0 var(--surface-raised) inset;
  font-size: 11px;
  line-height: 18px;
  text-indent: 6px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.stays .blurred {
  background: repeating-linear-gradient(to right, var(--line-strong) 0 1px, transparent 0 3px);
}

.stays .gap {
  border: 1px dashed var(--line-strong);
  background: repeating-linear-gradient(135deg, var(--line) 0 1px, transparent 0 6px);
  box-shadow: none;
  font-style: italic;
  line-height: 16px;
}

i {
  position: absolute;
  inset-block: 0;
  border-left: 2px solid var(--accent);
}
</style>
