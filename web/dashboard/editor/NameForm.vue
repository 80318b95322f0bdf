<script setup lang="ts">
import { nextTick, shallowRef, useId, useTemplateRef } from 'vue';

/** A button that asks for the name of something new. */
const { noun, taken } = defineProps<{ noun: string; taken: ReadonlyMap<string, unknown> }>();
const emit = defineEmits<{ add: [name: string] }>();
const isOpen = shallowRef(false);
const name = shallowRef('');
const problem = shallowRef('');
const first = useTemplateRef<HTMLElement>('first');
const id = useId();

async function show(open: boolean): Promise<void> {
  isOpen.value = open;
  name.value = problem.value = '';
  await nextTick();
  first.value?.focus();
}

function submit(): void {
  const given = name.value.trim();
  if (given === '') problem.value = `Give the ${noun} a name.`;
  else if (taken.has(given)) problem.value = `There is already a ${noun} of that name.`;
  else {
    emit('add', given);
    void show(false);
  }
}
</script>

<template>
  <form v-if="isOpen" class="row" @submit.prevent="submit" @keydown.esc="show(false)">
    <input
      ref="first"
      v-model="name"
      class="entry name"
      maxlength="256"
      placeholder="Name"
      :aria-label="`Name of the new ${noun}`"
      :aria-invalid="!!problem"
      :aria-describedby="problem ? id : undefined"
    />
    <button class="button">Add</button>
    <button type="button" class="button quiet" @click="show(false)">Cancel</button>
    <p v-if="problem" :id class="fault" role="alert">{{ problem }}</p>
  </form>
  <button v-else ref="first" class="button" @click="show(true)">New {{ noun }}</button>
</template>

<style scoped>
.name {
  width: 130px;
}
</style>
