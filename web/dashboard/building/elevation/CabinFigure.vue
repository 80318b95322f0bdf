<script setup lang="ts">
import { computed } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import type { ClientLift } from '../../../client/clientLift';
import BoxFigure from './BoxFigure.vue';
import { cabinAt, type LiftLane } from './lanes';

const { lane, lift } = defineProps<{
  lane: LiftLane;
  lift: ClientLift;
  boxes: readonly CompartmentSnapshot[];
  pxPerM: number;
}>();

const at = computed(() => cabinAt(lane, lift.shownHeight));
const width = computed(() => lane.cabin.width);
const height = computed(() => lane.cabin.height);
const doorway = computed(() => ({ half: width.value * 0.44, height: height.value * 0.88 }));
const panelPx = computed(() => doorway.value.half * (1 - lift.doorOpenness));

/** A pane in each door panel, which slides out of sight with it. */
const windows = computed(() => {
  const { half, height: tall } = doorway.value;
  const near = half - panelPx.value + half * 0.22;
  const wide = Math.max(0, Math.min(half * 0.5, half - near));
  const pane = (side: number): string =>
    `M${side * near} ${-tall * 0.86}h${side * wide}v${tall * 0.45}h${-side * wide}Z`;
  return pane(-1) + pane(1);
});
</script>

<template>
  <g :class="{ dark: !lift.flags.powered }">
    <path
      v-if="lane.kind === 'upright'"
      class="rope"
      :d="`M${at.x - 1.5} ${lane.top}V${at.y - height}m3 0V${lane.top}`"
    />
    <g :transform="`translate(${at.x} ${at.y})`">
      <ellipse
        class="glow"
        :cy="-height / 2"
        :rx="width * 1.15"
        :ry="height * 1.05"
        fill="url(#cabin-glow)"
        :opacity="0.55 + 0.45 * lift.doorOpenness"
      />
      <BoxFigure v-for="box in boxes" :key="box.id" :box :px-per-m />
      <rect class="body" :data-cabin="lift.id" :x="-width / 2" :y="-height" :width :height rx="2" />
      <rect
        class="inside"
        :x="-doorway.half"
        :y="-doorway.height"
        :width="doorway.half * 2"
        :height="doorway.height - 1.5"
      />
      <path class="handrail" :d="`M${-doorway.half} ${-height * 0.38}h${doorway.half * 2}`" />
      <rect
        v-for="(x, side) in [-doorway.half, doorway.half - panelPx]"
        :key="side"
        class="panel"
        :x
        :y="-doorway.height"
        :width="panelPx"
        :height="doorway.height - 1.5"
      />
      <path class="windows" :d="windows" />
      <path
        v-if="lift.state === 'moving' && lane.kind === 'upright'"
        class="arrow"
        :d="lift.shownSpeed * lane.step.y <= 0 ? `M-5 ${-height - 5}l5 -5l5 5` : 'M-5 5l5 5l5 -5'"
      />
    </g>
  </g>
</template>

<style scoped>
.rope {
  stroke: var(--ink);
  stroke-width: 0.6;
}

.body {
  fill: var(--cabin-frame);
  stroke: var(--ink);
}

.inside,
.windows {
  fill: var(--cabin-light);
}

.handrail {
  stroke: var(--cabin-door);
}

.panel {
  fill: var(--cabin-door);
  stroke: var(--cabin-frame);
  stroke-width: 0.6;
}

.arrow {
  fill: none;
  stroke: var(--accent);
  stroke-linecap: round;
  stroke-linejoin: round;
  stroke-width: 2;
}

.dark {
  --cabin-light: var(--well);
  --cabin-door: var(--line-strong);
}

.dark .glow {
  display: none;
}
</style>
