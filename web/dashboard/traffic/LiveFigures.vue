<script setup lang="ts">
import { computed } from 'vue';
import type { LiveTraffic } from '../../../machines/bank/traffic';
import { counted } from '../../../machines/building/reader/wording';
import { decimal } from '../words';

const { running, last } = defineProps<{
  running: NonNullable<LiveTraffic['running']> | undefined;
  last: LiveTraffic['last'];
}>();

const figures = computed(() => {
  const run = running ?? last;
  const summary = run?.summary.delivered ? run.summary : undefined;
  const seconds = (value: number | undefined): string =>
    value === undefined ? '–' : `${decimal(value, 1)} s`;
  return {
    Waiting: running?.queues.reduce((sum, { up, down }) => sum + up + down, 0) ?? '–',
    'Mean wait': seconds(summary?.meanWaitS),
    '95% within': seconds(summary?.p95WaitS),
    Longest: seconds(summary?.longestWaitS),
  };
});
</script>

<template>
  <section aria-label="Live traffic">
    <h2 class="caption">Live traffic</h2>
    <dl>
      <div v-for="(value, label) in figures" :key="label">
        <dt class="caption">{{ label }}</dt>
        <dd :data-reading="label">{{ value }}</dd>
      </div>
    </dl>
    <p v-if="!running && last" class="muted">
      Stopped. These are the waits of the last run in {{ last.bank }}, over
      {{ counted(last.summary.delivered, 'journey') }}.
    </p>
    <p v-else-if="!running" class="muted">
      Off. Start traffic to put simulated passengers in the real lifts.
    </p>
    <p v-else-if="running.summary.delivered === 0" class="muted">Nobody has finished a journey yet.</p>
    <p v-else class="muted">
      Waits are of the latest journeys, {{ running.summary.delivered }} in all. Traffic runs until it is
      stopped.
    </p>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(4, 1fr);
  gap: 8px;
}

dd {
  font-size: 22px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
