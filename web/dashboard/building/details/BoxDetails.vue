<script setup lang="ts">
import { computed } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import type { Client } from '../../../client/api';
import { BOX_WORDS, decimal } from '../../words';
import ActionButton from './ActionButton.vue';
import BoxCloseUp from './BoxCloseUp.vue';
import DetailsCard from './DetailsCard.vue';
import { useVehicleSpeed } from './useVehicleSpeed';

const { client, box } = defineProps<{
  client: Client;
  box: CompartmentSnapshot;
  barred: string | undefined;
}>();
defineEmits<{ toggle: [compartment: string] }>();

const speed = useVehicleSpeed(
  () => client,
  () => box,
);
const warnings = computed(() => [
  ...(box.held ? ['Holds its carrier'] : []),
  ...(box.lift === null && Math.abs(speed.value ?? 0) > box.parkedSpeed ? ['Not parked'] : []),
]);
const readings = computed(() => [
  { label: 'Carrier', value: box.lift ?? 'Vehicle' },
  ...(box.lift === null && speed.value !== undefined
    ? [{ label: 'Speed', value: decimal(speed.value, 2), unit: 'm/s' }]
    : []),
  { label: 'Lowered', value: decimal(-box.boxHeight, 2), unit: 'm' },
  { label: 'Door', value: `${decimal(box.doorAngle, 0)}°` },
  { label: 'Mode', value: String(box.mode) },
]);
</script>

<template>
  <DetailsCard kind="Box" :name="box.id" :state="BOX_WORDS[box.state]" :busy="box.held" :warnings :readings>
    <p>
      <ActionButton :barred @press="$emit('toggle', box.id)">Toggle</ActionButton>
      {{ barred ?? 'Opens or closes the box, and reverses it at any point.' }}
    </p>
    <BoxCloseUp :box />
  </DetailsCard>
</template>

<style scoped>
p {
  display: flex;
  align-items: center;
  gap: 12px;
  color: var(--text-muted);
  font-size: 13px;
}

.button {
  height: 34px;
  color: var(--text);
}
</style>
