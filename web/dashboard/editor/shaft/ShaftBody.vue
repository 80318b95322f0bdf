<script setup lang="ts">
import { computed, useId } from 'vue';
import type { Size } from '../../../vue/useSize';
import type { Point } from '../drag';

/** The ground, the well and the cabin, in pixels. Points are the middle of the cabin's floor. */
const { foot, head, cabinPx } = defineProps<{
  size: Size;
  groundY: number;
  foot: Point;
  head: Point;
  cabin: Point;
  cabinPx: Size;
  openness: number;
}>();
const hatch = useId();

/** All that the level cabin sweeps between the two ends. */
const well = computed(() => {
  const [low, high] = foot.y >= head.y ? [foot, head] : [head, foot];
  const side = (high.x >= low.x ? 1 : -1) * (cabinPx.width / 2 + 3);
  const roof = cabinPx.height + 4;
  return [
    [low.x + side, low.y],
    [low.x - side, low.y],
    [low.x - side, low.y - roof],
    [high.x - side, high.y - roof],
    [high.x + side, high.y - roof],
    [high.x + side, high.y],
  ].join(' ');
});
</script>

<template>
  <g class="body" aria-hidden="true">
    <pattern :id="hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width="8" height="8" fill="var(--earth)" />
      <line y2="8" stroke="var(--line)" stroke-width="2" />
    </pattern>
    <rect :y="Math.max(0, groundY)" :width="size.width" :height="size.height" :fill="`url(#${hatch})`" />
    <line :x2="size.width" :y1="groundY" :y2="groundY" stroke="var(--ink)" />
    <text x="16" :y="groundY - 6">z = 0</text>
    <polygon :points="well" fill="var(--well)" stroke="var(--line-strong)" />
    <line :x1="foot.x" :y1="foot.y" :x2="head.x" :y2="head.y" class="axis" />
    <g :transform="`translate(${cabin.x} ${cabin.y}) scale(${cabinPx.width} ${cabinPx.height})`">
      <rect class="cabin" x="-0.5" y="-1" width="1" height="1" />
      <rect x="-0.42" y="-0.9" width="0.84" height="0.86" fill="var(--cabin-light)" />
      <g v-for="side in [1, -1]" :key="side" :transform="`scale(${side} 1)`">
        <rect x="-0.42" y="-0.9" :width="0.41 * (1 - openness)" height="0.86" fill="var(--cabin-door)" />
      </g>
    </g>
  </g>
</template>

<style scoped>
.body {
  pointer-events: none;
}

text {
  fill: var(--text-muted);
  font-size: 11px;
}

.axis {
  stroke: var(--line-strong);
  stroke-dasharray: 8 4 2 4;
}

.cabin {
  fill: var(--cabin-frame);
  stroke: var(--ink);
  vector-effect: non-scaling-stroke;
}
</style>
