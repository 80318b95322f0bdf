<script setup lang="ts">
import { computed } from 'vue';
import type { Floor } from '../../../machines/lift/shaft';
import type { ClientLift } from '../../client/api';
import { decimal, floorName, liftWarnings, liftWords } from '../words';
import DetailsCard from './DetailsCard.vue';

const { lift } = defineProps<{ lift: ClientLift }>();
defineEmits<{ press: [lift: string, floor: Floor] }>();

const readings = computed(() => [
  { label: lift.phase === 'idle' ? 'Floor' : 'From', value: floorName(lift, lift.activeFloor) },
  { label: 'Height', value: decimal(lift.shownHeight, 2), unit: 'm' },
  { label: 'Speed', value: decimal(Math.abs(lift.shownSpeed), 1), unit: 'm/s' },
  lift.state === 'moving'
    ? { label: 'Arrives in', value: decimal(lift.remainingMs / 1000, 1), unit: 's' }
    : { label: 'Doors open', value: decimal(lift.doorOpenness * 100, 0), unit: '%' },
]);
</script>

<template>
  <DetailsCard
    kind="Lift"
    :name="lift.id"
    :state="liftWords(lift)"
    :busy="lift.state !== 'idle'"
    :warnings="liftWarnings(lift)"
    :readings
  >
    <div class="buttons" role="group" aria-label="Cabin buttons">
      <button
        v-for="floor in lift.floors"
        :key="floor.floor"
        class="lamp truncate"
        :class="{ here: lift.phase === 'idle' && floor.floor === lift.activeFloor }"
        :aria-label="`Send ${lift.id} to ${floor.name}`"
        :aria-pressed="lift.requested.includes(floor.floor)"
        @click="$emit('press', lift.id, floor)"
      >
        {{ floor.name }}
      </button>
    </div>
  </DetailsCard>
</template>

<style scoped>
.buttons {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  max-height: 148px;
  /* Room for the lamps' glow inside the scrolling box. */
  margin: -12px;
  padding: 12px;
  overflow-y: auto;
}

.lamp {
  min-width: 34px;
  max-width: 160px;
  height: 34px;
  padding: 0 8px;
  font-size: 12.5px;
  font-weight: 550;
}

.here {
  border-color: var(--text);
  box-shadow: inset 0 0 0 1px var(--text);
}
</style>
