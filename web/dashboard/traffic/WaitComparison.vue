<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import type { Comparison, TrafficDemand } from '../../../machines/bank/traffic';
import { useSize } from '../../vue/useSize';
import { decimal } from '../words';
import { COMPARED_MINUTES } from './useTraffic';

const HEIGHT_PX = 270;
const MARGIN_PX = { left: 40, right: 18, top: 24, bottom: 24 };
const STEPS_S = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200];
const SHARES = [0, 25, 50, 75, 100];

const { runs } = defineProps<{ runs: Comparison['runs']; demand: TrafficDemand }>();
const room = useSize(useTemplateRef<HTMLElement>('plot'));

const yOf = (percent: number): number =>
  MARGIN_PX.top + (1 - percent / 100) * (HEIGHT_PX - MARGIN_PX.top - MARGIN_PX.bottom);
const chart = computed(() => {
  const right = (room.value?.width ?? 320) - MARGIN_PX.right;
  const longestS = Math.max(1, ...runs.map((run) => run.longestWaitS));
  const stepS = STEPS_S.find((step) => longestS / step <= 6) ?? 3600;
  const steps = Math.ceil(longestS / stepS);
  const xOf = (waitS: number): number =>
    MARGIN_PX.left + (waitS / (steps * stepS)) * (right - MARGIN_PX.left);
  return {
    right,
    ticks: Array.from({ length: steps + 1 }, (_, step) => ({ waitS: step * stepS, x: xOf(step * stepS) })),
    curves: runs.map(({ dispatcher, waitsS }) => ({
      dispatcher,
      points: waitsS.map((waitS, rank) => `${xOf(waitS)},${yOf(rank)}`).join(' '),
    })),
  };
});
</script>

<template>
  <p class="muted">
    The same passengers in {{ demand.bank }} for {{ COMPARED_MINUTES }} minutes: {{ demand.pattern }},
    {{ demand.rate }} in 5 min, seed {{ demand.seed }}. Further left is better.
  </p>
  <div ref="plot">
    <svg
      width="100%"
      :height="HEIGHT_PX"
      role="img"
      aria-label="Share of passengers by wait, for each dispatcher"
    >
      <text y="10">Passengers who waited no longer than this</text>
      <g v-for="share in SHARES" :key="share">
        <path :d="`M${MARGIN_PX.left} ${yOf(share)}H${chart.right}`" />
        <text :x="MARGIN_PX.left - 6" :y="yOf(share) + 4" text-anchor="end">{{ share }}%</text>
      </g>
      <text v-for="{ waitS, x } in chart.ticks" :key="waitS" :x :y="HEIGHT_PX - 6" text-anchor="middle">
        {{ waitS }} s
      </text>
      <polyline
        v-for="{ dispatcher, points } in chart.curves"
        :key="dispatcher"
        :class="dispatcher"
        :points
      />
    </svg>
  </div>
  <table class="table">
    <thead>
      <tr>
        <th>Waits</th>
        <th>People</th>
        <th>Mean</th>
        <th>95%</th>
        <th>Longest</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="run in runs" :key="run.dispatcher">
        <th scope="row" class="key" :class="run.dispatcher">{{ run.dispatcher }}</th>
        <td>{{ run.delivered }}</td>
        <td v-for="(waitS, column) in [run.meanWaitS, run.p95WaitS, run.longestWaitS]" :key="column">
          {{ decimal(waitS, 1) }} s
        </td>
      </tr>
    </tbody>
  </table>
  <template v-for="{ dispatcher, overloaded } in runs" :key="dispatcher">
    <p v-if="overloaded" class="overloaded">
      Under {{ dispatcher }} the bank cannot carry this rate: {{ overloaded }}. They are not in the figures.
    </p>
  </template>
</template>

<style scoped>
svg {
  display: block;
}

path {
  stroke: var(--line);
}

text {
  fill: var(--text-muted);
  font-size: 11px;
}

polyline {
  fill: none;
  stroke: currentColor;
  stroke-linejoin: round;
  stroke-width: 2;
}

.eta {
  color: var(--accent);
}

.nearest {
  --line-style: dashed;
  color: var(--player);
  stroke-dasharray: 6 3;
}

.table :is(th, td) {
  padding-inline: 0 8px;
  white-space: nowrap;
}

.key::before {
  content: '';
  display: inline-block;
  width: 16px;
  margin-right: 6px;
  border-top: 2px var(--line-style, solid);
  vertical-align: middle;
}

.overloaded {
  color: var(--warn);
}
</style>
