<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import type { Subject } from '../../../machines/protocol/messages';
import type { Client } from '../../client/api';
import StateChart from './StateChart.vue';
import { useLiveChart } from './useLiveChart';

const { client, subject } = defineProps<{ client: Client; subject: Subject }>();

const view = useLiveChart(
  () => client,
  () => subject,
);

/** The server's time. It is read on each frame only while a timer has some left to run. */
const now = shallowRef(0);
watch(
  () => view.value.timers,
  (timers, _, onCleanup) => {
    let frame = 0;
    function tick(): void {
      now.value = client.now();
      if (timers.some(({ dueAt }) => dueAt > now.value)) frame = requestAnimationFrame(tick);
    }
    tick();
    onCleanup(() => cancelAnimationFrame(frame));
  },
  { immediate: true },
);
</script>

<template>
  <div class="live-chart">
    <StateChart
      :layout="view.layout"
      :active="view.active"
      :transitions="view.transitions"
      :timers="view.timers"
      :now
    />
  </div>
</template>

<style scoped>
.live-chart {
  display: flex;
  align-items: center;
  width: 100%;
  height: 100%;
  min-height: 0;
}
</style>
