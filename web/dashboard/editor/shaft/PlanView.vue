<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { Vec3 } from '../../../../machines/math';
import type { DraftLift } from '../draft/draft';
import { drag } from '../drag';
import { topOf } from './floorEdits';
import { snap } from './lean';

/** The shaft from above, among its neighbours. The fields beside it do the same by keyboard. */
const { lift, lifts } = defineProps<{ lift: DraftLift; lifts: ReadonlyMap<string, DraftLift> }>();
const emit = defineEmits<{ place: [base: Vec3] }>();

const HALF_PX = 60;
const PX_PER_METRE = 4;
const SNAP_METRES = 0.5;

/** The plan holds still under a drag, and else is centred on the shaft. */
const heldAt = shallowRef<Vec3>();
const toPlan = ([x, y]: Vec3): { x: number; y: number } => {
  const [centreX, centreY] = heldAt.value ?? lift.shaft.base;
  return { x: (x - centreX) * PX_PER_METRE, y: (centreY - y) * PX_PER_METRE };
};
const here = computed(() => toPlan(lift.shaft.base));
const run = computed(() => lift.shaft.up.map((part) => part * topOf(lift) * PX_PER_METRE));
const neighbours = computed(() =>
  [...lifts.values()]
    .filter(({ id, bucket = 0 }) => id !== lift.id && bucket === (lift.bucket ?? 0))
    .map(({ id, shaft }) => ({ id, ...toPlan(shaft.base) }))
    .filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < HALF_PX)
    .slice(0, 100),
);

function move(press: PointerEvent): void {
  const [x, y, z] = (heldAt.value = lift.shaft.base);
  const along = (from: number, px: number): number => snap(from + px / PX_PER_METRE, SNAP_METRES);
  drag(
    press,
    (moved) => emit('place', [along(x, moved.x), along(y, -moved.y), z]),
    () => (heldAt.value = undefined),
  );
}
</script>

<template>
  <svg viewBox="-60 -60 120 120" role="img" aria-label="The shaft from above, among its neighbours">
    <path class="grid" d="M-60-40H60M-60 0H60M-60 40H60M-40-60V60M0-60V60M40-60V60" />
    <text x="-55" y="-48">Plan</text>
    <text x="55" y="54" text-anchor="end">x →</text>
    <rect v-for="{ id, x, y } in neighbours" :key="id" :x="x - 4" :y="y - 4" width="8" height="8">
      <title>{{ id }}</title>
    </rect>
    <g class="grip selected" :transform="`translate(${here.x} ${here.y})`" @pointerdown="move">
      <line :x2="run[0]" :y2="-(run[1] ?? 0)" />
      <circle class="reach" r="16" />
      <circle class="knob" r="6" />
    </g>
  </svg>
</template>

<style scoped>
svg {
  width: 120px;
  height: 120px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  user-select: none;
}

.grid {
  stroke: var(--line);
}

rect {
  fill: var(--well);
  stroke: var(--line-strong);
}

line {
  stroke: var(--accent);
  stroke-width: 2;
}

text {
  fill: var(--text-muted);
  font-size: 10px;
}
</style>
