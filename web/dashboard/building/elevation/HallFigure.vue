<script setup lang="ts">
import { computed } from 'vue';
import { shorten } from './levelMarks';
import type { Hall } from './halls';

const { hall } = defineProps<{ hall: Hall }>();

const slabs = computed(() =>
  [hall.top, hall.bottom, ...hall.landings.map(({ y }) => y)]
    .map((y) => `M${hall.left} ${y}H${hall.right}`)
    .join(''),
);
</script>

<template>
  <g>
    <rect :x="hall.left" :y="hall.top" :width="hall.right - hall.left" :height="hall.bottom - hall.top" />
    <path :d="slabs" />
    <text :x="(hall.left + hall.right) / 2" :y="hall.top - 16">{{ shorten(hall.bank) }}</text>
  </g>
</template>

<style scoped>
rect {
  fill: var(--wall);
  stroke: var(--line-strong);
  stroke-width: 0.75;
}

path {
  stroke: var(--ink);
  stroke-width: 2;
}

text {
  fill: var(--text-muted);
  font-size: 11.5px;
  font-weight: 600;
  text-anchor: middle;
}
</style>
