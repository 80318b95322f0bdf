<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Entry } from '../../../../machines/workbench/inspection/history';
import ChartSandbox from '../../charts/ChartSandbox.vue';
import StateChart from '../../charts/StateChart.vue';
import type { Player } from '../time/usePlayer';
import { coveredBy, type ActorNode } from '../tracks';
import { labelOf, routeOf, stateName } from '../wording';

const { player, node, entry } = defineProps<{ player: Player; node: ActorNode; entry: Entry | undefined }>();

const chart = computed(() => (entry ?? node.track[0])?.actor.chart);

/** The states from which the sandbox set out. */
const sandbox = shallowRef<readonly string[]>();
const showsCoverage = shallowRef(false);
watch([() => node.id, chart], () => (sandbox.value = undefined));

/** What the sandbox has taken since it opened, through undo and reset. It never counts for the program. */
const tried = shallowRef<readonly string[]>([]);
watch(sandbox, () => (tried.value = []));

const covered = computed(() => {
  if (!showsCoverage.value || !chart.value) return undefined;
  if (!sandbox.value) return coveredBy(player.tape, chart.value, player.serial);
  return chart.value.transitions.map(({ id }) => id).filter((id) => tried.value.includes(id));
});
const unseen = computed(
  () => chart.value?.transitions.filter(({ id }) => !covered.value?.includes(id)) ?? [],
);
const state = computed(() => {
  if (!entry) return 'not yet seen';
  const { status } = entry.step;
  return status === 'active' || status === 'unrecorded' || !chart.value
    ? stateName(entry)
    : `${status} in ${stateName(entry)}`;
});
</script>

<template>
  <section class="pane" aria-label="Statechart">
    <header>
      <h2 class="truncate">{{ node.name }}</h2>
      <span class="state truncate">{{ sandbox ? 'A copy: click its events' : state }}</span>
      <div v-if="chart" class="group pushed">
        <button
          class="tool"
          :aria-pressed="!!sandbox"
          @click="sandbox = sandbox ? undefined : (entry?.step.active ?? [])"
        >
          Sandbox
        </button>
        <button class="tool" :aria-pressed="!!covered" @click="showsCoverage = !showsCoverage">
          Coverage
        </button>
      </div>
    </header>
    <div class="canvas">
      <p v-if="!chart" class="hint">
        This actor is not a state machine, so it has events and data but no chart.
      </p>
      <ChartSandbox
        v-else-if="sandbox"
        :chart
        :active="sandbox"
        :covered
        @took="tried = [...new Set([...tried, ...$event])]"
      />
      <StateChart
        v-else
        :chart
        :active="entry?.step.active"
        :transitions="entry?.step.transitions"
        :timers="entry?.step.timers"
        :now="entry?.step.timers.length ? player.time : 0"
        :covered
      />
    </div>
    <details v-if="chart && covered" open>
      <summary>
        <b
          >{{ covered.length }} of {{ chart.transitions.length }} transitions
          {{ sandbox ? 'taken in the sandbox' : 'seen' }}</b
        >
        <span class="muted">{{ unseen.length > 0 ? ' · not yet taken:' : '' }}</span>
      </summary>
      <ul aria-label="Unseen transitions" tabindex="0">
        <li v-for="transition in unseen" :key="transition.id" class="truncate">
          <span class="muted">{{ routeOf(chart, transition) }}</span> {{ labelOf(chart, transition) }}
        </li>
      </ul>
    </details>
  </section>
</template>

<style scoped>
h2 {
  font-size: 16px;
  font-weight: 600;
}

.state {
  padding: 2px 10px;
  border-radius: 999px;
  background: var(--accent-soft);
  color: var(--accent);
}

.canvas {
  position: relative;
  display: grid;
  flex: 1 1 0;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
  padding: 10px 12px 8px;
  overflow: hidden;
  background: var(--surface);
}

.hint {
  place-self: center;
}

summary {
  padding: 6px 12px;
  cursor: pointer;
}

ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(300px, 1fr));
  gap: 0 16px;
  max-height: 96px;
  margin: 0;
  padding: 0 12px 6px;
  overflow: auto;
  font-size: 11.5px;
}

li {
  height: 18px;
}
</style>
