<script setup lang="ts">
import { computed, shallowRef } from 'vue';

const {
  noun,
  entries,
  changed = [],
} = defineProps<{
  noun: string;
  entries: ReadonlyMap<string, unknown>;
  changed?: readonly { readonly id: string }[];
}>();
const id = defineModel<string | undefined>({ required: true });

/** With more entries than this, the list is narrowed by a search. */
const MAX_LISTED = 50;

const search = shallowRef('');
const edited = computed(() => new Set(changed.map((entry) => entry.id)));
const matches = computed(() => {
  const wanted = search.value.trim().toLowerCase();
  return [...entries.keys()].filter((key) => key.toLowerCase().includes(wanted));
});
const listed = computed(() => {
  const first = matches.value.slice(0, MAX_LISTED);
  return id.value === undefined || first.includes(id.value) ? first : [id.value, ...first];
});

function pickBest(): void {
  const exact = search.value.trim();
  id.value = entries.has(exact) ? exact : (matches.value[0] ?? id.value);
}
</script>

<template>
  <input
    v-if="entries.size > MAX_LISTED"
    v-model="search"
    class="entry"
    type="search"
    :aria-label="`Find a ${noun.toLowerCase()}`"
    :placeholder="`Find among ${entries.size.toLocaleString('en')}`"
    @input="pickBest"
  />
  <select v-if="entries.size > 0" v-model="id" class="entry" :aria-label="noun">
    <option v-for="key in listed" :key :value="key">
      {{ key.toLowerCase().startsWith(noun.toLowerCase()) ? key : `${noun} ${key}`
      }}{{ edited.has(key) ? ' (edited)' : '' }}
    </option>
    <option v-if="matches.length > MAX_LISTED" disabled>
      {{ matches.length - MAX_LISTED }} more: search for them
    </option>
  </select>
</template>

<style scoped>
.entry {
  width: 160px;
  height: 34px;
}

select.entry {
  width: auto;
  max-width: 230px;
  font-weight: 600;
}
</style>
