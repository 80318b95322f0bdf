<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { usePolling } from '../usePolling';

const { silenceMs } = defineProps<{ silenceMs: () => number; dropped: boolean }>();
defineEmits<{ restore: [] }>();

const seconds = shallowRef(0);
usePolling(500, () => void (seconds.value = Math.floor(silenceMs() / 1000)));

const age = computed(() => {
  const minutes = Math.floor(seconds.value / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes ? `${minutes} min ` : ''}${seconds.value % 60} s`;
});
</script>

<template>
  <section aria-label="Stale data">
    <p>
      <strong>{{ dropped ? 'You dropped the link.' : 'The connection is lost. Trying again…' }}</strong>
      What you see is {{ age }} old.
    </p>
    <button v-if="dropped" class="button small" @click="$emit('restore')">Restore the link</button>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  align-items: center;
  gap: 4px 14px;
  padding: 7px 16px;
  border-bottom: 1px solid var(--danger);
  background: color-mix(in srgb, var(--danger) 10%, var(--surface-raised));
  font-variant-numeric: tabular-nums;
}

strong {
  color: var(--danger);
  font-weight: 600;
}
</style>
