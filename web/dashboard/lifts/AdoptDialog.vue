<script setup lang="ts">
import { nextTick, onScopeDispose, reactive, shallowRef, useTemplateRef, watch } from 'vue';
import type { Adoption } from '../../../machines/building/adoption';
import type { Client } from '../../client/api';
import '../building/details/fields.css';
import ModalDialog from '../building/details/ModalDialog.vue';
import { FIELDS, keptWords, placeRefusal, readAdoption, type Errors, type Texts } from './adoptForm';

const { client } = defineProps<{ client: Client }>();
const emit = defineEmits<{ close: []; adopted: [id: string] }>();

const form = useTemplateRef<HTMLElement>('form');
const texts = reactive(Object.fromEntries(FIELDS.map(({ key, initial }) => [key, initial])) as Texts);
const errors = shallowRef<Errors>({});
const isPending = shallowRef(false);
const already = shallowRef<{ id: string; words: string }>();
watch(texts, () => (already.value = undefined));
// What stands under the form may be that there was no connection.
onScopeDispose(client.on('connection', () => (errors.value = errors.value.form ? {} : errors.value)));

async function adopt(definition: Adoption): Promise<void> {
  const before = new Map(client.lifts.all().map((lift) => [lift.id, lift]));
  isPending.value = true;
  const result = await client.command({ do: 'adopt', definition });
  isPending.value = false;
  if (!result.ok) {
    errors.value = placeRefusal(result);
    return;
  }
  const { id, kept } = result;
  const lift = kept ? client.lifts.get(id) : before.get(id);
  if (lift) already.value = { id, words: keptWords(lift, kept ?? []) };
  else emit('adopted', id);
}

async function submit(): Promise<void> {
  if (isPending.value) return;
  const read = readAdoption(texts);
  [errors.value, already.value] = [read.errors, undefined];
  if (Object.keys(read.errors).length === 0) await adopt(read.adoption);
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
      <p role="status">{{ already?.words }}</p>
      <footer>
        <button type="button" class="button" @click="close">Close</button>
        <button v-if="already" type="button" class="button" @click="$emit('adopted', already.id)">
          Show it
        </button>
        <button class="button primary" :aria-disabled="isPending">
          {{ isPending ? 'Adopting…' : 'Adopt' }}
        </button>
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
