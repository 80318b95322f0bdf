<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Subject } from '../../../machines/protocol/messages';
import type { Client } from '../../client/api';
import StateChart from './StateChart.vue';
import StateStrip from './StateStrip.vue';
import { useLiveCharts } from './useLiveCharts';

const { client, subject } = defineProps<{ client: Client; subject: Subject }>();

const views = useLiveCharts(
  () => client,
  () => subject,
);

/** The name of the chart that is drawn. The others fold into strips. */
const unfolded = shallowRef<string>();
const view = computed(() => views.value.find(({ name }) => name === unfolded.value) ?? views.value[0]);

/** The server's time. It is read on each frame only while a timer has some left to run. */
const now = shallowRef(0);
watch(
  () => view.value?.timers ?? [],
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
    <div v-if="views.length > 1" class="strips">
      <template v-for="one in views" :key="one.actor">
        <button
          class="name"
          :aria-label="`Draw the ${one.name} chart`"
          :aria-pressed="one === view"
          @click="unfolded = one.name"
        >
          {{ one.name }}
        </button>
        <StateStrip v-if="one !== view" :states="(one.layout ?? one.chart).states" :active="one.active" />
      </template>
    </div>
    <StateChart
      v-if="view"
      v-bind="view.layout ? { layout: view.layout } : { chart: view.chart }"
      class="drawn"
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
  flex-direction: column;
  gap: 6px;
  width: 100%;
  height: 100%;
  min-height: 0;
}

.drawn {
  flex: 1 1 0;
}

.strips {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  align-items: center;
  font-size: 11px;
}

.name {
  min-height: 24px;
  padding: 0 6px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--surface-raised);
  color: inherit;
  font: inherit;
  font-weight: 600;
  cursor: pointer;
}

.name[aria-pressed='true'] {
  border-color: var(--accent);
}
</style>
