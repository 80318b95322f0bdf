<script setup lang="ts">
import { decimal } from '../../words';
import { HEIGHT_LABEL_PX, shorten } from './levelMarks';
import type { Layout } from './layout';

/** The margin that names the levels. It `covers` the shafts that scroll sideways under it. */
defineProps<{ layout: Layout; covers: boolean }>();

const level = (z: number): string => `${z >= 0.05 ? '+' : ''}${decimal(z, 1)}`;
</script>

<template>
  <div class="track" aria-hidden="true">
    <svg :class="{ covers }" :width="layout.levelMarkRight" :height="layout.height">
      <g v-for="{ z, y, name } in layout.levelMarks" :key="z">
        <path v-if="covers" :d="`M0 ${y}H${layout.levelMarkRight}`" />
        <text :x="layout.levelMarkX + HEIGHT_LABEL_PX - 8" :y="y - 5" text-anchor="end">{{ level(z) }}</text>
        <text class="name" :x="layout.levelMarkX + HEIGHT_LABEL_PX" :y="y - 5">{{ shorten(name) }}</text>
      </g>
    </svg>
  </div>
</template>

<style scoped>
.track {
  position: absolute;
  inset: 0;
  pointer-events: none;
}

svg {
  position: sticky;
  left: 0;
  display: block;
}

.covers {
  background: var(--surface);
  pointer-events: auto;
}

path {
  stroke: var(--line);
}

text {
  fill: var(--text-muted);
  font-size: 10px;
  font-variant-numeric: tabular-nums;
}

.name {
  fill: var(--text);
  font-size: 11.5px;
  font-weight: 550;
}
</style>
