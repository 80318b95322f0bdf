<script setup lang="ts">
import { computed } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import { BOX_WORDS, decimal } from '../../words';
import ActionButton from './ActionButton.vue';
import DetailsCard from './DetailsCard.vue';

const { box } = defineProps<{ box: CompartmentSnapshot; barred: string | undefined }>();
defineEmits<{ toggle: [compartment: string] }>();

const readings = computed(() => [
  { label: 'Carrier', value: box.lift ?? 'Vehicle' },
  { label: 'Lowered', value: decimal(-box.boxHeight, 2), unit: 'm' },
  { label: 'Door', value: `${decimal(box.doorAngle, 0)}°` },
  { label: 'Mode', value: String(box.mode) },
]);
</script>

<template>
  <DetailsCard
    kind="Box"
    :name="box.id"
    :state="BOX_WORDS[box.state]"
    :busy="box.held"
    :warnings="box.held ? ['Holds its carrier'] : []"
    :readings
  >
    <p>
      <ActionButton :barred @press="$emit('toggle', box.id)">Toggle</ActionButton>
      {{ barred ?? 'Opens or closes the box, and reverses it at any point.' }}
    </p>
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
