<script setup lang="ts">
import { vTyped } from './typed';

/** Gives its number on Enter or on leaving. Left empty, it goes back, unless it is `optional`. */
const { value, optional } = defineProps<{ value: number | undefined; optional?: boolean }>();
const emit = defineEmits<{ set: [value: number]; clear: [] }>();

function commit(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (Number.isFinite(input.valueAsNumber)) emit('set', input.valueAsNumber);
  else if (optional && !input.validity.badInput) emit('clear');
  else input.value = String(value ?? '');
}
</script>

<template>
  <input v-typed="value" class="entry" type="number" step="any" @change="commit" />
</template>
