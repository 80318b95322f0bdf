<script setup lang="ts">
import { computed } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import { BOX_M } from './lanes';

/** The origin is the middle of the carrier's underside. The carrier is drawn over the stowed box. */
const { box, pxPerM } = defineProps<{ box: CompartmentSnapshot; pxPerM: number }>();

const half = computed(() => (BOX_M.width * pxPerM) / 2);
const height = computed(() => BOX_M.height * pxPerM);
const drop = computed(() => -box.boxHeight * pxPerM);
</script>

<template>
  <g>
    <path class="strut" :d="`M${-half * 0.6} 0v${drop}M${half * 0.6} 0v${drop}`" />
    <g :transform="`translate(0 ${drop})`">
      <rect class="box" :data-box="box.id" :x="-half" :y="-height" :width="half * 2" :height rx="1" />
      <rect
        class="light"
        :x="1.5 - half"
        :y="1.5 - height"
        :width="half * 2 - 2"
        :height="height - 3"
        :opacity="box.doorAngle / (box.doorSwing || 1)"
      />
      <path
        class="door"
        :d="`M0 0V${-height}`"
        :transform="`translate(${half} 0) rotate(${box.doorAngle})`"
      />
    </g>
  </g>
</template>

<style scoped>
.strut {
  stroke: var(--ink);
  stroke-width: 1.5;
}

.box {
  fill: var(--cabin-door);
  stroke: var(--ink);
}

.light {
  fill: var(--cabin-light);
}

.door {
  stroke: var(--accent);
  stroke-linecap: round;
  stroke-width: 2;
}
</style>
