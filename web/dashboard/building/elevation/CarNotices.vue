<script setup lang="ts">
import { computed } from 'vue';
import type { ServiceName } from '../../../../machines/protocol/lift';
import type { ClientLift } from '../../../client/clientLift';
import { doorWarnings } from '../../words';
import { cabinAt, type LiftLane } from './lanes';

/** How a car is being directed: signs over the cabin for its service and doors, and a padlock at each locked floor. */
const { lane, lift } = defineProps<{ lane: LiftLane; lift: ClientLift }>();

/** Short enough for a shaft. */
const SERVICE_SIGNS: Record<ServiceName, string | undefined> = {
  normal: undefined,
  independent: 'Indep.',
  reserved: 'Reserved',
  fire_recall: 'Fire',
  firefighter: 'Fire crew',
  out_of_service: 'Out of use',
};
const SIGN_PX = 14;

const at = computed(() => cabinAt(lane, lift.shownHeight));
const signs = computed(() =>
  [SERVICE_SIGNS[lift.service], doorWarnings(lift)[0]].flatMap((text, index) =>
    text === undefined
      ? []
      : { text, width: 8 + text.length * 5.4, isFire: index === 0 && lift.service.startsWith('fire') },
  ),
);
const locked = computed(() => lane.landings.filter(({ floor }) => lift.lockedFloors.includes(floor.floor)));
</script>

<template>
  <g>
    <path
      v-for="{ floor, x, y } in locked"
      :key="floor.floor"
      class="padlock"
      :data-locked-floor="`${lift.id} ${floor.floor}`"
      :transform="`translate(${x} ${y - lane.cabin.height * 0.42})`"
      d="M-4.5 -1h9v7h-9ZM-3.4 -1v-2a3.4 3.4 0 0 1 6.8 0v2h-1.5v-2a1.9 1.9 0 0 0 -3.8 0v2Z"
    />
    <g
      v-for="({ text, width, isFire }, row) in signs"
      :key="text"
      :class="{ fire: isFire }"
      :transform="`translate(${at.x} ${at.y - lane.cabin.height - (lift.lantern || lift.state === 'moving' ? 13 : 2) - row * SIGN_PX})`"
    >
      <rect :x="-width / 2" :y="1 - SIGN_PX" :width :height="SIGN_PX - 1" rx="3" />
      <text y="-3.3" :data-sign="lift.id">{{ text }}</text>
    </g>
  </g>
</template>

<style scoped>
.padlock {
  fill: var(--warn);
  stroke: var(--well);
  stroke-width: 2;
  paint-order: stroke;
}

rect {
  fill: var(--text);
}

.fire rect {
  fill: var(--danger);
}

text {
  fill: var(--surface);
  font-size: 9px;
  font-weight: 650;
  text-anchor: middle;
}
</style>
