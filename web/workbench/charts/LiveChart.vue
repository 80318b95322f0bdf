<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Subject } from '../../../machines/protocol/messages';
import type { Client } from '../../client/api';
import StateChart from './StateChart.vue';
import StateStrip from './StateStrip.vue';
import { isScript, useLiveCharts, type LiveView } from './useLiveCharts';

const { client, subject } = defineProps<{ client: Client; subject: Subject }>();

const views = useLiveCharts(
  () => client,
  () => subject,
);

/** The name of the one chart of ours that is drawn. The others fold into strips. */
const unfolded = shallowRef<string>();
/** A script is drawn beside it, until it is folded too. */
const drawsScript = shallowRef(true);
const drawn = computed(() => {
  const ours = views.value.filter((view) => !isScript(view));
  const chosen = ours.find(({ name }) => name === unfolded.value) ?? ours[0];
  return views.value.filter((view) => (isScript(view) ? drawsScript.value : view === chosen));
});

function choose(view: LiveView): void {
  if (isScript(view)) drawsScript.value = !drawsScript.value;
  else unfolded.value = view.name;
}

/** The server's time. It is read on each frame only while a timer has some left to run. */
const now = shallowRef(0);
watch(
  () => drawn.value.flatMap(({ timers }) => timers),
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
          :aria-pressed="drawn.includes(one)"
          @click="choose(one)"
        >
          {{ one.name }}
        </button>
        <StateStrip v-if="!drawn.includes(one)" :states="one.chart.states" :active="one.active" />
      </template>
    </div>
    <div class="panes">
      <StateChart
        v-for="view in drawn"
        :key="String(isScript(view))"
        :chart="view.chart"
        detail="plain"
        class="drawn"
        :class="{ script: isScript(view) }"
        :active="view.active"
        :transitions="view.transitions"
        :timers="view.timers"
        :now
      />
    </div>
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

.panes {
  display: flex;
  flex: 1 1 0;
  gap: 10px;
  min-height: 0;
}

.drawn {
  flex: 1 1 0;
  min-width: 0;
}

.script {
  flex-grow: 0.6;
  padding-left: 10px;
  border-left: 1px solid var(--line);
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
