<script setup lang="ts">
import { shallowRef, watch } from 'vue';

/** Opens by itself to show a problem, and stays open once that is mended. */
const { title, faulty } = defineProps<{ title: string; faulty?: boolean }>();
const isOpen = shallowRef(faulty);
watch(
  () => faulty,
  () => (isOpen.value ||= faulty),
);
</script>

<template>
  <details class="fold" :open="isOpen" :aria-label="title" @toggle="isOpen = $event.newState === 'open'">
    <summary class="caption" :class="{ faulty }">{{ title }}{{ faulty ? ' · has a problem' : '' }}</summary>
    <div class="block"><slot /></div>
  </details>
</template>

<style scoped>
.fold {
  flex: none;
  border-top: 1px solid var(--line);
}

summary {
  padding: 10px 16px;
  outline-offset: -2px;
  cursor: pointer;
}

.faulty {
  color: var(--danger);
}

.block {
  padding-top: 0;
}
</style>
