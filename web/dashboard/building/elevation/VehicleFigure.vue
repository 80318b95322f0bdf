<script setup lang="ts">
import { computed } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import BoxFigure from './BoxFigure.vue';
import { VEHICLE_M, type VehicleLane } from './lanes';

const { box } = defineProps<{ lane: VehicleLane; box: CompartmentSnapshot; pxPerM: number }>();

/** It stands on legs, high enough for its box to come down between the wheels. */
const legM = computed(() => box.boxTravel + VEHICLE_M.clearance);
</script>

<template>
  <g :transform="`translate(${(lane.left + lane.right) / 2} ${lane.bottom - legM * pxPerM})`">
    <g :transform="`translate(${-0.3 * pxPerM} 0)`"><BoxFigure :box :px-per-m /></g>
    <!-- In metres from here on. -->
    <g class="vehicle" :transform="`scale(${pxPerM})`">
      <template v-for="x in [-1.65, 1.75]" :key="x">
        <path class="leg" :d="`M${x} 0V${legM - 0.42}`" />
        <circle class="wheel" :cx="x" :cy="legM - 0.42" r="0.36" />
      </template>
      <path d="M-2.2 0V-1.2q0-.2.2-.2H1.2q.2 0 .3.15L2.2-.5V0Z" />
      <path class="window" d="M.7-1.15h.55l.5.55H.7Z" />
      <path class="stripe" d="M-2.2-.3H2.2" />
    </g>
  </g>
</template>

<style scoped>
.vehicle * {
  fill: var(--wall);
  stroke: var(--ink);
  stroke-linejoin: round;
  stroke-width: 1.25;
  vector-effect: non-scaling-stroke;
}

.vehicle .leg,
.vehicle .wheel {
  stroke-width: 2.5;
}

.vehicle .window {
  fill: var(--well);
  stroke-width: 0.75;
}

.vehicle .stripe {
  stroke: var(--cabin-door);
  stroke-width: 2;
}
</style>
