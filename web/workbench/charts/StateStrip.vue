<script setup lang="ts">
import { computed } from 'vue';
import type { ChartState } from '../../../machines/workbench/graph';

const { states, active } = defineProps<{
  states: readonly Pick<ChartState, 'id' | 'key' | 'parent' | 'description'>[];
  active: readonly string[];
}>();

/** A chart in one line: its top states, and under those only the active ones. */
const listed = computed(() =>
  states.filter(({ id, parent }) => parent !== null && (parent === states[0]?.id || active.includes(id))),
);
</script>

<template>
  <ul class="strip" :aria-label="`States of ${states[0]?.key}`">
    <li
      v-for="{ id, key, parent, description } in listed"
      :key="id"
      :class="{ nested: parent !== states[0]?.id }"
      :data-state="key"
      :data-state-id="id"
      :data-active="active.includes(id) || undefined"
      :aria-current="active.includes(id) || undefined"
      :title="description ?? undefined"
    >
      {{ key }}
    </li>
  </ul>
</template>

<style scoped>
.strip {
  display: flex;
  flex-wrap: wrap;
  margin: 0;
  padding: 0;
  list-style: none;
}

li {
  padding: 1px 3px;
  border: 1px solid transparent;
  border-radius: 7px;
  color: var(--text-muted);
}

li[data-active] {
  border-color: var(--accent);
  background: color-mix(in srgb, var(--accent) 14%, transparent);
  color: var(--text);
}

.nested::before {
  content: '› ';
}
</style>
