<script setup lang="ts">
import { computed } from 'vue';
import { findStop, SIDES, type Side } from '../../../../machines/lift/shaft';
import type { ClientLift } from '../../../client/clientLift';
import { decimal } from '../../words';

const { lift } = defineProps<{ lift: ClientLift }>();

/** Seen from above, with the front at the bottom. */
const TURNS: Record<Side, number> = { front: 0, left: 90, rear: 180, right: 270 };
const LEAF = 15;

const stop = computed(() => findStop(lift.floors, lift.targetFloor ?? lift.activeFloor));
const sides = computed(() => stop.value?.sides ?? []);
const leaves = computed(() => {
  const length = LEAF * (1 - lift.doorOpenness * 0.9);
  return `M${-LEAF} 24h${length}M${LEAF} 24h${-length}`;
});
</script>

<template>
  <div class="plan">
    <h2 class="caption truncate">Doors · {{ stop?.name }}</h2>
    <svg viewBox="-30 -30 60 60" aria-hidden="true">
      <rect class="floor" x="-24" y="-24" width="48" height="48" />
      <g v-for="side in SIDES" :key="side" :transform="`rotate(${TURNS[side]})`">
        <path class="wall" :d="sides.includes(side) ? 'M-25 24h10M25 24h-10' : 'M-25 24h50'" />
        <path v-if="sides.includes(side)" class="leaves" :d="leaves" />
      </g>
      <text y="17">front</text>
    </svg>
    <p data-reading="Door sides">{{ sides.length > 0 ? `Opens ${sides.join(', ')}` : 'No doors' }}</p>
    <p class="truncate" title="The cabin’s x, y and z, in metres">
      At
      <span data-reading="Position">{{
        lift.shownPosition.map((metres) => decimal(metres, 0)).join(', ')
      }}</span>
      m
    </p>
  </div>
</template>

<style scoped>
.plan {
  color: var(--text-muted);
  font-size: 11.5px;
  font-variant-numeric: tabular-nums;
  line-height: 1.3;
}

svg {
  display: block;
  width: 68px;
  margin: 4px 0 0 -4px;
}

.floor {
  fill: var(--well);
}

.wall {
  stroke: var(--ink);
  stroke-width: 2;
}

.leaves {
  stroke: var(--accent);
  stroke-width: 4;
}

text {
  fill: var(--text-muted);
  font-size: 9px;
  text-anchor: middle;
}
</style>
