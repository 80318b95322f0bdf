<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import { useCommands, type Confirmation } from '../../shell/commands';
import ActionButton from './ActionButton.vue';
import ConfirmDialog from './ConfirmDialog.vue';
import { typedNumber } from './typed';
import './fields.css';

const { box, barred } = defineProps<{ box: CompartmentSnapshot; barred: string | undefined }>();
const give = useCommands();

const speedText = shallowRef('');
const isInvalid = shallowRef(false);
const question = shallowRef<Confirmation>();
watch(speedText, () => (isInvalid.value = false));
watch(
  () => box.id,
  () => (speedText.value = ''),
);

function setSpeed(): void {
  const value = typedNumber(speedText.value);
  isInvalid.value = !Number.isFinite(value);
  if (!isInvalid.value) void give({ do: 'speed', compartment: box.id, value }, `set the speed of ${box.id}`);
}

function park(): void {
  speedText.value = '0';
  setSpeed();
}

function askToRemove(): void {
  question.value = {
    command: { do: 'removeCompartment', compartment: box.id },
    verb: 'Remove',
    object: box.id,
    consequence: 'The box leaves the server, for every player. This cannot be undone.',
  };
}
</script>

<template>
  <div class="controls">
    <h2 class="caption truncate">Operate {{ box.id }}</h2>
    <p v-if="barred" class="entry-hint">{{ barred }}</p>
    <div class="entry-row">
      <template v-if="box.lift === null">
        <label>
          Vehicle’s speed, m/s
          <input
            v-model="speedText"
            class="entry"
            size="6"
            inputmode="decimal"
            :aria-invalid="isInvalid"
            aria-describedby="speed-help"
            @keydown.enter="barred || setSpeed()"
          />
        </label>
        <ActionButton :barred @press="setSpeed">Set speed</ActionButton>
        <ActionButton :barred @press="park">Park</ActionButton>
      </template>
      <ActionButton class="danger" :barred @press="askToRemove">Remove…</ActionButton>
    </div>
    <p v-if="isInvalid" id="speed-help" class="entry-error" role="alert">
      Give the speed as a number, such as 2.5.
    </p>
    <p v-else-if="box.lift === null" id="speed-help" class="entry-hint">
      The box opens only at {{ box.parkedSpeed }} m/s or less. The game’s next report replaces the speed set
      here.
    </p>
    <p v-else class="entry-hint">
      The box opens only while {{ box.lift }} stands, and keeps it there until it has closed.
    </p>
    <ConfirmDialog v-model="question" />
  </div>
</template>

<style scoped>
.controls {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 7px;
  /* As tall as a lift's controls, so that choosing a box does not rescale the drawing. */
  min-height: 132px;
}
</style>
