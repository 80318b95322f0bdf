<script setup lang="ts">
import { computed } from 'vue';
import { shorten } from './levelMarks';
import { BUTTON_PX, type LiftLane, type Point } from './lanes';

const { lane, groundY } = defineProps<{ lane: LiftLane; groundY: number | undefined; selected: boolean }>();

const PIER_SPACING_PX = 30;
const half = computed(() => lane.cabin.width / 2 + 3);

/** The lowest and highest landings, or the two ends of a level shaft. */
const ends = computed((): [Point, Point] => {
  const [first = lane.origin, last = lane.origin] = [lane.landings[0], lane.landings.at(-1)];
  return first.y >= last.y ? [first, last] : [last, first];
});

/** All that the cabin sweeps through. */
const well = computed(() => {
  const [foot, head] = ends.value;
  const side = half.value * (head.x >= foot.x ? 1 : -1);
  if (lane.kind === 'upright')
    return `M${foot.x - side} ${lane.bottom}V${lane.top}h${2 * side}V${lane.bottom}Z`;
  const tall = lane.cabin.height + 3;
  return `M${foot.x + side} ${foot.y}h${-2 * side}v${-tall}L${head.x - side} ${head.y - tall}h${2 * side}v${tall}Z`;
});

/** The beam under an inclined shaft, and its piers down to the ground. */
const trestle = computed(() => {
  const [foot, head] = ends.value;
  const side = half.value * (head.x >= foot.x ? 1 : -1);
  const count = Math.max(1, Math.round(Math.abs(head.x - foot.x) / PIER_SPACING_PX));
  const heads = Array.from({ length: count + 1 }, (_, index) => ({
    x: foot.x + side + ((head.x - foot.x) * index) / count,
    y: foot.y + ((head.y - foot.y) * index) / count,
  }));
  const base = groundY ?? foot.y;
  return {
    beam: `M${foot.x - side} ${foot.y}h${2 * side}L${head.x + side} ${head.y}`,
    piers: heads.map(({ x, y }) => (y < base ? `M${x} ${y}V${base}` : '')).join(''),
  };
});

const slabs = computed(() =>
  lane.landings
    .map(({ x, y, button }) =>
      lane.kind === 'upright'
        ? `M${lane.left} ${y}H${x - half.value}M${x + half.value} ${y}H${lane.right}`
        : `M${x + half.value} ${y}H${Math.max(x + half.value, button.x + BUTTON_PX / 2)}`,
    )
    .join(''),
);

const doorways = computed(() =>
  lane.landings
    .map(({ x, y }) => {
      const { width, height } = lane.cabin;
      return `M${x - width * 0.4} ${y}v${-height * 0.84}h${width * 0.8}V${y}Z`;
    })
    .join(''),
);
</script>

<template>
  <g>
    <rect
      v-if="lane.kind === 'upright'"
      class="wall"
      :x="lane.left"
      :y="lane.top"
      :width="lane.right - lane.left"
      :height="lane.bottom - lane.top"
    />
    <path v-else class="piers" :d="trestle.piers" />
    <path class="well" :class="{ selected }" :d="well" />
    <path class="doorways" :d="doorways" />
    <path class="slabs" :d="slabs" />
    <path
      v-if="lane.kind === 'upright'"
      class="sheave"
      :d="`M${lane.origin.x - 6} ${lane.top}a6 6 0 0 0 12 0`"
    />
    <path
      class="slabs"
      :d="
        lane.kind === 'upright'
          ? `M${lane.left} ${lane.top}H${lane.right}M${lane.left} ${lane.bottom}H${lane.right}`
          : trestle.beam
      "
    />
    <template v-for="{ floor, label } in lane.landings" :key="floor.floor">
      <text v-if="label" :x="label.x" :y="label.y + 4">{{ shorten(floor.name) }}</text>
    </template>
  </g>
</template>

<style scoped>
.wall {
  fill: var(--wall);
  stroke: var(--line-strong);
  stroke-width: 0.75;
}

.well {
  fill: var(--well);
  stroke: var(--line-strong);
  stroke-width: 0.75;
}

.selected {
  fill: color-mix(in srgb, var(--accent-soft) 65%, var(--well));
}

.doorways {
  fill: none;
  stroke: var(--line-strong);
  stroke-width: 0.6;
  opacity: 0.5;
}

.slabs {
  fill: none;
  stroke: var(--ink);
  stroke-linejoin: round;
  stroke-width: 2;
}

.sheave {
  fill: var(--ink);
}

.piers {
  stroke: var(--line-strong);
  stroke-width: 0.75;
}

text {
  fill: var(--text);
  stroke: var(--surface);
  stroke-linejoin: round;
  stroke-width: 4;
  paint-order: stroke;
  font-size: 11px;
  font-weight: 500;
}
</style>
