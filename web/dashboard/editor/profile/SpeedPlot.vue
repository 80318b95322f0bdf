<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { speedAt, type Leg } from '../../../../machines/lift/leg';
import { useSize } from '../../../vue/useSize';

/** `before` is the same trip as the server would run it now. `atMs` is how far a ride has got. */
const { leg, before, atMs } = defineProps<{ leg: Leg; before: Leg | undefined; atMs: number | undefined }>();

const SAMPLES = 160;
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 14, 20, 104];

const sheet = useTemplateRef<HTMLElement>('sheet');
const size = useSize(sheet);
const endPx = computed(() => (size.value?.width ?? 360) - RIGHT);
const legs = computed(() => (before ? [leg, before] : [leg]));
const spanMs = computed(() => Math.max(1, ...legs.value.map(({ durationMs }) => durationMs)));
const ceiling = computed(() => Math.max(...legs.value.flatMap(({ law }) => [law.cruiseSpeed, law.minSpeed])));
const x = (ms: number): number => LEFT + (ms / spanMs.value) * (endPx.value - LEFT);
const y = (speed: number): number => BOTTOM - (Math.abs(speed) / ceiling.value) * (BOTTOM - TOP);

function trace(one: Leg): string {
  const times = Array.from({ length: SAMPLES + 1 }, (_, step) => (one.durationMs * step) / SAMPLES);
  return `M${LEFT} ${BOTTOM} ${times.map((ms) => `${x(ms)} ${y(speedAt(one, ms))}`).join(' ')}V${BOTTOM}`;
}

const line = computed(() => trace(leg));
const lineBefore = computed(() => before && trace(before));
const riderMs = computed(() => atMs && Math.min(atMs, leg.durationMs));
</script>

<template>
  <div ref="sheet">
    <svg class="plot" height="124" role="img" aria-label="Speed over the time of the trip">
      <path class="rule" :d="`M${LEFT} ${TOP}H${endPx}M${LEFT} ${BOTTOM}H${endPx}`" />
      <path class="area" :d="line" />
      <path v-if="lineBefore" class="before" :d="lineBefore" />
      <path class="trace" :d="line" />
      <circle v-if="riderMs" :cx="x(riderMs)" :cy="y(speedAt(leg, riderMs))" r="5" fill="var(--text)" />
      <text :x="LEFT - 5" :y="TOP + 4" text-anchor="end">{{ +ceiling.toPrecision(3) }}</text>
      <text :x="LEFT - 5" :y="TOP + 16" text-anchor="end">m/s</text>
      <text :x="LEFT" :y="BOTTOM + 14">0</text>
      <text :x="endPx" :y="BOTTOM + 14" text-anchor="end">{{ (spanMs / 1000).toFixed(1) }} s</text>
      <text v-if="before" :x="endPx" y="14" text-anchor="end">
        dashed: on the server, {{ (before.durationMs / 1000).toFixed(2) }} s
      </text>
    </svg>
  </div>
</template>

<style scoped>
.rule {
  stroke: var(--line);
}

.before {
  fill: none;
  stroke: var(--text-muted);
  stroke-dasharray: 4 3;
}

text {
  fill: var(--text-muted);
  font-size: 10.5px;
}
</style>
