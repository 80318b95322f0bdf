<script setup lang="ts">
import { shallowRef } from 'vue';
import FieldInput from './FieldInput.vue';

/** Renames an entry. A name that is taken never reaches the draft, which holds its entries by name. */
const { id, noun, taken } = defineProps<{ id: string; noun: string; taken: ReadonlyMap<string, unknown> }>();
const emit = defineEmits<{ rename: [id: string] }>();
const refused = shallowRef<{ id: string; name: string }>();

function rename(name: string): void {
  refused.value = name !== id && taken.has(name) ? { id, name } : undefined;
  if (!taken.has(name)) emit('rename', name);
}
</script>

<template>
  <FieldInput
    :field="{ path: ['id'], label: `${noun} name`, kind: 'text' }"
    :value="refused?.id === id ? refused.name : id"
    :problem="refused?.id === id ? `That name is taken, so it is still called ${id}.` : ''"
    @set="rename(String($event))"
  />
</template>
