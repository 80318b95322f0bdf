<script setup lang="ts">
import { computed } from 'vue';
import type { Layout } from './layout';

const { layout } = defineProps<{ layout: Layout }>();

const SCALE_BAR_M = 5;
const levelMarkEnd = computed(() => layout.lanes.findLast((lane) => lane.kind === 'upright')?.left);
</script>

<template>
  <g>
    <defs>
      <pattern id="earth" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect class="earth" width="7" height="7" />
        <path class="hatch" d="M1 0V7" />
      </pattern>
      <radialGradient id="cabin-glow">
        <stop class="glow" offset="0.2" />
        <stop class="glow" offset="1" stop-opacity="0" />
      </radialGradient>
    </defs>
    <template v-if="layout.groundY !== undefined">
      <rect :y="layout.groundY" :width="layout.width" :height="layout.height" fill="url(#earth)" />
      <path class="ground" :d="`M0 ${layout.groundY}H${layout.width}`" />
    </template>
    <path
      v-for="{ z, y } in layout.levelMarks"
      :key="z"
      class="level-mark"
      :d="`M${layout.levelMarkX} ${y}H${levelMarkEnd}`"
    />
    <g :transform="`translate(${layout.width - 48 - SCALE_BAR_M * layout.pxPerM} ${layout.height - 18})`">
      <path class="scale" :d="`M0 -4V0H${SCALE_BAR_M * layout.pxPerM}V-4`" />
      <text :x="SCALE_BAR_M * layout.pxPerM + 7" y="1">{{ SCALE_BAR_M }} m</text>
    </g>
  </g>
</template>

<style scoped>
.earth {
  fill: var(--earth);
}

.hatch {
  stroke: var(--line);
}

.glow {
  stop-color: var(--lamp-glow);
}

.ground {
  stroke: var(--ink);
  stroke-width: 2;
}

.level-mark {
  stroke: var(--line-strong);
  stroke-dasharray: 8 3 1 3;
  stroke-width: 0.6;
  opacity: 0.7;
}

.scale {
  fill: none;
  stroke: var(--line-strong);
}

text {
  fill: var(--text-muted);
  font-size: 10px;
  font-variant-numeric: tabular-nums;
}
</style>
