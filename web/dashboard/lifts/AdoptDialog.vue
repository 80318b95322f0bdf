<script setup lang="ts">
import { nextTick, reactive, shallowRef, useTemplateRef } from 'vue';
import type { Client } from '../../client/api';
import '../building/details/fields.css';
import ModalDialog from '../building/details/ModalDialog.vue';
import { FIELDS, placeRefusal, readAdoption, type Errors, type Texts } from './adoptForm';

const { client } = defineProps<{ client: Client }>();
const emit = defineEmits<{ close: []; adopted: [id: string] }>();

const form = useTemplateRef<HTMLElement>('form');
const texts = reactive(Object.fromEntries(FIELDS.map(({ key, initial }) => [key, initial])) as Texts);
const errors = shallowRef<Errors>({});

async function submit(): Promise<void> {
  const read = readAdoption(texts);
  errors.value = read.errors;
  if (Object.keys(read.errors).length === 0) {
    const result = await client.command({ do: 'adopt', definition: read.adoption });
    if (result.ok) emit('adopted', result.id);
    else errors.value = placeRefusal(result);
  }
  await nextTick();
  form.value?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
}
</script>

<template>
  <ModalDialog v-slot="{ close }" heading="Adopt a lift" @close="$emit('close')">
    <form ref="form" @submit.prevent="submit">
      <p class="entry-hint">
        The server takes over a lift that exists in the game. X, Y and Z are the base of its shaft.
      </p>
      <div class="fields">
        <div v-for="field in FIELDS" :key="field.key" :class="field.key">
          <label :for="`adopt-${field.key}`">{{ field.label }}</label>
          <input
            :id="`adopt-${field.key}`"
            v-model="texts[field.key]"
            class="entry"
            autocomplete="off"
            spellcheck="false"
            :placeholder="'hint' in field ? field.hint : undefined"
            :aria-invalid="field.key in errors"
            :aria-describedby="`adopt-${field.key}-error`"
          />
          <p v-if="errors[field.key]" :id="`adopt-${field.key}-error`" class="entry-error" role="alert">
            {{ errors[field.key] }}
          </p>
        </div>
      </div>
      <p v-if="errors.form" class="entry-error" role="alert">{{ errors.form }}</p>
      <footer>
        <button type="button" class="button" @click="close">Close</button>
        <button class="button primary">Adopt</button>
      </footer>
    </form>
  </ModalDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 10px;
  margin: 14px 0 8px;
}

.engineEntity {
  grid-column: span 3;
}

.profile {
  grid-column: span 2;
}

label {
  font-size: 12.5px;
  font-weight: 550;
}

input {
  width: 100%;
  margin-block: 2px 4px;
}
</style>
