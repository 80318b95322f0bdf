<script setup lang="ts">
import { computed } from 'vue';
import { COMPARTMENT_STATES, type CompartmentState } from '../../../../machines/compartment/pose';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import { BOX_WORDS } from '../../words';

const { box } = defineProps<{ box: CompartmentSnapshot }>();

/** Not to scale: whatever its travel, the lowered box just clears its carrier. */
const [SIDE, TRAVEL] = [64, 84];
const drop = computed(() => (-box.boxHeight / (box.boxTravel || 1)) * TRAVEL);

/** Which way the box or its door is going, so that a still picture tells the modes apart too. */
const ARROWS: Partial<Record<CompartmentState, string>> = {
  lowering: 'M-64 20v44m-6-8 6 8 6-8',
  raising: 'M-64 64v-44m-6 8 6-8 6 8',
  doorOpening: 'M58 12a74 74 0 0 1 46 46m-8-6 8 6 3-10',
  doorClosing: 'M104 58a74 74 0 0 0-46-46m6 8-6-8 10-3',
};
</script>

<template>
  <figure class="close-up" aria-label="Close-up of the box">
    <svg viewBox="-92 -84 220 184" aria-hidden="true">
      <rect class="carrier" x="-84" y="-78" width="204" height="78" rx="6" />
      <rect class="well" :x="-SIDE / 2 - 14" :y="-SIDE - 5" :width="SIDE + 18" :height="SIDE + 5" />
      <path class="strut" :d="`M-26 ${-SIDE - 5}v${drop + 5}M16 ${-SIDE - 5}v${drop + 5}`" />
      <g :transform="`translate(${SIDE / 2} ${drop})`">
        <rect class="box" :x="-SIDE - 10" :y="-SIDE" :width="SIDE + 10" :height="SIDE" rx="2" />
        <rect
          class="light"
          :x="-SIDE - 5"
          :y="5 - SIDE"
          :width="SIDE + 5"
          :height="SIDE - 10"
          :opacity="box.doorAngle / (box.doorSwing || 1)"
        />
        <path class="door" :d="`M0 0V${-SIDE}`" :transform="`rotate(${box.doorAngle})`" />
      </g>
      <path v-if="ARROWS[box.state]" class="arrow" :d="ARROWS[box.state]" />
    </svg>
    <ol>
      <li v-for="(state, mode) in COMPARTMENT_STATES" :key="state" :aria-current="state === box.state">
        <b>{{ mode }}</b> {{ BOX_WORDS[state] }}
      </li>
    </ol>
  </figure>
</template>

<style scoped>
.close-up {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 20px;
  margin: 0;
}

svg {
  width: 220px;
  min-width: 0;
  fill: none;
  stroke: var(--ink);
  stroke-linecap: round;
  stroke-linejoin: round;
}

.carrier {
  fill: var(--wall);
}

.well {
  fill: var(--well);
}

.strut {
  stroke-width: 3;
}

.box {
  fill: var(--cabin-door);
}

.light {
  fill: var(--cabin-light);
  stroke: none;
}

.door {
  stroke: var(--accent);
  stroke-width: 5;
}

.arrow {
  stroke: var(--text);
  stroke-width: 2;
}

ol {
  flex: none;
  margin: 0;
  padding: 0;
  color: var(--text-muted);
  font-size: 13px;
  list-style: none;
}

li {
  padding: 3px 10px;
  border-radius: 7px;
}

b {
  margin-right: 4px;
}

[aria-current='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
