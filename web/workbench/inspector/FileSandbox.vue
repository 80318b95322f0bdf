<script setup lang="ts">
import { computed } from 'vue';
import type { OpenFile } from '../../../machines/workbench/inspection/relay';
import ChartSandbox from '../charts/ChartSandbox.vue';

const { file, isConnected } = defineProps<{ file: OpenFile; isConnected: boolean }>();

/** An edit that leaves the chart as it was leaves the sandbox where it is. */
const version = computed(() => JSON.stringify(file.chart));
const status = computed(() =>
  !isConnected ? 'The command has stopped' : file.isLoading ? 'Loading…' : 'Following edits',
);
</script>

<template>
  <main>
    <div class="title">
      <h2>{{ file.name }}</h2>
      <span class="muted" role="status">{{ status }}</span>
    </div>
    <div v-if="file.problem" class="problem" role="alert">
      <b>{{ file.chart ? 'This edit does not load. The last good chart is shown.' : 'It does not load.' }}</b>
      <pre tabindex="0">{{ file.problem }}</pre>
    </div>
    <ChartSandbox v-if="file.chart" :key="version" class="copy" :chart="file.chart" />
  </main>
</template>

<style scoped>
main {
  display: flex;
  flex-direction: column;
  gap: 8px;
  padding: 10px 14px;
}

.title {
  display: flex;
  align-items: baseline;
  gap: 12px;
}

h2 {
  font-size: 16px;
  font-weight: 600;
  overflow-wrap: anywhere;
}

.problem {
  padding: 8px 12px;
  border: 1px solid var(--danger);
  border-radius: var(--radius);
  background: var(--surface-raised);
}

b {
  color: var(--danger);
}

pre {
  max-height: 20dvh;
  margin: 4px 0 0;
  overflow: auto;
  font: 12.5px/1.5 var(--font-mono);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.copy {
  flex: 1 1 0;
}
</style>
