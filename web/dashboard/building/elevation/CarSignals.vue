<script setup lang="ts">
import { computed } from 'vue';
import type { Direction } from '../../../../machines/lift/cabinContext';
import type { ClientLift } from '../../../client/clientLift';
import { cabinAt, type LiftLane } from './lanes';

/** What a car shows of its bank's work: the calls that it was given, its lantern and its load. */
const { lane, lift } = defineProps<{ lane: LiftLane; lift: ClientLift }>();

const arrow = (x: number, y: number, direction: Direction, size: number): string => {
  const rise = direction === 'up' ? size : -size;
  return `M${x} ${y - rise * 0.8}l${size} ${rise * 1.6}h${-2 * size}Z`;
};

const marks = computed(() =>
  lift.hallCalls.flatMap(({ floor, direction }) => {
    const landing = lane.landings.find((stop) => stop.floor.floor === floor);
    if (!landing) return [];
    const y = landing.y - lane.cabin.height * 0.42 + (direction === 'up' ? -4.5 : 4.5);
    return { key: `${lift.id} ${floor} ${direction}`, d: arrow(landing.x, y, direction, 4) };
  }),
);
const at = computed(() => cabinAt(lane, lift.shownHeight));
const load = computed(() => String(lift.load));
</script>

<template>
  <g>
    <path v-for="{ key, d } in marks" :key class="mark" :data-hall-call="key" :d />
    <g :transform="`translate(${at.x} ${at.y})`">
      <path
        v-if="lift.lantern"
        class="lantern"
        :data-lantern="`${lift.id} ${lift.lantern}`"
        :d="arrow(0, -lane.cabin.height - 7, lift.lantern, 5.5)"
      />
      <g v-if="lift.load > 0" class="load" :class="{ full: lift.load >= lift.capacity }">
        <rect :x="-4 - load.length * 3.5" y="-12" :width="8 + load.length * 7" height="13" rx="6.5" />
        <text y="-2" :data-load="lift.id">{{ load }}</text>
      </g>
    </g>
  </g>
</template>

<style scoped>
.mark {
  fill: var(--well);
  stroke: var(--accent);
  stroke-linejoin: round;
  stroke-width: 1.4;
}

.lantern {
  fill: var(--ok);
  stroke: var(--well);
  stroke-width: 3;
  paint-order: stroke;
}

.load rect {
  fill: var(--player);
}

.full rect {
  fill: var(--danger);
}

.load text {
  fill: var(--surface);
  font-size: 10px;
  font-weight: 700;
  text-anchor: middle;
}
</style>
